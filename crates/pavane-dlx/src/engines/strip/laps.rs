//! Counting the paths of a strip's graph, one layer further back at each step.

use num_bigint::BigUint;

use super::Layer;
use crate::run::{Control, Stopped};

/// For each state of one layer, its paths of `steps` edges to the empty state.
///
/// State `s` has the words `counts[s * words..][..words]`, the lowest first. The ways from a state are below 2^32, so
/// a step cannot overflow while every highest word is below that too. Otherwise the step adds a word.
#[derive(Debug)]
pub(super) struct Laps {
    steps: u64,
    words: usize,
    counts: Vec<u64>,
    is_nearly_full: bool,
    /// The next step's counts. A step that is stopped spoils only these.
    scratch: Vec<u64>,
    first_states: usize,
    memory: usize,
}

impl Laps {
    pub fn new(first_states: usize, memory: usize) -> Self {
        let mut counts = vec![0; first_states];
        counts[0] = 1;
        Self { steps: 0, words: 1, counts, is_nearly_full: false, scratch: Vec::new(), first_states, memory }
    }

    /// The paths of so many laps from the empty state.
    pub fn count(&mut self, layers: &[Layer], laps: u64, control: &mut Control) -> Result<BigUint, Stopped> {
        let lap = layers.len() as u64;
        if self.steps > laps * lap {
            *self = Self::new(self.first_states, self.memory);
        }
        while self.steps < laps * lap {
            self.step(&layers[(lap - 1 - self.steps % lap) as usize], control)?;
        }
        let halves = self.counts[..self.words].iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
        Ok(BigUint::new(halves.collect()))
    }

    fn step(&mut self, layer: &Layer, control: &mut Control) -> Result<(), Stopped> {
        control.handle(layer.len())?;
        let words = self.words + usize::from(self.is_nearly_full);
        let length = layer.len() * words;
        if (length + self.counts.capacity()).saturating_mul(size_of::<u64>()) > self.memory {
            return Err(Stopped::Memory);
        }
        self.scratch.clear();
        self.scratch.try_reserve_exact(length).map_err(|_| Stopped::Memory)?;

        let mut highest = 0;
        for edges in layer.iter() {
            control.spend((edges.len() + 1) * words)?;
            let start = self.scratch.len();
            self.scratch.resize(start + words, 0);
            let sum = &mut self.scratch[start..];
            for edge in edges {
                add_multiple(sum, &self.counts[edge.to as usize * self.words..][..self.words], edge.ways);
            }
            highest |= sum[words - 1];
        }
        std::mem::swap(&mut self.counts, &mut self.scratch);
        self.steps += 1;
        self.words = words;
        self.is_nearly_full = highest >> 32 != 0;
        Ok(())
    }
}

/// `sum` has as many words as `term`, or one more.
#[inline]
fn add_multiple(sum: &mut [u64], term: &[u64], factor: u32) {
    let mut carry = 0;
    for (sum, &word) in sum.iter_mut().zip(term) {
        (*sum, carry) = word.carrying_mul_add(factor.into(), *sum, carry);
    }
    match sum.get_mut(term.len()) {
        Some(highest) => *highest += carry,
        None => assert_eq!(carry, 0, "a count has room to grow"),
    }
}
