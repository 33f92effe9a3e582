//! The parts of a problem that share no item.

use crate::model::{ItemId, Matrix, Part};
use crate::run::{Control, Stopped};
use crate::util::UnionFind;

/// Splits a problem into as many parts as it has, the smallest first. Its count is the product of
/// theirs. `None` if it is all one part.
pub(super) fn split(matrix: &Matrix, control: &mut Control) -> Result<Option<Vec<Part>>, Stopped> {
    let mut sets = UnionFind::new(matrix.item_count());
    for (_, entries) in matrix.usable_options() {
        control.handle(entries.len())?;
        entries[1..].iter().for_each(|entry| sets.join(entries[0].item().index(), entry.item().index()));
    }
    // An item that is in no option and needs none makes no difference.
    let matters = |sets: &mut UnionFind, item: usize| {
        let root = sets.root(item);
        sets.sizes[root] > 1 || matrix.kinds()[item].is_primary()
    };
    let mut part_of_root = vec![usize::MAX; matrix.item_count()];
    let mut parts = 0;
    for item in 0..matrix.item_count() {
        let root = sets.root(item);
        if part_of_root[root] == usize::MAX && matters(&mut sets, item) {
            part_of_root[root] = parts;
            parts += 1;
        }
    }
    if parts < 2 {
        return Ok(None);
    }

    const FITS: &str = "a part of a valid problem is valid";
    let mut parts = vec![Part::default(); parts];
    let mut local = vec![ItemId(0); matrix.item_count()];
    for (item, &kind) in matrix.kinds().iter().enumerate() {
        if let Some(part) = parts.get_mut(part_of_root[sets.root(item)]) {
            local[item] = part.matrix.add_item(kind).expect(FITS);
            part.items.push(ItemId::new(item));
        }
    }
    for (option, entries) in matrix.usable_options() {
        control.handle(entries.len())?;
        let part = &mut parts[part_of_root[sets.root(entries[0].item().index())]];
        part.matrix
            .add_option(entries.iter().map(|entry| entry.on(local[entry.item().index()])))
            .expect(FITS);
        part.options.push(option);
    }
    parts.sort_by_key(|part| part.matrix.entry_count());
    Ok(Some(parts))
}
