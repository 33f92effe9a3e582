//! A board as far as a matrix tells of it: which items are pieces, which cells are neighbours, and an order of the cells.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::engines::side::side;
use crate::model::{ItemId, Matrix, OptionId};
use crate::run::{Control, Stopped};
use crate::util::Lists;

/// A cell's neighbours are judged by about so many of its options.
const SAMPLE: usize = 300;

/// By item, whether it is a piece. Those are the items that an order of the cells leaves out, or else any that form a side.
pub(super) fn pieces(
    matrix: &Matrix,
    order: Option<&Vec<ItemId>>,
    control: &mut Control,
) -> Result<Option<Vec<bool>>, Stopped> {
    if let Some(order) = order {
        let mut is_piece = vec![true; matrix.item_count()];
        for item in order {
            if let Some(is_piece) = is_piece.get_mut(item.index()) {
                *is_piece = false;
            }
        }
        return Ok(Some(is_piece));
    }
    let mut options = Lists::default();
    for (_, entries) in matrix.options() {
        control.handle(entries.len())?;
        options.push(entries.iter().map(|entry| entry.item().0));
    }
    side(&options, &options.transposed(matrix.item_count()), matrix.item_count() / 3, control)
}

/// The cells, numbered in the order in which to fill them.
pub(super) struct Board {
    /// By item, its number if it is a cell.
    pub numbers: Vec<Option<u32>>,
    pub neighbours: Lists<u32>,
}

impl Board {
    pub fn new(matrix: &Matrix, is_piece: &[bool], control: &mut Control) -> Result<Self, Stopped> {
        let lengths = matrix.column_lengths();
        let mut cells: Vec<_> = (0..is_piece.len()).filter(|&item| !is_piece[item]).collect();
        let samples = samples(matrix, &lengths, control)?;
        let mut neighbours = vec![Vec::new(); is_piece.len()];
        let mut tallies = vec![SetCounts::default(); is_piece.len()];
        for &cell in &cells {
            let mut others = Lists::default();
            for &option in &samples[cell] {
                let items = matrix.option(option).iter().map(|entry| entry.item().index());
                others.push(items.filter(|&item| item != cell && !is_piece[item]));
            }
            control.handle(others.values.len())?;
            for other in hitting_set(&others, &lengths, &mut tallies) {
                if !neighbours[cell].contains(&other) {
                    neighbours[cell].push(other);
                    neighbours[other].push(cell);
                }
            }
        }

        // A corner has the fewest options.
        cells.sort_by_key(|&cell| lengths[cell]);
        let mut order = grown_from(&cells, &neighbours);
        order.reverse();
        let mut numbers = vec![None; is_piece.len()];
        (0..).zip(&order).for_each(|(number, &cell)| numbers[cell] = Some(number));
        let mut board = Self { numbers, neighbours: Lists::default() };
        for cell in order {
            board.neighbours.push(neighbours[cell].iter().filter_map(|&other| board.numbers[other]));
        }
        Ok(board)
    }

    pub fn cells(&self) -> usize {
        self.neighbours.len()
    }
}

/// For each item, some of its options, evenly spread.
fn samples(matrix: &Matrix, lengths: &[usize], control: &mut Control) -> Result<Vec<Vec<OptionId>>, Stopped> {
    let mut samples = vec![Vec::new(); lengths.len()];
    let mut credits = vec![0; lengths.len()];
    for (option, entries) in matrix.options() {
        control.spend(2 * entries.len())?;
        for item in entries.iter().map(|entry| entry.item().index()) {
            credits[item] += SAMPLE;
            if credits[item] >= lengths[item] {
                credits[item] -= lengths[item];
                samples[item].push(option);
            }
        }
    }
    Ok(samples)
}

/// How many sets have a member.
#[derive(Clone, Copy, Default)]
struct SetCounts {
    all: u32,
    /// Those that no chosen member hits.
    unhit: u32,
}

/// A few members, of which each set that is not empty has one. A piece is connected, so among the other cells of a cell's options
/// those are its neighbours. `tallies` is all zeros before and after.
fn hitting_set(sets: &Lists<usize>, lengths: &[usize], tallies: &mut [SetCounts]) -> Vec<usize> {
    let mut members = Vec::new();
    for &member in &sets.values {
        members.extend((tallies[member].all == 0).then_some(member));
        tallies[member].all += 1;
        tallies[member].unhit += 1;
    }
    // Of two that hit as many, the nearer one shares more of its own options. A cell at a wall has few.
    let merit = |member: usize, SetCounts { all, unhit }| {
        (unhit, (u64::from(all * all) << 24) / lengths[member] as u64)
    };
    let mut chosen = Vec::new();
    let mut unhit: Vec<_> = sets.iter().collect();
    while let Some(&best) =
        members.iter().filter(|&&it| tallies[it].unhit > 0).max_by_key(|&&it| merit(it, tallies[it]))
    {
        chosen.push(best);
        unhit
            .extract_if(.., |set| set.contains(&best))
            .flatten()
            .for_each(|&member| tallies[member].unhit -= 1);
    }
    members.iter().for_each(|&member| tallies[member] = SetCounts::default());
    // In a corner the first choice is the cell across, which the later ones make needless.
    for member in chosen.clone() {
        let is_hit = |set: &[usize]| set.iter().any(|other| *other != member && chosen.contains(other));
        if sets.iter().all(|set| set.is_empty() || is_hit(set)) {
            chosen.retain(|&other| other != member);
        }
    }
    chosen
}

/// All cells, in an order in which each beginning is compact. Next comes the cell with most neighbours so far, and of those the one
/// that has had a neighbour longest.
fn grown_from(seeds: &[usize], neighbours: &[Vec<usize>]) -> Vec<usize> {
    let mut order = Vec::new();
    let mut is_grown = vec![false; neighbours.len()];
    let mut contacts = vec![0; neighbours.len()];
    let mut first_contacts = vec![usize::MAX; neighbours.len()];
    for &seed in seeds {
        let mut waiting = BinaryHeap::from([(0, Reverse(0), Reverse(seed))]);
        while let Some((.., Reverse(cell))) = waiting.pop() {
            if std::mem::replace(&mut is_grown[cell], true) {
                continue;
            }
            for &other in &neighbours[cell] {
                contacts[other] += 1;
                first_contacts[other] = first_contacts[other].min(order.len());
                waiting.push((contacts[other], Reverse(first_contacts[other]), Reverse(other)));
            }
            order.push(cell);
        }
    }
    order
}
