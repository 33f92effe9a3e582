//! Groups that are too large to list: their orders, orbits and stabilisers, by the method of Schreier and Sims.
//!
//! A *chain* is a list of orbits, each under the symmetries that fix the roots of those before it. The product of
//! their lengths is at most the group's order, and is that once the chain is complete.

use std::sync::Arc;

use indexmap::IndexMap;
use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rustc_hash::FxBuildHasher;

use crate::run::{Control, Stopped};

/// Random elements are tried until so many in a row have added nothing. A proof follows, so this bears only on time.
const FRUITLESS_TRIES: usize = 24;

/// A permutation of points, and its inverse.
#[derive(Debug)]
struct Move {
    forward: Vec<u32>,
    back: Vec<u32>,
}

impl Move {
    fn bytes(&self) -> usize {
        2 * size_of_val(&self.forward[..])
    }

    fn new(forward: Vec<u32>) -> Arc<Self> {
        Arc::new(Self { back: inverse(&forward), forward })
    }
}

fn inverse(images: &[u32]) -> Vec<u32> {
    let mut inverse = vec![0; images.len()];
    (0..).zip(images).for_each(|(point, &image)| inverse[image as usize] = point);
    inverse
}

fn apply(images: &[u32], points: &mut [u32]) {
    points.iter_mut().for_each(|point| *point = images[*point as usize]);
}

/// The images of a root, each with a way back to it.
pub(crate) struct Orbit {
    generators: Vec<Arc<Move>>,
    /// The root is first. Each other point has the generator that reached it from an earlier one.
    reached_by: IndexMap<u32, usize, FxBuildHasher>,
}

impl Orbit {
    /// Long ways back would make every use slow, so the longest joins the generators until all are short.
    fn new(root: u32, generators: Vec<Arc<Move>>) -> Self {
        let mut orbit = Self { generators, reached_by: IndexMap::default() };
        loop {
            orbit.reached_by.clear();
            orbit.reached_by.insert(root, 0);
            let mut next = 0;
            while let Some((&point, _)) = orbit.reached_by.get_index(next) {
                for (index, generator) in orbit.generators.iter().enumerate().rev() {
                    orbit.reached_by.entry(generator.forward[point as usize]).or_insert(index);
                }
                next += 1;
            }
            let farthest = orbit.points().last().unwrap_or(root);
            if orbit.way_back(farthest).count() <= 2 * orbit.len().ilog2() as usize {
                return orbit;
            }
            orbit.generators.push(Move::new(orbit.leading_to(farthest)));
        }
    }

    pub fn len(&self) -> usize {
        self.reached_by.len()
    }

    /// About what it takes on the heap, besides what it shares with its group.
    pub fn bytes(&self) -> usize {
        let own = self.generators.iter().filter(|generator| Arc::strong_count(generator) == 1);
        own.map(|generator| generator.bytes()).sum::<usize>() + 8 * self.generators.len() + 32 * self.len()
    }

    pub fn root(&self) -> u32 {
        *self.reached_by.get_index(0).expect("an orbit has its root").0
    }

    pub fn points(&self) -> impl Iterator<Item = u32> {
        self.reached_by.keys().copied()
    }

    pub fn contains(&self, point: u32) -> bool {
        self.reached_by.contains_key(&point)
    }

    fn way_back(&self, mut point: u32) -> impl Iterator<Item = &[u32]> {
        let root = self.root();
        std::iter::from_fn(move || {
            let back = (point != root).then(|| &self.generators[self.reached_by[&point]].back[..])?;
            point = back[point as usize];
            Some(back)
        })
    }

    /// Moves `points` by a symmetry that takes this one to the root.
    pub fn bring_back(&self, point: u32, points: &mut [u32]) {
        self.way_back(point).for_each(|back| apply(back, points));
    }

    /// A symmetry that takes the root to this point.
    fn leading_to(&self, point: u32) -> Vec<u32> {
        let mut images: Vec<_> = (0..self.generators[0].back.len() as u32).collect();
        self.bring_back(point, &mut images);
        inverse(&images)
    }
}

/// A group whose order is known.
#[derive(Clone, Debug)]
pub(crate) struct Generated {
    generators: Vec<Arc<Move>>,
    pub order: BigUint,
}

