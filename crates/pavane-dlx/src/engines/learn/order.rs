//! Which variable to decide next: the one that has been in most recent conflicts (VSIDS).
//!
//! Only the variables from `first_ranked` on have an activity. The others are decided last, in the order of their numbers.

use super::trail::Trail;
use crate::engines::logic::Literal;

/// Activities are scaled down before they pass this.
const LARGEST: f32 = 1e30;
const ABSENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Slot {
    activity: f32,
    variable: u32,
}

pub(super) struct VariableOrder {
    activities: Vec<f32>,
    /// What a conflict adds to an activity. Its growth makes the earlier ones fade.
    increment: f32,
    /// A binary heap with the most active variable first. It has every open one that is ranked, and perhaps others.
    heap: Vec<Slot>,
    /// By variable, its place in the heap.
    places: Vec<u32>,
    /// By variable, its last value.
    pub phases: Vec<bool>,
    first_ranked: usize,
    /// No variable before this one is open.
    next_unranked: usize,
    pub steps: u64,
}

impl VariableOrder {
    /// Each variable has an activity to start with, which is below 1.
    pub fn new(activities: Vec<f32>, first_ranked: usize) -> Self {
        let variables = activities.len();
        let heap = Vec::with_capacity(variables);
        let places = vec![ABSENT; variables];
        let mut order = Self {
            activities,
            increment: 1.0,
            heap,
            places,
            phases: vec![true; variables],
            first_ranked,
            next_unranked: 0,
            steps: 0,
        };
        (0..variables).for_each(|variable| order.release(Literal::of(variable)));
        order
    }

    /// Notes that a true literal is about to be open again.
    #[inline]
    pub fn release(&mut self, literal: Literal) {
        let variable = literal.variable();
        if variable < self.first_ranked {
            self.next_unranked = self.next_unranked.min(variable);
            return;
        }
        self.phases[variable] = literal.is_positive();
        if self.places[variable] == ABSENT {
            let slot = Slot { activity: self.activities[variable], variable: variable as u32 };
            self.heap.push(slot);
            self.sift_up(self.heap.len() - 1, slot);
        }
    }

    pub fn credit(&mut self, variable: usize) {
        if variable < self.first_ranked {
            return;
        }
        self.activities[variable] += self.increment;
        if self.places[variable] != ABSENT {
            let slot = Slot { activity: self.activities[variable], variable: variable as u32 };
            self.sift_up(self.places[variable] as usize, slot);
        }
    }

    /// Leaves this share of every activity.
    pub fn fade(&mut self, share: f32) {
        self.increment /= share;
        if self.increment > LARGEST {
            self.activities.iter_mut().for_each(|activity| *activity /= LARGEST);
            self.heap.iter_mut().for_each(|slot| slot.activity /= LARGEST);
            self.increment /= LARGEST;
        }
    }

    /// The most active open variable, if there is one.
    pub fn next(&mut self, trail: &Trail) -> Option<usize> {
        if trail.literals.len() == self.places.len() {
            return None;
        }
        while let Some(first) = self.heap.first() {
            let variable = first.variable as usize;
            if trail.is_open(Literal::of(variable)) {
                return Some(variable);
            }
            let last = self.heap.pop()?;
            if !self.heap.is_empty() {
                self.sift_down(last);
            }
            self.places[variable] = ABSENT;
        }
        let closed = (self.next_unranked..).position(|variable| trail.is_open(Literal::of(variable)))?;
        self.steps += closed as u64 / 4;
        self.next_unranked += closed;
        Some(self.next_unranked)
    }

    fn put(&mut self, place: usize, slot: Slot) {
        self.heap[place] = slot;
        self.places[slot.variable as usize] = place as u32;
        self.steps += 1;
    }

    fn sift_up(&mut self, mut place: usize, slot: Slot) {
        while place > 0 && self.heap[(place - 1) / 2].activity < slot.activity {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, slot);
    }

    /// Puts a slot in place of the first.
    fn sift_down(&mut self, slot: Slot) {
        let mut place = 0;
        while let Some(left) = self.heap.get(2 * place + 1) {
            let is_right = self.heap.get(2 * place + 2).is_some_and(|right| right.activity > left.activity);
            let child = 2 * place + 1 + usize::from(is_right);
            if self.heap[child].activity <= slot.activity {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, slot);
    }
}
