//! Where items live among the bits of a state. Items whose lives do not overlap share bits.

use crate::util::Lists;

/// An item that needs `width` bits from level `opens` to level `closes`, both included.
#[derive(Clone, Copy)]
pub(super) struct Life {
    pub opens: u32,
    pub closes: u32,
    pub width: u32,
}

/// The first bit of each item, from bit `start` up, and the first bit that none uses. No item
/// straddles two words.
pub(super) fn allocate(lives: &[Life], levels: usize, start: u32) -> (Vec<u32>, u32) {
    let by =
        |level: fn(&Life) -> u32| Lists::grouped(levels, lives.iter().map(|l| level(l) as usize).zip(0..));
    let (opening, closing): (Lists<usize>, _) = (by(|life| life.opens), by(|life| life.closes));
    let mut free = vec![Vec::new(); 65];
    let mut places = vec![0; lives.len()];
    let mut end = start;
    for level in 0..levels {
        for &item in &opening[level] {
            let width = lives[item].width;
            places[item] = free[width as usize].pop().unwrap_or_else(|| {
                let place = if end % 64 + width > 64 { end.next_multiple_of(64) } else { end };
                end = place + width;
                place
            });
        }
        closing[level].iter().for_each(|&item| free[lives[item].width as usize].push(places[item]));
    }
    (places, end)
}

/// The bits of an item that one bit cannot describe: a counter, or a colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Field {
    pub place: u32,
    pub width: u32,
}

impl Field {
    #[inline]
    pub fn get(self, state: &[u64]) -> u64 {
        state[self.place as usize / 64] >> (self.place % 64) & ((1 << self.width) - 1)
    }

    #[inline]
    pub fn replace(self, state: &mut [u64], old: u64, new: u64) {
        state[self.place as usize / 64] ^= (old ^ new) << (self.place % 64);
    }
}

/// What a move does to a field.
#[derive(Clone, Copy)]
pub(super) enum Change {
    /// Adds to a counter, which may not pass `upper`.
    Add { weight: u32, upper: u32 },
    /// Adds to a counter with no upper bound, which stops at `lower`.
    Approach { weight: u32, lower: u32 },
    /// Sets a colour, from 2 up. 0 is an unused item, and 1 one that is used with no colour.
    Paint(u32),
}

impl Change {
    /// Returns whether the field allows the change.
    #[inline]
    pub fn apply(self, field: Field, state: &mut [u64]) -> bool {
        let old = field.get(state);
        let new = match self {
            Self::Add { weight, upper } => Some(old + u64::from(weight)).filter(|&sum| sum <= upper.into()),
            Self::Approach { weight, lower } => Some((old + u64::from(weight)).min(lower.into())),
            Self::Paint(colour) => Some(colour.into()).filter(|&new| old == 0 || (old == new && new > 1)),
        };
        new.inspect(|&new| field.replace(state, old, new)).is_some()
    }
}