impl Generated {
    /// Knowing that the order is at most something spares the proof, if it is that.
    pub fn new(
        generators: Vec<Vec<u32>>,
        most: Option<&BigUint>,
        control: &mut Control,
    ) -> Result<Self, Stopped> {
        let mut chain = Chain(Vec::new());
        chain.complete(generators, most, control)?;
        Ok(chain.group(0))
    }

    /// About what it takes on the heap.
    pub fn bytes(&self) -> usize {
        self.generators.iter().map(|generator| generator.bytes()).sum()
    }

    pub fn orbit(&self, root: u32) -> Orbit {
        Orbit::new(root, self.generators.clone())
    }

    pub fn images(&self) -> impl Iterator<Item = &[u32]> {
        self.generators.iter().map(|generator| &generator.forward[..])
    }

    /// The symmetries that fix the root of one of its orbits.
    pub fn stabiliser(&self, orbit: &Orbit, control: &mut Control) -> Result<Self, Stopped> {
        let mut chain = Chain(vec![Orbit::new(orbit.root(), orbit.generators.clone())]);
        if chain.order(0) != self.order {
            chain.complete(self.images().map(<[u32]>::to_vec).collect(), Some(&self.order), control)?;
        }
        Ok(chain.group(1))
    }
}

struct Chain(Vec<Orbit>);

impl Chain {
    fn order(&self, level: usize) -> BigUint {
        self.0[level..].iter().map(Orbit::len).product()
    }

    fn group(&self, level: usize) -> Generated {
        let generators = self.0.get(level).map(|orbit| orbit.generators.clone()).unwrap_or_default();
        Generated { generators, order: self.order(level) }
    }

    fn complete(
        &mut self,
        mut pool: Vec<Vec<u32>>,
        most: Option<&BigUint>,
        control: &mut Control,
    ) -> Result<(), Stopped> {
        let is_full = |chain: &Self| most.is_some_and(|most| chain.order(0) == *most);
        for generator in &pool {
            self.add(generator.clone(), control)?;
        }
        // Each try multiplies one of the pool by another, and a running product by that.
        let Some(mut product) = pool.first().cloned() else { return Ok(()) };
        let mut rng = Pcg64Mcg::seed_from_u64(0);
        let mut fruitless = 0;
        while !is_full(self) && fruitless < FRUITLESS_TRIES + pool.len() {
            let [changed, factor] = [(); 2].map(|()| rng.random_range(0..pool.len() as u32) as usize);
            if let Ok([changed, factor]) = pool.get_disjoint_mut([changed, factor]) {
                apply(factor, changed);
            }
            apply(&pool[changed], &mut product);
            fruitless = if self.add(product.clone(), control)? { 0 } else { fruitless + 1 };
        }
        while !is_full(self) && self.add_one_of_schreiers(control)? {}
        Ok(())
    }

    /// By Schreier's lemma the chain is complete if it has, for each point and generator of each orbit, the way to the
    /// point followed by the generator. Says whether one of those was new.
    fn add_one_of_schreiers(&mut self, control: &mut Control) -> Result<bool, Stopped> {
        for level in (0..self.0.len()).rev() {
            for point in Vec::from_iter(self.0[level].points()) {
                let way = self.0[level].leading_to(point);
                for generator in self.0[level].generators.clone() {
                    let mut element = way.clone();
                    apply(&generator.forward, &mut element);
                    if self.add(element, control)? {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    /// Takes an element back along each orbit in turn. What is left becomes a generator, unless it moves nothing.
    fn add(&mut self, mut element: Vec<u32>, control: &mut Control) -> Result<bool, Stopped> {
        let mut level = 0;
        while let Some(orbit) = self.0.get(level).filter(|it| it.contains(element[it.root() as usize])) {
            orbit.bring_back(element[orbit.root() as usize], &mut element);
            control.spend(element.len())?;
            level += 1;
        }
        let Some((moved, _)) = (0..).zip(&element).find(|(point, image)| point != *image) else {
            return Ok(false);
        };
        let generator = Move::new(element);
        if level == self.0.len() {
            self.0.push(Orbit::new(moved, Vec::new()));
        }
        for orbit in &mut self.0[..=level] {
            orbit.generators.push(generator.clone());
            control.handle(orbit.len())?;
            if !orbit.points().all(|point| orbit.contains(generator.forward[point as usize])) {
                *orbit = Orbit::new(orbit.root(), std::mem::take(&mut orbit.generators));
            }
        }
        Ok(true)
    }
}
