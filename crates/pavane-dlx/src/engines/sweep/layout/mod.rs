//! A matrix restated as levels and moves.
//!
//! An item that at most one option may take is a *cell*, and each cell is a level. Every cell is
//! covered exactly once: one that may stay empty gets a move that covers nothing else, and an option
//! with no cell gets a cell of that kind to itself. A *move* belongs to the level of its first cell.
//! Other items are *fields*, which moves change and which are checked after their last move.
//!
//! A state at level `p` has every cell before `p` covered, and cell `p` not. It holds a bit for each
//! open cell and a value for each open field, and all its other bits are 0.

mod fields;

use super::error::Result;
use super::levels::Levels;
use super::memory::Memory;
use super::slots::{Change, Field, Life, allocate};
use crate::model::{ItemId, Kind, Matrix, OptionId};
use crate::run::Control;
use crate::util::{Lists, flip_bit, has_bit};
use fields::Fields;

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub bit: u32,
    /// Whether the order left it out, so that its moves may lie anywhere.
    pub global: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    /// None for a move that leaves a cell empty.
    pub option: Option<OptionId>,
    /// The pieces that it uses, a bit each.
    pub pieces: u32,
    /// The level from which all its items are open.
    pub opens: u32,
}

pub(super) struct SweepLayout {
    /// The words of a state.
    pub words: usize,
    pub cells: Vec<Cell>,
    /// By level. A move's number is its place among all the values.
    pub moves: Lists<Move>,
    /// By move, the levels of its cells.
    pub covers: Lists<u32>,
    /// By move.
    pub changes: Lists<(Field, Change)>,
    /// By cell, the set of its moves, as those words of a bit set that are not 0.
    pub columns: Lists<(u32, u64)>,
    /// By level, the cells that get their bits there.
    pub opening: Lists<u32>,
    /// By level, the fields that end there, with their lower bounds.
    pub closing: Lists<(Field, u32)>,
    /// By level, about how many bits of a state are in doubt on entering it. See [`growth`](super::growth).
    pub widths: Vec<f32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// No choice of options can break the item's bounds.
    Idle,
    Piece(u32),
    Cell,
    Counter {
        bounded: bool,
    },
    Colour,
}

impl SweepLayout {
    /// `order` and `pieces` hold distinct items of the matrix. The last piece gets bit 0.
    pub fn new(
        matrix: &Matrix,
        order: &[ItemId],
        pieces: &[ItemId],
        memory: &Memory,
        control: &mut Control,
    ) -> Result<Self> {
        // What this and `Levels` hold at most, by entry, option and item.
        memory.claim(40 * matrix.entry_count() + 60 * matrix.option_count() + 120 * matrix.item_count())?;
        let roles = roles(matrix, pieces);
        let levels = Levels::new(matrix, order, |item| roles[item] == Role::Cell, control)?;
        let count = levels.global.len();
        let drafts = &levels.covers;
        let first = |draft: usize| drafts[draft].iter().min().map_or(0, |&level| level as usize);
        let by_level = Lists::grouped(count, (0..drafts.len()).map(|draft| (first(draft), draft)));
        let entries = |draft: usize| levels.options[draft].map_or(&[][..], |option| matrix.option(option));

        let mut fields = Fields::new(matrix, &roles);
        let mut covers = Lists::default();
        let mut lives: Vec<_> =
            (0..count as u32).map(|at| Life { opens: at, closes: at, width: 1 }).collect();
        for (level, list) in (0..).zip(by_level.iter()) {
            for &draft in list {
                control.handle(drafts[draft].len())?;
                covers.push(drafts[draft].iter().copied());
                for &cell in &drafts[draft] {
                    lives[cell as usize].opens = lives[cell as usize].opens.min(level);
                }
                fields.add_move(entries(draft), level);
            }
        }
        let (places, start) = allocate(&fields.lives, count, 0);
        // Spare bits go to opening cells early, which lets more forced moves be made.
        let needed = allocate(&lives, count, start).1;
        let words = needed.div_ceil(64).max(1);
        let margin = (64 * words - needed).min(needed - start);
        lives.iter_mut().for_each(|life| life.opens = life.opens.saturating_sub(margin));
        let (bits, end) = allocate(&lives, count, start);

        let field = |at: usize| Field { place: places[at], width: fields.lives[at].width };
        let moves = by_level.values.iter().enumerate().map(|(at, &draft)| {
            let of_cells = covers[at].iter().map(|&cell| lives[cell as usize].opens);
            let of_fields = fields.changes[at].iter().map(|&(field, _)| fields.lives[field].opens);
            let pieces = entries(draft).iter().map(|entry| match roles[entry.item().index()] {
                Role::Piece(bit) => 1 << bit,
                _ => 0,
            });
            let opens = of_cells.chain(of_fields).max().unwrap_or(0);
            Move { option: levels.options[draft], pieces: pieces.sum(), opens }
        });
        let closing = fields.lives.iter().enumerate();
        let changes = fields.changes.values.iter().map(|&(at, change)| (field(at), change));
        Ok(Self {
            words: end.div_ceil(64).max(1) as usize,
            cells: bits.into_iter().zip(&levels.global).map(|(bit, &global)| Cell { bit, global }).collect(),
            moves: Lists { starts: by_level.starts.clone(), values: moves.collect() },
            changes: Lists { starts: fields.changes.starts.clone(), values: changes.collect() },
            columns: columns(&covers, count),
            opening: Lists::grouped(count, lives.iter().map(|life| life.opens as usize).zip(0..)),
            closing: Lists::grouped(
                count,
                closing.map(|(at, life)| (life.closes as usize, (field(at), fields.lower[at]))),
            ),
            widths: widths(&by_level, &covers, &fields),
            covers,
        })
    }

