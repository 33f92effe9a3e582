//! One step of the search, for a whole vector of nodes at once.
//!
//! A *lane* is one bit position of a vector, and belongs to one node. The states are transposed, so
//! that each vector holds one fact about every node, and from there on all is Boolean logic:
//!
//! ```text
//!                lane 0  1  2  3 …
//! bits[cell 7]        1  0  1  1      the cell is still open
//! bits[piece X]       1  1  0  1      the piece is still unused
//! fits[option 12]     1  0  0  1      the AND of the bits that the option needs
//! count, plane 0      1  0  0  0    ┐ how many options of one goal fit, in binary,
//! count, plane 1      1  0  1  0    ┘ added up by carry-save adders
//! ```
//!
//! In memory a batch's states lie interleaved: the node in bit `j` of word `w` is at `j * WORDS + w`.

use super::vector::{Backend, Bank, at, transpose};
use crate::engines::bits::code::Role;
use crate::engines::bits::frame::{Frame, GROUP, Goal};

/// The bits of a count. The highest sticks once it is set.
const PLANES: usize = 6;
/// A rough count has so many buckets. With fewer, the worse choices cost more than the additions save.
const BUCKETS: usize = 3 * GROUP;

/// A number in each lane, with its lowest bit first.
type Count<B> = [<B as Backend>::Vector; PLANES];

pub(super) struct Batch<'a, B: Backend> {
    pub(super) b: B,
    pub(super) frame: &'a Frame,
    pub(super) bits: &'a mut Bank,
    pub(super) fits: &'a mut Bank,
    /// A vector for each goal: the lanes that branch on it.
    pub(super) chosen: &'a mut Bank,
}

