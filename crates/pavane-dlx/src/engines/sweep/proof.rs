//! Proofs, from the matrix alone, that the short cuts are sound.

use crate::model::{Entry, ItemId, Kind, Matrix, OptionId};
use crate::util::Lists;

/// The global items that may go by inclusion–exclusion, together or any few of them.
///
/// Call a swept item that is covered exactly once a square. Suppose that each global item has an
/// area, that every option covers at least the areas of its global items times their weights, and
/// that the areas times the lower bounds add up to the number of squares. Then a cover that meets
/// every lower bound exceeds none with a positive area. So for an item with the lower bound 1, "at
/// least once" already means "exactly once".
pub(super) fn pieces_of(matrix: &Matrix, order: &[ItemId]) -> Vec<ItemId> {
    let kinds = matrix.kinds();
    let lower = |item: usize| u64::from(kinds[item].bounds().0);
    let mut needed: Vec<_> = (0..kinds.len()).map(|item| lower(item) > 0).collect();
    let mut square = vec![false; kinds.len()];
    for item in order.iter().map(|item| item.index()) {
        needed[item] = false;
        square[item] = kinds[item] == Kind::ONCE;
    }
    if !needed.contains(&true) {
        return Vec::new();
    }
    let squares =
        |entries: &[Entry]| entries.iter().filter(|entry| square[entry.item().index()]).count() as u64;
    let is_needed = |entry: &&Entry| needed[entry.item().index()];
    // An option shares its squares evenly among the copies that it uses, so the least share is safe.
    let mut areas = vec![None; kinds.len()];
    for (_, entries) in matrix.usable_options() {
        let copies: u64 = entries.iter().filter(is_needed).map(|entry| u64::from(entry.weight())).sum();
        let share = squares(entries) / copies.max(1);
        for entry in entries.iter().filter(is_needed) {
            let area = &mut areas[entry.item().index()];
            *area = Some(area.unwrap_or(share).min(share));
        }
    }
    let area = |item: usize| areas[item].unwrap_or(0);
    let sum: u128 = (0..kinds.len()).map(|item| u128::from(area(item) * lower(item))).sum();
    let tight = sum == square.iter().filter(|&&square| square).count() as u128;
    (0..kinds.len()).filter(|&item| tight && area(item) > 0 && lower(item) == 1).map(ItemId::new).collect()
}

/// The place of each piece's twin, if `images` permutes the options as some symmetry of the items
/// does, and that swaps the pieces in pairs or leaves them be.
pub(super) fn mirror_twins(matrix: &Matrix, images: &[OptionId], pieces: &[ItemId]) -> Option<Vec<usize>> {
    let mut sorted = images.to_vec();
    sorted.sort_unstable();
    if !sorted.into_iter().eq(matrix.options().map(|(option, _)| option)) {
        return None;
    }

    // An item's column lists its options. The symmetry must map the set of columns onto itself.
    let columns = |rows: &[OptionId]| {
        let entries = rows.iter().enumerate().flat_map(|(row, &option)| {
            matrix
                .option(option)
                .iter()
                .map(move |e| (e.item().index(), (row as u32, e.weight(), e.colour())))
        });
        Lists::grouped(matrix.item_count(), entries)
    };
    let mut places = vec![None; matrix.item_count()];
    pieces.iter().enumerate().for_each(|(place, piece)| places[piece.index()] = Some(place));
    let rule = |item: usize| {
        (matrix.kinds()[item].is_primary(), matrix.kinds()[item].bounds(), places[item].is_some())
    };
    let before = columns(&matrix.options().map(|(option, _)| option).collect::<Vec<_>>());
    let after = columns(images);
    let [sources, targets] = [&before, &after].map(|columns| {
        let mut items: Vec<_> = (0..matrix.item_count()).collect();
        items.sort_by_key(|&item| (rule(item), &columns[item]));
        items
    });
    let mut twins = vec![0; pieces.len()];
    for (source, target) in sources.into_iter().zip(targets) {
        if rule(source) != rule(target) || before[source] != after[target] {
            return None;
        }
        if let Some(place) = places[source] {
            twins[place] = places[target]?;
        }
    }
    (0..twins.len()).all(|place| twins[twins[place]] == place).then_some(twins)
}

/// A quick test that spares [`mirror_twins`] the symmetries that swap no pieces.
pub(super) fn moves_a_piece(matrix: &Matrix, images: &[OptionId], pieces: &[ItemId]) -> bool {
    let piece =
        |option| matrix.option(option).iter().map(|e| e.item()).filter(|item| pieces.contains(item)).min();
    images.iter().enumerate().any(|(option, &image)| piece(OptionId::new(option)) != piece(image))
}
