//! A problem as operations on a few words of state.
//!
//! A node of the search is its *state*, a string of bits. An option fits if all the bits that it
//! *needs* are set, and taking it changes each word by one operation. A *goal* is a bit that stays set
//! until its item has reached its lower bound. Each rule becomes bits as follows.
//!
//! | rule                  | bits                 | an option needs   | taking it                  |
//! |-----------------------|----------------------|-------------------|----------------------------|
//! | at most once          | one                  | that bit          | clears it                  |
//! | colours               | one each, one "bare" | its colour's      | clears the others          |
//! | at most, at least `k` | a counter            | its top bit       | subtracts its weight       |
//! | not taken twice       | one an option        | its own           | clears it                  |
//!
//! A counter starts at its top bit plus `k - 1`, so that bit clears once `k` is subtracted. An option of weight `w` fits under an upper
//! bound `u` until `u - w + 1` is, so an item has a counter for each of its weights. Counters have
//! words of their own. The last rule is needed only in a *loose* problem, where some option has no item
//! that is covered exactly once. A rule that cannot bind gets no bits.

use std::ops::Range;

use crate::model::{Entry, Kind, Matrix};

/// The most words that a state may have. Each costs a transposition in every batch.
pub(super) const MAX_WORDS: usize = 32;
/// The most options, such that the offset of any option's vector fits in 16 bits.
pub(crate) const MAX_OPTIONS: usize = 8000;
/// This bit is set in every state. It pads lists of needs, and tells lanes in use from empty ones.
pub(super) const ALWAYS: u16 = 0;

/// How a goal takes part in branching.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Its options exclude each other.
    Once,
    /// Its options may be taken together, so each branch bars those before it.
    Shared,
    /// It is only checked: in a problem that is not loose, the `Once` goals decide every option.
    Checked,
    /// Not a goal but the loose options, which can extend a solution to further ones.
    Spare,
}

/// A goal's bit in the state, and the options that can meet it.
pub(super) struct CodedGoal {
    pub(super) bit: u16,
    pub(super) role: Role,
    pub(super) options: Vec<u16>,
}

pub(super) struct Code {
    pub(super) start: Vec<u64>,
    /// Words before this one change by AND, and the others by subtraction.
    pub(super) first_counter: usize,
    /// By word and then by option: the operand that takes it.
    pub(super) operands: Vec<Vec<u64>>,
    /// For each option, the `stride` bits that it needs.
    pub(super) needs: Vec<u16>,
    pub(super) stride: usize,
    pub(super) goals: Vec<CodedGoal>,
    /// In a loose problem, the bit of option 0. Those of the others follow it.
    pub(super) own_bits: Option<usize>,
}

/// The bits of one item. `None` where it has no use for them.
#[derive(Clone, Default)]
struct ItemBits {
    /// Set while an entry of weight 1 and no colour fits.
    room: Option<Place>,
    /// For each weight above 1, ascending, what is set while an entry of that weight fits.
    heavy_rooms: Vec<(u32, Place)>,
    goal: Option<Place>,
    /// The colours, whose bits follow `room`.
    colours: Vec<u32>,
    /// The weights above 1, and the weight of all its options together.
    weights: Vec<u32>,
    supply: u64,
}

impl ItemBits {
    /// Gives the item its bits. It needs none for its upper bound if `most_options` of its options cannot pass that.
    fn allocate(&mut self, kind: Kind, most_options: u64, layout: &mut StateLayout) {
        let lower = u64::from(kind.bounds().0);
        let upper = kind.capacity();
        self.colours.sort_unstable();
        self.colours.dedup();
        self.weights.sort_unstable();
        self.weights.dedup();
        let heaviest = self.weights.last().map_or(1, |&weight| u64::from(weight));
        let can_overfill = self.supply > upper && upper / heaviest < most_options;
        if kind == Kind::ONCE || can_overfill {
            self.room = Some(layout.countdown(upper, upper));
            layout.flags(self.colours.len());
            let room = |&weight: &u32| (weight, layout.countdown(upper + 1 - u64::from(weight), upper));
            self.heavy_rooms = self.weights.iter().map(room).collect();
        }
        self.goal = match self.room {
            _ if lower == 0 => None,
            Some(room) if lower == upper => Some(room),
            _ => Some(layout.countdown(lower, self.supply.min(upper))),
        };
    }

