//! The cells of a matrix in the order of the sweep, and the moves that cover them.
//!
//! Take the order `a b c`. Let `a` be covered once, `b` at most once, and `c` up to twice, so that `c` is a
//! counter. `P` is covered once too, but the order leaves it out.
//!
//! | option  | its anchor | its cells                      |
//! |---------|------------|--------------------------------|
//! | `a P`   | `a`        | `a`, `P`                       |
//! | `b c P` | `b`        | `b`, `P`                       |
//! | `c`     | `c`        | none, so it gets its own, `c'` |
//!
//! `P` follows the last anchor of its options, and `c'` stands at its option's. So the levels are `a b P c'`.
//! There are five moves: the three options, and one each to leave `b` and `c'` empty.

use super::error::Result;
use crate::model::{Entry, ItemId, Matrix, OptionId};
use crate::run::Control;
use crate::util::Lists;

/// The position of an item that the order leaves out. It comes after all others.
const UNSWEPT: u32 = u32::MAX;

/// The cells in order, and the moves in no order.
pub(super) struct Levels {
    /// By level, whether the order left its cell out.
    pub global: Vec<bool>,
    /// By move, the levels of its cells.
    pub covers: Lists<u32>,
    /// By move. None for one that leaves a cell empty.
    pub options: Vec<Option<OptionId>>,
}

/// Where a cell goes. The levels are in the order of these, and then of the cells' numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    position: u32,
    is_global: bool,
}

/// A cell has its item's number. Those that options get to themselves are numbered after the items.
struct Draft {
    positions: Vec<u32>,
    /// By number. An item that is no cell has none.
    places: Vec<Option<Place>>,
    /// By move, the numbers of its cells.
    covers: Lists<u32>,
    options: Vec<Option<OptionId>>,
}

impl Levels {
    pub fn new(
        matrix: &Matrix,
        order: &[ItemId],
        is_cell: impl Fn(usize) -> bool,
        control: &mut Control,
    ) -> Result<Self> {
        let mut draft = Draft::new(matrix.item_count(), order, is_cell);
        for (option, entries) in matrix.usable_options() {
            control.handle(entries.len())?;
            draft.add_option(option, entries);
        }
        let Draft { places, mut covers, mut options, .. } = draft;

        let mut cells: Vec<(Place, u32)> =
            places.iter().zip(0..).filter_map(|(&place, cell)| Some((place?, cell))).collect();
        cells.sort_unstable();
        let mut level_of = vec![0; places.len()];
        for (level, &(_, cell)) in (0..).zip(&cells) {
            level_of[cell as usize] = level;
            let may_stay_empty = matrix.kinds().get(cell as usize).is_none_or(|kind| kind.bounds().0 == 0);
            if may_stay_empty {
                covers.push([cell]);
                options.push(None);
            }
        }
        covers.values.iter_mut().for_each(|cell| *cell = level_of[*cell as usize]);
        Ok(Self { global: cells.iter().map(|(place, _)| place.is_global).collect(), covers, options })
    }
}

impl Draft {
    fn new(items: usize, order: &[ItemId], is_cell: impl Fn(usize) -> bool) -> Self {
        let mut positions = vec![UNSWEPT; items];
        (0..).zip(order).for_each(|(position, item)| positions[item.index()] = position);
        let place = |item: usize| match positions[item] {
            UNSWEPT => Place { position: 0, is_global: true },
            position => Place { position, is_global: false },
        };
        let places = (0..items).map(|item| is_cell(item).then(|| place(item))).collect();
        Self { positions, places, covers: Lists::default(), options: Vec::new() }
    }

    fn add_option(&mut self, option: OptionId, entries: &[Entry]) {
        let anchor = self.anchor(entries);
        let before = self.covers.values.len();
        for ItemId(item) in entries.iter().map(|entry| entry.item()) {
            let Some(place) = &mut self.places[item as usize] else { continue };
            if place.is_global {
                place.position = place.position.max(anchor);
            }
            self.covers.values.push(item);
        }
        if self.covers.values.len() == before {
            self.covers.values.push(self.places.len() as u32);
            self.places.push(Some(Place { position: anchor, is_global: false }));
        }
        self.covers.push([]);
        self.options.push(Some(option));
    }

    /// Where the sweep meets an option: at its first swept cell, or failing that its first swept item.
    fn anchor(&self, entries: &[Entry]) -> u32 {
        let items = entries.iter().map(|entry| entry.item().index());
        let cells = items.clone().filter(|&item| self.places[item].is_some());
        let first_cell = cells.map(|item| self.positions[item]).min().filter(|&position| position != UNSWEPT);
        first_cell.or_else(|| items.map(|item| self.positions[item]).min()).unwrap_or(UNSWEPT)
    }
}
