//! Small subgroups of a group, drawn at random.

use std::hash::BuildHasher;

use num_integer::Integer;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Permutation;
use crate::model::OptionId;
use crate::run::{Control, Stopped};
use crate::util::{Lists, UnionFind};

/// After so many draws in a row that gave nothing new, all are taken to have been seen.
const MOST_MISSES: usize = 24;
/// Random elements come from a pool of at least so many, which are multiplied by each other.
const POOL: usize = 6;

pub(crate) struct Subgroups {
    pool: Vec<Permutation>,
    /// A hash of the orbits of each subgroup that was drawn.
    seen: FxHashSet<u64>,
    misses: usize,
    rng: Pcg64Mcg,
}

impl Subgroups {
    pub fn new(generators: &[Permutation], seed: u64) -> Self {
        let pool: Vec<_> = generators.iter().cycle().take(POOL.max(generators.len())).cloned().collect();
        let misses = if pool.is_empty() { MOST_MISSES } else { 0 };
        Self { pool, seen: FxHashSet::default(), misses, rng: Pcg64Mcg::seed_from_u64(seed) }
    }

    pub fn is_exhausted(&self) -> bool {
        self.misses >= MOST_MISSES
    }

    /// One or two generators, unless they move nothing or have the orbits of some that were drawn before.
    pub fn draw(&mut self, control: &mut Control) -> Result<Option<Vec<Permutation>>, Stopped> {
        let count = self.rng.random_range(1..=2);
        let generators = (0..count).map(|_| self.element(control)).collect::<Result<Vec<_>, _>>()?;
        let options = generators[0].images.len();
        let mut orbits = UnionFind::new(options);
        for generator in &generators {
            generator
                .images
                .iter()
                .enumerate()
                .for_each(|(option, image)| orbits.join(option, image.index()));
        }
        let mut firsts = vec![usize::MAX; options];
        let first_of_orbit = |option: usize| {
            let first = &mut firsts[orbits.root(option)];
            *first = option.min(*first);
            *first
        };
        let hash = FxBuildHasher.hash_one(Vec::from_iter((0..options).map(first_of_orbit)));
        let is_new = !generators.iter().all(Permutation::moves_nothing) && self.seen.insert(hash);
        self.misses = if is_new { 0 } else { self.misses + 1 };
        Ok(is_new.then_some(generators))
    }

    /// A power of a random element. Its order is the length of one of the element's cycles, or a factor of that.
    fn element(&mut self, control: &mut Control) -> Result<Permutation, Stopped> {
        let size = self.pool.len();
        let mut latest = 0;
        for _ in 0..POOL {
            latest = self.rng.random_range(0..size);
            let other = (latest + self.rng.random_range(1..size)) % size;
            self.pool[latest] = self.pool[latest].then(&self.pool[other]);
            control.spend(2 * self.pool[latest].images.len())?;
        }
        let element = &self.pool[latest];
        let cycles = cycles(element);
        let lengths: Vec<_> = cycles.iter().map(<[OptionId]>::len).collect();
        let order =
            lengths.iter().try_fold(1_usize, |order, length| order.checked_mul(length / order.gcd(length)));
        let (Some(order), Some(&length)) = (order, lengths.choose(&mut self.rng)) else {
            return Ok(element.clone());
        };
        let factors: Vec<_> = (2..=length).filter(|&factor| length.is_multiple_of(factor)).collect();
        let exponent = order / factors.choose(&mut self.rng).unwrap_or(&order);
        let mut power = element.clone();
        for cycle in cycles.iter() {
            let images = cycle.iter().cycle().skip(exponent % cycle.len());
            cycle.iter().zip(images).for_each(|(option, &image)| power.images[option.index()] = image);
        }
        Ok(power)
    }
}

fn cycles(permutation: &Permutation) -> Lists<OptionId> {
    let mut unseen = vec![true; permutation.images.len()];
    let mut cycles = Lists::default();
    for first in (0..unseen.len()).map(OptionId::new) {
        if unseen[first.index()] {
            let endless = std::iter::successors(Some(first), |&option| Some(permutation.image(option)));
            cycles.push(endless.take_while(|option| std::mem::take(&mut unseen[option.index()])));
        }
    }
    cycles
}