impl<B: Backend> Batch<'_, B> {
    /// Takes in one word of each state.
    #[inline(always)]
    pub(super) fn load_word(&mut self, word: usize, states: &[u64]) {
        transpose(self.b, states, &mut self.bits[64 * B::WORDS * word..]);
    }

    /// Finds the lanes in which each option fits.
    #[inline(always)]
    pub(super) fn fit_options(&mut self) {
        // An argument would not do for the stride: the compiler merges such calls, and unrolls nothing.
        let needs = &self.frame.needs[..];
        match self.frame.stride {
            2 => self.fit(needs.as_chunks::<2>().0.iter()),
            3 => self.fit(needs.as_chunks::<3>().0.iter()),
            4 => self.fit(needs.as_chunks::<4>().0.iter()),
            5 => self.fit(needs.as_chunks::<5>().0.iter()),
            6 => self.fit(needs.as_chunks::<6>().0.iter()),
            7 => self.fit(needs.as_chunks::<7>().0.iter()),
            8 => self.fit(needs.as_chunks::<8>().0.iter()),
            9 => self.fit(needs.as_chunks::<9>().0.iter()),
            stride => self.fit(needs.chunks_exact(stride)),
        }
    }

    #[inline(always)]
    fn fit(&mut self, options: impl Iterator<Item = impl AsRef<[u16]>>) {
        let b = self.b;
        let bits = &*self.bits;
        for (needs, fit) in options.zip(self.fits[B::WORDS..].chunks_exact_mut(B::WORDS)) {
            let needs = needs.as_ref();
            let mut all = at(b, bits, needs[0]);
            for &need in &needs[1..] {
                all = b.and(all, at(b, bits, need));
            }
            b.store(fit, all);
        }
    }

    /// The lanes in which the goal is open and has no option left.
    #[inline(always)]
    pub(super) fn stranded(&self, goal: &Goal) -> B::Vector {
        let b = self.b;
        let mut stranded = at(b, self.bits, goal.bit);
        for group in self.frame.groups(goal) {
            if b.is_zero(stranded) {
                break;
            }
            let mut any = at(b, self.fits, group[0]);
            for &slot in &group[1..] {
                any = b.or(any, at(b, self.fits, slot));
            }
            stranded = b.without(stranded, any);
        }
        stranded
    }

    /// The lanes in which each option of a group fits.
    #[inline(always)]
    pub(super) fn fits_of(&self, group: &[u16; GROUP]) -> [B::Vector; GROUP] {
        // The loops over lists wait for loads, so the offsets are read two at a time.
        let pairs: [u32; GROUP / 2] = bytemuck::cast(*group);
        let mut fits = [self.b.splat(0); GROUP];
        for (fits, pair) in fits.chunks_exact_mut(2).zip(pairs) {
            fits[0] = at(self.b, self.fits, pair as u16);
            fits[1] = at(self.b, self.fits, (pair >> 16) as u16);
        }
        fits
    }

    /// How many of a goal's options fit.
    #[inline(always)]
    fn count(&self, goal: &Goal) -> Count<B> {
        let mut count = [self.b.splat(0); PLANES];
        for group in self.frame.groups(goal) {
            add_eight(self.b, &mut count, self.fits_of(group));
        }
        count
    }

    /// Deals a goal's options into buckets, and counts those in which some option fits. That takes far fewer additions. It is 0
    /// only where none fits, and nearly right where few do, which is all that a choice needs.
    #[inline(always)]
    fn count_roughly(&self, goal: &Goal) -> Count<B> {
        let b = self.b;
        let groups = self.frame.groups(goal);
        let mut count = [b.splat(0); PLANES];
        for first in 0..BUCKETS / GROUP {
            let mut buckets = [b.splat(0); GROUP];
            let mut next = first;
            while let Some(group) = groups.get(next) {
                next += BUCKETS / GROUP;
                for (bucket, fits) in buckets.iter_mut().zip(self.fits_of(group)) {
                    *bucket = b.or(*bucket, fits);
                }
            }
            add_eight(b, &mut count, buckets);
        }
        count
    }

    /// Chooses in each lane the first open goal with the fewest options. Returns the lanes that are
    /// solutions.
    #[inline(always)]
    pub(super) fn choose(&mut self, rough: bool) -> B::Vector {
        let b = self.b;
        let none = b.splat(0);
        let mut fewest = [none; PLANES];
        let mut branching = none;
        let mut unmet = none;
        let mut dead = none;
        for (index, goal) in self.frame.goals.iter().enumerate() {
            let open = at(b, self.bits, goal.bit);
            let mut better = none;
            match goal.role {
                _ if b.is_zero(open) => {}
                Role::Spare => better = b.without(open, b.or(branching, unmet)),
                Role::Checked => (unmet, dead) = (b.or(unmet, open), b.or(dead, self.stranded(goal))),
                Role::Once | Role::Shared => {
                    let count = if rough { self.count_roughly(goal) } else { self.count(goal) };
                    for plane in 0..PLANES {
                        better = b.select(b.xor(count[plane], fewest[plane]), fewest[plane], better);
                    }
                    better = b.without(open, b.without(branching, better));
                    for plane in 0..PLANES {
                        fewest[plane] = b.select(better, count[plane], fewest[plane]);
                    }
                    branching = b.or(branching, open);
                }
            }
            b.store(&mut self.chosen[index * B::WORDS..], better);
        }

        let mut some = none;
        for plane in fewest {
            some = b.or(some, plane);
        }
        // The last goal that was better than all before it is the best.
        let mut settled = b.or(dead, b.without(branching, some));
        for chosen in self.chosen.chunks_exact_mut(B::WORDS).take(self.frame.goals.len()).rev() {
            let better = b.load(chosen);
            b.store(chosen, b.without(better, settled));
            settled = b.or(settled, better);
        }
        b.without(at(b, self.bits, 0), b.or(branching, unmet))
    }
}

/// Adds eight vectors to a count.
#[inline(always)]
fn add_eight<B: Backend>(b: B, count: &mut Count<B>, eight: [B::Vector; GROUP]) {
    let first = add_four(b, count, [eight[0], eight[1], eight[2], eight[3]]);
    let second = add_four(b, count, [eight[4], eight[5], eight[6], eight[7]]);
    let (fours, mut carry) = b.add3(count[2], first, second);
    count[2] = fours;
    for sum in &mut count[3..PLANES - 1] {
        (*sum, carry) = (b.xor(*sum, carry), b.and(*sum, carry));
    }
    count[PLANES - 1] = b.or(count[PLANES - 1], carry);
}

/// Adds four vectors to the two lowest planes, and returns the carry.
#[inline(always)]
fn add_four<B: Backend>(b: B, planes: &mut Count<B>, four: [B::Vector; 4]) -> B::Vector {
    let (sum, first) = b.add3(planes[0], four[0], four[1]);
    let (sum, second) = b.add3(sum, four[2], four[3]);
    let (twos, carry) = b.add3(planes[1], first, second);
    planes[0] = sum;
    planes[1] = twos;
    carry
}