    fn room_for(&self, weight: u32) -> Option<Place> {
        if weight == 1 {
            return self.room;
        }
        let at = self.heavy_rooms.binary_search_by_key(&weight, |&(weight, _)| weight).ok()?;
        Some(self.heavy_rooms[at].1)
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        self.room.into_iter().chain(self.goal).chain(self.heavy_rooms.iter().map(|&(_, place)| place))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Flag(usize),
    /// Its bits are numbered within the counters' words.
    Counter {
        lowest: usize,
        top: usize,
    },
}

#[derive(Default)]
struct StateLayout {
    flags: usize,
    counters: Vec<u64>,
    counter_bits: usize,
}

impl StateLayout {
    fn flags(&mut self, count: usize) -> usize {
        self.flags += count;
        self.flags - count
    }

    /// A bit that clears once `count` is subtracted, of at most `most`.
    fn countdown(&mut self, count: u64, most: u64) -> Place {
        if count == 1 {
            return Place::Flag(self.flags(1));
        }
        let top = count.max(most).next_power_of_two();
        let width = top.ilog2() as usize + 1;
        if self.counter_bits + width > 64 * self.counters.len() {
            self.counter_bits = 64 * self.counters.len();
            self.counters.push(0);
        }
        let lowest = self.counter_bits;
        self.counters[lowest / 64] |= (top + count - 1) << (lowest % 64);
        self.counter_bits += width;
        Place::Counter { lowest, top: lowest + width - 1 }
    }
}

impl Code {
    /// `None` if the problem is too large, or of a kind that `links` does better.
    pub(super) fn new(matrix: &Matrix) -> Option<Self> {
        let options = matrix.option_count();
        if options > MAX_OPTIONS {
            return None;
        }
        let mut columns: Vec<_> = matrix.column_lengths().into_iter().map(Vec::with_capacity).collect();
        let mut items = vec![ItemBits::default(); matrix.item_count()];
        let mut loose = Vec::new();
        for (option, entries) in matrix.options() {
            for entry in entries {
                let bits = &mut items[entry.item().index()];
                columns[entry.item().index()].push(option.0 as u16);
                bits.colours.extend(entry.colour());
                bits.supply += u64::from(entry.weight());
                if entry.weight() > 1 {
                    debug_assert!(matrix.is_usable(option), "a residual problem has only options that fit");
                    bits.weights.push(entry.weight());
                }
            }
            if entries.iter().all(|entry| matrix.kinds()[entry.item().index()] != Kind::ONCE) {
                loose.push(option.0 as u16);
            }
        }

        let kinds = || matrix.kinds().iter().zip(&columns);
        // An item that every option has bounds the options of a solution, which may keep other items within their bounds.
        let in_all = kinds().filter(|(kind, column)| kind.is_primary() && column.len() == options);
        let longest = in_all.map(|(kind, _)| kind.capacity()).min().unwrap_or(u64::MAX);
        let mut layout = StateLayout { flags: 1, ..StateLayout::default() };
        for ((&kind, column), bits) in kinds().zip(&mut items) {
            let lower = u64::from(kind.bounds().0);
            // The kernel sees that an item has no option left, but not that it has too few.
            if lower > 1 && bits.supply / 2 < lower {
                return None;
            }
            let most_options = if kind.is_primary() && column.len() < options { longest } else { u64::MAX };
            bits.allocate(kind, most_options, &mut layout);
        }
        let own_bits = (!loose.is_empty()).then(|| layout.flags(options));
        let first_counter = layout.flags.div_ceil(64);
        if first_counter + layout.counters.len() > MAX_WORDS {
            return None;
        }

        let has_room = |entry: &&Entry| items[entry.item().index()].room.is_some();
        let most_needs = matrix.options().map(|(_, entries)| entries.iter().filter(has_room).count()).max();
        let stride = (most_needs.unwrap_or(0) + usize::from(own_bits.is_some())).max(2);
        let mut code = Self {
            start: [vec![u64::MAX; first_counter], layout.counters].concat(),
            first_counter,
            operands: Vec::new(),
            needs: Vec::with_capacity(options * stride),
            stride,
            goals: Vec::new(),
            own_bits,
        };
        code.operands = code.start.iter().map(|_| Vec::with_capacity(options)).collect();
        code.add_options(matrix, &items);
        for ((&kind, column), bits) in matrix.kinds().iter().zip(columns).zip(&items) {
            let shared = if own_bits.is_some() { Role::Shared } else { Role::Checked };
            let role = if kind == Kind::ONCE { Role::Once } else { shared };
            code.goals.extend(bits.goal.map(|goal| CodedGoal { bit: code.bit(goal), role, options: column }));
        }
        if own_bits.is_some() {
            code.goals.push(CodedGoal { bit: ALWAYS, role: Role::Spare, options: loose });
        }
        Some(code)
    }

