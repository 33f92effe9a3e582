//! A set of small numbers, from which one can be drawn at random.

use rand::Rng;
use rand::seq::IndexedRandom;

const ABSENT: u32 = u32::MAX;

#[derive(Clone)]
pub(crate) struct DrawSet {
    pub members: Vec<u32>,
    /// By number, its place among the members.
    places: Vec<u32>,
}

impl DrawSet {
    /// An empty set of numbers below `bound`.
    pub fn new(bound: usize) -> Self {
        Self { members: Vec::new(), places: vec![ABSENT; bound] }
    }

    #[inline]
    pub fn contains(&self, number: u32) -> bool {
        self.places[number as usize] != ABSENT
    }

    #[inline]
    pub fn set(&mut self, number: u32, is_member: bool) {
        if is_member == self.contains(number) {
            return;
        }
        if is_member {
            self.places[number as usize] = self.members.len() as u32;
            self.members.push(number);
            return;
        }
        let place = std::mem::replace(&mut self.places[number as usize], ABSENT);
        self.members.swap_remove(place as usize);
        if let Some(&moved) = self.members.get(place as usize) {
            self.places[moved as usize] = place;
        }
    }

    pub fn clear(&mut self) {
        self.members.drain(..).for_each(|member| self.places[member as usize] = ABSENT);
    }

    pub fn draw(&self, rng: &mut impl Rng) -> Option<u32> {
        self.members.choose(rng).copied()
    }
}
