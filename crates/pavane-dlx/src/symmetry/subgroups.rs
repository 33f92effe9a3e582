//! Small subgroups of a group, drawn at random.
//!
//! A solution seldom has a symmetry that keeps much in place. So each draw is the best of several elements: the one with the
//! fewest cycles, where few of them are short.

use std::hash::BuildHasher;

use num_integer::Integer;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Permutation;
use super::points::{PointImages, Points};
use crate::model::Matrix;
use crate::run::{Control, Stopped, TUNING};
use crate::util::Lists;

/// After so many elements in a row that gave nothing new, all are taken to have been seen.
const MOST_MISSES: usize = 48;
/// Random elements come from a pool of at least so many, which are multiplied by each other.
const POOL: usize = 6;
/// The pool is stirred so many times over before the first draw.
const STIRRINGS: usize = 8;
/// A draw is the best of at most so many.
const MOST_TRIES: usize = 200;

pub(crate) struct Subgroups {
    points: Points,
    pool: Vec<PointImages>,
    /// How many elements cost as much as one look at the whole matrix.
    tries: usize,
    /// A hash of the orbits of each subgroup that was drawn.
    seen: FxHashSet<u64>,
    /// How many elements of each type were drawn. Those of one type are often conjugate, and so no different.
    kinds: FxHashMap<CycleType, i32>,
    misses: usize,
    rng: Pcg64Mcg,
    /// The cost so far.
    pub work: u64,
}

/// A rough outline of an element's cycles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CycleType {
    /// The length of the longest, which is most often the element's order.
    longest: usize,
    cycles: usize,
}

struct Element {
    images: PointImages,
    kind: CycleType,
    orbits: u64,
}

impl Subgroups {
    pub fn new(matrix: &Matrix, generators: &[Permutation], control: &mut Control) -> Result<Self, Stopped> {
        let points = Points::new(matrix, control)?;
        let mut pool = Vec::new();
        for generator in generators {
            control.spend(matrix.entry_count())?;
            pool.extend(points.on_points(generator));
        }
        let pool: Vec<_> = pool.iter().cycle().take(POOL.max(pool.len())).cloned().collect();
        let mut subgroups = Self {
            tries: (matrix.entry_count() / points.len().max(1) / 2).clamp(POOL, MOST_TRIES),
            seen: FxHashSet::default(),
            kinds: FxHashMap::default(),
            misses: if pool.is_empty() { MOST_MISSES } else { 0 },
            rng: Pcg64Mcg::seed_from_u64(0),
            work: ((20 + generators.len()) * matrix.entry_count()) as u64,
            points,
            pool,
        };
        for _ in 0..STIRRINGS * subgroups.pool.len() {
            subgroups.stir(control)?;
        }
        Ok(subgroups)
    }

    pub fn is_exhausted(&self) -> bool {
        self.misses >= MOST_MISSES
    }

    /// A generator, unless all that it has tried move nothing or have the orbits of one that was drawn before.
    pub fn draw(&mut self, control: &mut Control) -> Result<Option<Permutation>, Stopped> {
        let mut best: Option<(f64, Element)> = None;
        for _ in 0..self.tries {
            let element = self.element(control)?;
            let CycleType { longest, cycles } = element.kind;
            let is_new = longest > 1 && !self.seen.contains(&element.orbits);
            self.misses = if is_new { 0 } else { self.misses + 1 };
            // This is 1 where no cycle is short.
            let excess = (longest * cycles) as f64 / self.points.len() as f64;
            let repeats = self.kinds.get(&element.kind).copied().unwrap_or(0);
            let rating =
                cycles as f64 * libm::pow(excess, TUNING.short_cycle_penalty) * libm::ldexp(1.0, 4 * repeats);
            if is_new && best.as_ref().is_none_or(|&(least, _)| rating < least) {
                best = Some((rating, element));
            }
        }
        let Some((_, element)) = best else { return Ok(None) };
        self.seen.insert(element.orbits);
        *self.kinds.entry(element.kind).or_default() += 1;
        Ok(self.points.on_options(&element.images))
    }

    /// Multiplies one of the pool by another, and returns its place.
    fn stir(&mut self, control: &mut Control) -> Result<usize, Stopped> {
        let size = self.pool.len();
        let first = self.rng.random_range(0..size);
        let second = (first + self.rng.random_range(1..size)) % size;
        self.pool[first] = self.pool[first].iter().map(|&image| self.pool[second][image as usize]).collect();
        self.work += 50 + self.points.len() as u64;
        control.spend(self.points.len())?;
        Ok(first)
    }

    /// A power of a random element. Its order is the length of one of the element's cycles, or a factor of that.
    fn element(&mut self, control: &mut Control) -> Result<Element, Stopped> {
        self.stir(control)?;
        let place = self.stir(control)?;
        let mut images = self.pool[place].clone();
        let whole = cycles(&images);
        let lengths: Vec<_> = whole.iter().map(<[u32]>::len).collect();
        let order =
            lengths.iter().try_fold(1_usize, |order, length| order.checked_mul(length / order.gcd(length)));
        if let (Some(order), Some(&length)) = (order, lengths.choose(&mut self.rng)) {
            let factors: Vec<_> = (2..=length).filter(|&factor| length.is_multiple_of(factor)).collect();
            let exponent = order / factors.choose(&mut self.rng).unwrap_or(&1);
            for cycle in whole.iter() {
                let later = cycle.iter().cycle().skip(exponent % cycle.len());
                cycle.iter().zip(later).for_each(|(&point, &image)| images[point as usize] = image);
            }
        }

        let cycles = cycles(&images);
        let mut firsts = vec![0; images.len()];
        cycles.iter().for_each(|cycle| cycle.iter().for_each(|&point| firsts[point as usize] = cycle[0]));
        let longest = cycles.iter().map(<[u32]>::len).max().unwrap_or(1);
        self.work += 500 + 20 * images.len() as u64;
        Ok(Element {
            images,
            kind: CycleType { longest, cycles: cycles.len() },
            orbits: FxBuildHasher.hash_one(firsts),
        })
    }
}

/// Each starts at its least point.
fn cycles(images: &[u32]) -> Lists<u32> {
    let mut unseen = vec![true; images.len()];
    let mut cycles = Lists::default();
    for first in 0..images.len() as u32 {
        if unseen[first as usize] {
            let endless = std::iter::successors(Some(first), |&point| Some(images[point as usize]));
            cycles.push(endless.take_while(|&point| std::mem::take(&mut unseen[point as usize])));
        }
    }
    cycles
}