    /// Makes a move's changes to the fields, and returns whether they allow it.
    #[inline(always)]
    pub fn change(&self, at: usize, state: &mut [u64]) -> bool {
        self.changes.values.is_empty()
            || self.changes[at].iter().all(|&(field, change)| change.apply(field, state))
    }

    /// Takes a state whose cell `level` is covered to its next level, unless a field falls short.
    #[inline(always)]
    pub fn settle(&self, mut level: usize, state: &mut [u64]) -> Option<usize> {
        while let Some(cell) = self.cells.get(level).filter(|cell| has_bit(state, cell.bit as usize)) {
            flip_bit(state, cell.bit as usize);
            if !self.closing.values.is_empty() {
                for &(field, lower) in &self.closing[level] {
                    let value = Some(field.get(state)).filter(|&value| value >= lower.into())?;
                    field.replace(state, value, 0);
                }
            }
            level += 1;
        }
        Some(level)
    }
}

fn roles(matrix: &Matrix, pieces: &[ItemId]) -> Vec<Role> {
    let mut uses = vec![(0u64, false); matrix.item_count()];
    for entry in matrix.usable_options().flat_map(|(_, entries)| entries) {
        let (total, coloured) = &mut uses[entry.item().index()];
        *total += u64::from(entry.weight());
        *coloured |= entry.colour().is_some();
    }
    let role = |(kind, (total, coloured)): (&Kind, (u64, bool))| {
        let (lower, upper) = kind.bounds();
        let bounded = total > kind.capacity();
        if lower == 0 && !bounded {
            Role::Idle
        } else if coloured {
            Role::Colour
        } else if upper == 1 || total == 0 {
            // An item that no option has becomes a cell with no move, which ends every state.
            Role::Cell
        } else {
            Role::Counter { bounded }
        }
    };
    let mut roles: Vec<_> = matrix.kinds().iter().zip(uses).map(role).collect();
    (0..).zip(pieces.iter().rev()).for_each(|(bit, piece)| roles[piece.index()] = Role::Piece(bit));
    roles
}

/// An item is in doubt as much as it is uncertain whether its decided moves or its undecided ones will have it.
fn widths(by_level: &Lists<usize>, covers: &Lists<u32>, fields: &Fields) -> Vec<f32> {
    let cells = by_level.len();
    let items_of = |at: usize| {
        let of_fields = fields.changes[at].iter().map(move |&(field, _)| cells + field);
        covers[at].iter().map(|&cell| cell as usize).chain(of_fields)
    };
    let mut moves = vec![0_u32; cells + fields.lives.len()];
    (0..covers.len()).flat_map(items_of).for_each(|item| moves[item] += 1);
    let mut decided = vec![0_u32; moves.len()];
    let mut width = 0.0_f64;
    let mut enter = |level: usize| {
        let before = width;
        for item in by_level.range(level).flat_map(items_of) {
            let bits = item.checked_sub(cells).map_or(1.0, |field| f64::from(fields.lives[field].width));
            let all = f64::from(moves[item]);
            let done = f64::from(decided[item]);
            // With a share `s` of its moves decided, its doubt is `4 s (1 - s)`. This is the change in that.
            width += bits * 4.0 * (all - 2.0 * done - 1.0) / (all * all);
            decided[item] += 1;
        }
        before.max(0.0) as f32
    };
    (0..cells).map(&mut enter).collect()
}

fn columns(covers: &Lists<u32>, cells: usize) -> Lists<(u32, u64)> {
    let mut columns = Lists::default();
    for moves in covers.transposed(cells).iter() {
        let word = |run: &[u32]| (run[0] / 64, run.iter().map(|at| 1u64 << (at % 64)).sum());
        columns.push(moves.chunk_by(|a, b| a / 64 == b / 64).map(word));
    }
    columns
}
