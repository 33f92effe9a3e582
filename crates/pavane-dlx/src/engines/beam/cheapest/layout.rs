//! A problem as levels, moves and the fields of a state, with the prices folded in.

use crate::engines::priced::Costing;
use crate::model::{ItemId, Kind, Matrix, OptionId};
use crate::run::{Control, Stopped};
use crate::util::Lists;

/// An item's load: some bits of a state, which it holds from its first level to its last.
#[derive(Clone, Copy, Default)]
pub(super) struct Field {
    shift: u32,
    width: u32,
    pub lower: u32,
    /// With no upper bound, the load stays at `lower` once it is there.
    pub upper: Option<u32>,
}

impl Field {
    pub fn mask(self) -> u128 {
        ((1 << self.width) - 1) << self.shift
    }

    pub fn load(self, state: u128) -> u64 {
        ((state & self.mask()) >> self.shift) as u64
    }

    /// `None` if that overfills it.
    pub fn add(self, state: u128, weight: u32) -> Option<u128> {
        let load = self.load(state) + u64::from(weight);
        let load = self
            .upper
            .map_or(Some(load.min(self.lower.into())), |upper| (load <= upper.into()).then_some(load))?;
        Some(state & !self.mask() | u128::from(load) << self.shift)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub option: OptionId,
    /// Its items that are covered at most once.
    pub bits: u128,
    /// Its reduced cost, which is never negative.
    pub excess: i128,
}

/// An item whose load is final, and must be paid for.
#[derive(Clone, Copy)]
pub(super) struct Closing {
    pub field: Field,
    pub price: i64,
    /// The load that the bound takes it to have.
    pub assumed: i64,
}

pub(super) struct CheapestLayout {
    /// By level, the bit of its cell.
    pub cells: Vec<u128>,
    /// By level, the options that have its cell and no earlier one.
    pub moves: Lists<Move>,
    /// By level, the items that no later move has.
    pub closing: Lists<Closing>,
    /// By option, its other items and its weights there.
    pub counted: Lists<(Field, u32)>,
    /// A solution costs this, and its excess. Both count parts.
    pub least: i128,
}

impl CheapestLayout {
    /// The *cells* are the items of the order that are covered once. `None` if an option has no cell or has a colour,
    /// or a state would pass 128 bits.
    pub fn new(
        matrix: &Matrix,
        order: &[ItemId],
        costing: &Costing,
        control: &mut Control,
    ) -> Result<Option<Self>, Stopped> {
        let kinds = matrix.kinds();
        let mut prices = costing.prices.clone();
        let cells: Vec<_> =
            order.iter().map(|item| item.index()).filter(|&item| kinds[item] == Kind::ONCE).collect();
        if cells.is_empty() || matrix.has_colours() {
            return Ok(None);
        }
        // By item, its level if it is a cell, and the first and the last at which its load matters.
        let mut levels = vec![None; kinds.len()];
        cells.iter().enumerate().for_each(|(level, &item)| levels[item] = Some(level));
        let mut lives: Vec<_> = levels.iter().map(|level| level.map(|level| (level, level))).collect();
        // The loads of an item with no upper bound are not told apart, so they can have no price.
        (0..kinds.len())
            .filter(|&item| kinds[item].bounds().1 == Kind::UNBOUNDED)
            .for_each(|item| prices.rows[item] = 0);
        let mut placed = Vec::new();
        for (option, entries) in matrix.usable_options() {
            control.handle(entries.len())?;
            let Some(level) = entries.iter().filter_map(|entry| levels[entry.item().index()]).min() else {
                return Ok(None);
            };
            for entry in entries {
                let (first, last) = lives[entry.item().index()].get_or_insert((level, level));
                *first = level.min(*first);
                *last = level.max(*last);
            }
            // Its cell takes over a negative reduced cost, which leaves the bound as good.
            let lowered = i128::from(prices.rows[cells[level]]) + costing.reduced(&prices, option).min(0);
            let Ok(lowered) = lowered.try_into() else { return Ok(None) };
            prices.rows[cells[level]] = lowered;
            placed.push((level, option));
        }

        let lives: Vec<_> = lives.into_iter().map(Option::unwrap_or_default).collect();
        let Some(fields) = allocate(kinds, &lives, cells.len()) else { return Ok(None) };
        let is_bit = |item: ItemId| fields[item.index()].upper == Some(1);
        let mut counted = Lists::default();
        for (_, entries) in matrix.options() {
            control.handle(entries.len())?;
            counted.push(
                entries
                    .iter()
                    .filter(|it| !is_bit(it.item()))
                    .map(|it| (fields[it.item().index()], it.weight())),
            );
        }
        let as_move = |&(level, option): &(usize, OptionId)| {
            let items = matrix.option(option).iter().map(|entry| entry.item()).filter(|&item| is_bit(item));
            let bits = items.fold(0, |bits, item| bits | fields[item.index()].mask());
            (level, Move { option, bits, excess: costing.reduced(&prices, option) })
        };
        let closing = costing.programme.system.rows.iter().zip(&prices.rows).zip(&fields).zip(&lives);
        let closing = closing.map(|(((row, &price), &field), &(_, last))| {
            let assumed = if price > 0 { row.lower } else { row.upper };
            (last, Closing { field, price, assumed })
        });
        Ok(Some(Self {
            cells: cells.iter().map(|&cell| fields[cell].mask()).collect(),
            moves: Lists::grouped(cells.len(), placed.iter().map(as_move)),
            closing: Lists::grouped(cells.len(), closing),
            counted,
            least: costing.programme.system.least(&prices.rows),
        }))
    }
}

/// Gives each item the lowest bits that are free throughout its life.
fn allocate(kinds: &[Kind], lives: &[(usize, usize)], levels: usize) -> Option<Vec<Field>> {
    let by = |end: fn(&(usize, usize)) -> usize| Lists::grouped(levels, lives.iter().map(end).zip(0_usize..));
    let mut fields = vec![Field::default(); kinds.len()];
    let mut used = 0;
    for (opening, closing) in by(|life| life.0).iter().zip(by(|life| life.1).iter()) {
        for &item in opening {
            let (lower, upper) = kinds[item].bounds();
            let upper = Some(upper).filter(|&upper| upper < Kind::UNBOUNDED);
            let width = u32::BITS - upper.unwrap_or(lower).leading_zeros();
            let at = |shift| Field { shift, width, lower, upper };
            fields[item] = (0..u128::BITS - width).map(at).find(|field| field.mask() & used == 0)?;
            used |= fields[item].mask();
        }
        closing.iter().for_each(|&item| used &= !fields[item].mask());
    }
    Some(fields)
}
