//! Guesses at which items are global, such as the pieces of a puzzle.

use crate::engines::sweep::error::Result;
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
    let reaches_far = |item: usize| TUNING.global_item_reach * neighbours[item] > count;
    let declared: Vec<_> = (0..count).filter(|&item| reaches_far(item)).collect();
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
        guesses.push((0..count).map(reaches_far).collect());
    }
    guesses.dedup();
    Ok(guesses)
}