    fn add_options(&mut self, matrix: &Matrix, items: &[ItemBits]) {
        let mut operands = vec![0; self.start.len()];
        for (option, entries) in matrix.options() {
            operands.fill(0);
            let own = self.own_bits.map(|first| Place::Flag(first + option.index()));
            self.needs.extend(own.map(|own| self.bit(own)));
            own.into_iter().for_each(|own| self.mark(&mut operands, own, 1));
            for entry in entries {
                let bits = &items[entry.item().index()];
                bits.places().for_each(|place| self.mark(&mut operands, place, entry.weight()));
                let mut need = bits.room_for(entry.weight()).map(|room| self.bit(room));
                if let Some(room) = need.filter(|_| !bits.colours.is_empty()) {
                    let first = usize::from(room) + 1;
                    mark_run(&mut operands, first..first + bits.colours.len());
                    if let Some(own) =
                        entry.colour().and_then(|colour| bits.colours.binary_search(&colour).ok())
                    {
                        operands[(first + own) / 64] &= !(1 << ((first + own) % 64));
                        need = Some((first + own) as u16);
                    }
                }
                self.needs.extend(need);
            }
            for (word, (by_option, &marks)) in self.operands.iter_mut().zip(&operands).enumerate() {
                by_option.push(if word < self.first_counter { !marks } else { marks });
            }
            self.needs.resize((option.index() + 1) * self.stride, ALWAYS);
        }
    }

    /// Marks a flag to be cleared, or a counter to be lowered by a weight.
    fn mark(&self, marks: &mut [u64], place: Place, weight: u32) {
        let (bit, amount) = match place {
            Place::Flag(bit) => (bit, 1),
            Place::Counter { lowest, .. } => (64 * self.first_counter + lowest, u64::from(weight)),
        };
        marks[bit / 64] |= amount << (bit % 64);
    }

    fn bit(&self, place: Place) -> u16 {
        match place {
            Place::Flag(bit) => bit as u16,
            Place::Counter { top, .. } => (64 * self.first_counter + top) as u16,
        }
    }

    pub(super) fn is_counter(&self, word: usize) -> bool {
        word >= self.first_counter
    }
}

/// Marks some flags in a row to be cleared.
fn mark_run(marks: &mut [u64], mut bits: Range<usize>) {
    while !bits.is_empty() {
        let length = bits.len().min(64 - bits.start % 64);
        marks[bits.start / 64] |= u64::MAX >> (64 - length) << (bits.start % 64);
        bits.start += length;
    }
}

/// One word of a state after an option is taken.
#[inline(always)]
pub(super) fn apply(is_counter: bool, before: u64, operand: u64) -> u64 {
    if is_counter { before.wrapping_sub(operand) } else { before & operand }
}
