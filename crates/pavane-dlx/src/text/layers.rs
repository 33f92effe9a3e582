//! A problem with weights, as one without them.
//!
//! An option whose heaviest entry weighs `w` becomes `w` *layers*. Layer `k`, from 0, has the items on which the option weighs more
//! than `k`, and a new item of its own. One more option has all those new items, so a solution holds every layer or none.

use std::borrow::Cow;

use crate::model::{Entry, Error, ItemId, Kind, Matrix, OptionId};

fn layers_of(matrix: &Matrix, option: OptionId) -> u32 {
    let heaviest = matrix.option(option).iter().map(|entry| entry.weight()).max();
    heaviest.filter(|&weight| weight > 1 && matrix.is_usable(option)).unwrap_or(0)
}

/// How many items [`in_layers`] adds.
pub(super) fn layer_count(matrix: &Matrix) -> u64 {
    matrix.options().map(|(option, _)| u64::from(layers_of(matrix, option))).sum()
}

/// Each option keeps its number, as its layer 0, and all that is new comes last. One that is not usable stays as it is.
pub(super) fn in_layers(matrix: &Matrix) -> Result<Cow<'_, Matrix>, Error> {
    if !matrix.has_weights() {
        return Ok(Cow::Borrowed(matrix));
    }
    let mut layered = Matrix::new();
    for &kind in matrix.kinds() {
        layered.add_item(kind)?;
    }
    let mut new_options = Vec::new();
    for (option, entries) in matrix.options() {
        let own_items: Vec<ItemId> =
            (0..layers_of(matrix, option)).map(|_| layered.add_item(Kind::ONCE)).collect::<Result<_, _>>()?;
        if own_items.is_empty() {
            layered.add_option(entries.iter().copied())?;
            continue;
        }
        let layer = |depth: usize| {
            let deep_enough = entries.iter().filter(move |entry| entry.weight() as usize > depth);
            let once = deep_enough.map(|&it| if it.weight() > 1 { Entry::plain(it.item()) } else { it });
            Vec::from_iter(once.chain([Entry::plain(own_items[depth])]))
        };
        layered.add_option(layer(0))?;
        new_options.extend((1..own_items.len()).map(layer));
        new_options.push(own_items.iter().copied().map(Entry::plain).collect());
    }
    for entries in new_options {
        layered.add_option(entries)?;
    }
    Ok(Cow::Owned(layered))
}
