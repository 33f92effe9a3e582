//! Guesses at which items are global, such as the pieces of a puzzle.

use super::error::Result;
use super::recipe::MOST_PIECES;
use crate::run::{Control, TUNING};
use crate::util::Lists;

/// Only so many items of an option count as neighbours, which keeps the time linear.
const MOST_NEIGHBOURS: usize = 16;

/// Sets of items that may be worth leaving out of the order, given each option's items and each
/// item's options.
pub(super) fn guesses(
    options: &Lists<u32>,
    items: &Lists<u32>,
    control: &mut Control,
) -> Result<Vec<Vec<bool>>> {
    let count = items.len();
    let mut seen_by = vec![usize::MAX; count];
    let mut neighbours = Vec::with_capacity(count);
    for item in 0..count {
        control.handle(items[item].len())?;
        let near = items[item].iter().flat_map(|&at| options[at as usize].iter().take(MOST_NEIGHBOURS));
        let fresh = near.filter(|&&other| std::mem::replace(&mut seen_by[other as usize], item) != item);
        neighbours.push(fresh.count());
    }
    let declared: Vec<_> =
        (0..count).filter(|&item| TUNING.global_item_reach * neighbours[item] > count).collect();
    let mut widest = declared.clone();
    widest.sort_by_key(|&item| std::cmp::Reverse(neighbours[item]));
    let backwards = declared.iter().rev().copied().collect();

    // Pieces reach far and share no option, and together they are in all options or nearly so.
    let disjoint = |candidates: &Vec<usize>| {
        let mut global = vec![false; count];
        let mut taken = vec![false; options.len()];
        for &item in candidates {
            if items[item].iter().all(|&option| !taken[option as usize]) {
                global[item] = true;
                items[item].iter().for_each(|&option| taken[option as usize] = true);
            }
        }
        (taken.iter().filter(|&&taken| taken).count(), global)
    };
    let pieces = [&backwards, &declared, &widest].map(disjoint).into_iter().max_by_key(|guess| guess.0);
    let mut guesses = vec![pieces.unwrap_or_default().1];
    if 2 * declared.len() < count {
        guesses.push((0..count).map(|item| TUNING.global_item_reach * neighbours[item] > count).collect());
    }
    guesses.dedup();
    Ok(guesses)
}

/// A few items of which every option has exactly one, such as the rows of a permanent. They need not reach far.
pub(super) fn side(
    options: &Lists<u32>,
    items: &Lists<u32>,
    control: &mut Control,
) -> Result<Option<Vec<bool>>> {
    let shortest = options.iter().min_by_key(|option| option.len()).unwrap_or_default();
    for &seed in shortest.iter().take(MOST_NEIGHBOURS) {
        control.handle(options.values.len())?;
        if let Some(side) = side_of(seed, options, items) {
            return Ok(Some(side));
        }
    }
    Ok(None)
}

/// An item's neighbours are outside its side, and an option's last item that is not outside is in it.
fn side_of(seed: u32, options: &Lists<u32>, items: &Lists<u32>) -> Option<Vec<bool>> {
    let (mut inside, mut outside) = (vec![false; items.len()], vec![false; items.len()]);
    let mut left: Vec<_> = options.iter().map(<[u32]>::len).collect();
    let mut side = vec![seed];
    let mut next = 0;
    let mut met = 0;
    inside[seed as usize] = true;
    while let Some(&item) = side.get(next).filter(|_| side.len() <= MOST_PIECES) {
        next += 1;
        met += items[item as usize].len();
        let neighbours = items[item as usize].iter().flat_map(|&option| &options[option as usize]);
        for other in neighbours.filter(|&&other| other != item).map(|&other| other as usize) {
            (!inside[other]).then_some(())?;
            if std::mem::replace(&mut outside[other], true) {
                continue;
            }
            for option in items[other].iter().map(|&option| option as usize) {
                left[option] -= 1;
                let last = || options[option].iter().copied().find(|&it| !outside[it as usize]);
                if left[option] == 1 && !std::mem::replace(&mut inside[last()? as usize], true) {
                    side.push(last()?);
                }
            }
        }
    }
    (next == side.len() && met == options.len()).then_some(inside)
}
