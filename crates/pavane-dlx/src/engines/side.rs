//! A *side* is a set of items of which every option has exactly one, such as a puzzle's pieces or the rows of a permanent.

use crate::run::{Control, Stopped};
use crate::util::Lists;

/// Only so many items of one option are tried as members, which keeps the time linear.
const MOST_SEEDS: usize = 16;

/// A side of up to `most` items, given each option's items and each item's options.
pub(crate) fn side(
    options: &Lists<u32>,
    items: &Lists<u32>,
    most: usize,
    control: &mut Control,
) -> Result<Option<Vec<bool>>, Stopped> {
    let shortest = options.iter().min_by_key(|option| option.len()).unwrap_or_default();
    for &seed in shortest.iter().take(MOST_SEEDS) {
        control.handle(options.values.len())?;
        if let Some(side) = side_of(seed, options, items, most) {
            return Ok(Some(side));
        }
    }
    Ok(None)
}

/// An item's neighbours are outside its side, and an option's last item that is not outside is in it.
fn side_of(seed: u32, options: &Lists<u32>, items: &Lists<u32>, most: usize) -> Option<Vec<bool>> {
    let mut inside = vec![false; items.len()];
    let mut outside = vec![false; items.len()];
    // By option, how many of its items are not known to be outside.
    let mut left: Vec<_> = options.iter().map(<[u32]>::len).collect();
    let mut side = vec![seed];
    let mut next = 0;
    let mut options_met = 0;
    inside[seed as usize] = true;
    while let Some(&item) = side.get(next) {
        if side.len() > most {
            return None;
        }
        next += 1;
        options_met += items[item as usize].len();
        let neighbours = items[item as usize].iter().flat_map(|&option| &options[option as usize]);
        for other in neighbours.filter(|&&other| other != item).map(|&other| other as usize) {
            if inside[other] {
                return None;
            }
            if std::mem::replace(&mut outside[other], true) {
                continue;
            }
            for option in items[other].iter().map(|&option| option as usize) {
                left[option] -= 1;
                if left[option] == 1 {
                    let last = options[option].iter().copied().find(|&it| !outside[it as usize])?;
                    if !std::mem::replace(&mut inside[last as usize], true) {
                        side.push(last);
                    }
                }
            }
        }
    }
    (options_met == options.len()).then_some(inside)
}
