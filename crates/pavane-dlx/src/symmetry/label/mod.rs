//! A matrix's symmetries and its canonical form, by McKay's method.
//!
//! A node of the tree is a refined [`Partition`], and each child singles out one vertex of a cell. At a leaf every
//! vertex is alone, which puts them in an order. Two leaves whose orders give the same graph differ by an
//! automorphism, and the least leaf gives the canonical form.
//!
//! The search may be cut short anywhere. Each generator has been checked, and any order gives a true form, so all that
//! is lost is that equal problems may get different forms.

mod graph;
mod partition;
mod random;

use std::cmp::Ordering;

use num_bigint::BigUint;

use crate::model::OptionId;
use crate::run::{Control, Stopped, TUNING};
pub(crate) use graph::{Form, Graph};
use partition::Partition;

/// When a search is cut short.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub work: f64,
    /// For the generators.
    pub memory: usize,
}

/// What a search found.
pub(crate) struct Labelling {
    /// The vertices in their canonical order, if that was asked for and the search is complete.
    pub order: Vec<u32>,
    /// Each is the images of the options.
    pub generators: Vec<Vec<OptionId>>,
    /// The number of symmetries, if the search is complete. The generators then give all of them.
    pub symmetries: Option<BigUint>,
    pub work: f64,
}

/// A node on the path that is being searched.
struct Level {
    mark: usize,
    untried: Vec<u32>,
    /// The vertex that is singled out is last. The others were, or are images of those that were.
    tried: Vec<u32>,
    /// The trace of the child that is being searched.
    trace: u64,
    /// Whether the traces down to that child are the first leaf's, and how they compare with the best leaf's.
    is_like_first: bool,
    against_best: Ordering,
}

#[derive(Clone)]
struct Leaf {
    /// The vertices singled out, each with its trace.
    path: Vec<(u32, u64)>,
    order: Vec<u32>,
}

struct Labeller<'g> {
    graph: &'g Graph,
    partition: Partition<'g>,
    levels: Vec<Level>,
    /// The first leaf and the best.
    leaves: Option<[Leaf; 2]>,
    wants_form: bool,
    generators: Vec<Vec<u32>>,
    symmetries: BigUint,
    /// Scratch for orbits. It is all false between uses.
    is_reached: Vec<bool>,
}

impl Graph {
    /// Finds the symmetries.
    pub fn symmetries(&self, allowance: Allowance, control: &mut Control) -> Result<Labelling, Stopped> {
        self.search(false, allowance, control)
    }

    /// Finds the canonical order too.
    pub fn label(&self, allowance: Allowance, control: &mut Control) -> Result<Labelling, Stopped> {
        self.search(true, allowance, control)
    }

    fn search(
        &self,
        wants_form: bool,
        allowance: Allowance,
        control: &mut Control,
    ) -> Result<Labelling, Stopped> {
        let mut labeller = Labeller {
            graph: self,
            partition: Partition::new(self, control)?,
            levels: Vec::new(),
            leaves: None,
            wants_form,
            generators: Vec::new(),
            symmetries: 1_u8.into(),
            is_reached: vec![false; self.len()],
        };
        labeller.enter();
        while !labeller.levels.is_empty() && labeller.is_within(allowance) {
            let before = labeller.partition.steps;
            labeller.step(control)?;
            control.spend((labeller.partition.steps - before) as usize)?;
        }
        let work = labeller.work();
        Ok(Labelling {
            order: labeller.leaves.map_or(labeller.partition.order, |[_, best]| best.order),
            generators: labeller.generators.iter().map(|images| self.on_options(images)).collect(),
            symmetries: labeller.levels.is_empty().then_some(labeller.symmetries),
            work,
        })
    }
}

impl Labeller<'_> {
    fn work(&self) -> f64 {
        TUNING.labelling_work * self.partition.steps as f64
    }

    fn is_within(&self, allowance: Allowance) -> bool {
        // A level holds at most as many vertices as a generator does.
        let bytes = (self.generators.len() + self.levels.len()) * self.graph.len() * size_of::<u32>();
        self.work() < allowance.work && bytes <= allowance.memory
    }

    /// Tries the next child of the last level, or leaves that level.
    fn step(&mut self, control: &mut Control) -> Result<(), Stopped> {
        let depth = self.levels.len() - 1;
        self.skip_images(depth);
        let (is_like_first, against_best) = self.standing(depth);
        let level = &mut self.levels[depth];
        let Some(vertex) = level.untried.pop() else {
            self.leave(depth);
            return Ok(());
        };
        level.tried.push(vertex);
        self.partition.undo(level.mark);
        level.trace = self.partition.single_out(vertex, control)?;
        if let Some([first, best]) = &self.leaves {
            let against = |leaf: &Leaf| Some(level.trace).cmp(&leaf.path.get(depth).map(|&(_, trace)| trace));
            level.is_like_first = is_like_first && against(first).is_eq();
            level.against_best = against_best.then(against(best));
        }
        if level.is_like_first || (self.wants_form && level.against_best.is_le()) {
            self.enter();
        }
        Ok(())
    }

    /// How the node at a depth stands to the first leaf and the best.
    fn standing(&self, depth: usize) -> (bool, Ordering) {
        self.levels[..depth].last().map_or((true, Ordering::Equal), |it| (it.is_like_first, it.against_best))
    }

    fn enter(&mut self) {
        let untried = self.partition.target();
        if untried.is_empty() {
            return self.reach_leaf();
        }
        self.levels.push(Level {
            mark: self.partition.mark(),
            untried,
            tried: Vec::new(),
            trace: 0,
            is_like_first: true,
            against_best: Ordering::Equal,
        });
    }

    /// On the first path, the symmetries that keep a node are those that keep its first child, times that child's orbit.
    fn leave(&mut self, depth: usize) {
        if let Some([first, _]) = self.leaves.as_ref().filter(|[first, _]| self.shared_depth(first) >= depth)
        {
            let orbit = self.orbits(vec![first.path[depth].0], depth);
            self.symmetries *= orbit.len();
        }
        self.levels.pop();
    }

    fn path(&self) -> impl Iterator<Item = (u32, u64)> {
        self.levels.iter().filter_map(|level| Some((*level.tried.last()?, level.trace)))
    }

    /// The depth at which the path leaves that of a leaf.
    fn shared_depth(&self, leaf: &Leaf) -> usize {
        self.path().zip(&leaf.path).take_while(|(own, theirs)| own.0 == theirs.0).count()
    }

    /// Drops the children that are images of those tried.
    fn skip_images(&mut self, depth: usize) {
        if self.levels[depth].tried.is_empty() || self.generators.is_empty() {
            return;
        }
        let tried = std::mem::take(&mut self.levels[depth].tried);
        let mut tried = self.orbits(tried, depth);
        tried.sort_unstable();
        self.levels[depth].untried.retain(|vertex| tried.binary_search(vertex).is_err());
        self.levels[depth].tried = tried;
    }

    /// The vertices and their images, under the generators that keep the node at a depth.
    fn orbits(&mut self, mut vertices: Vec<u32>, depth: usize) -> Vec<u32> {
        let keeps = |images: &&Vec<u32>| self.path().take(depth).all(|(it, _)| images[it as usize] == it);
        let keepers: Vec<_> = self.generators.iter().filter(keeps).collect();
        vertices.iter().for_each(|&vertex| self.is_reached[vertex as usize] = true);
        let mut next = 0;
        while let Some(&vertex) = vertices.get(next) {
            let images = keepers.iter().map(|images| images[vertex as usize]);
            vertices.extend(images.filter(|&it| !std::mem::replace(&mut self.is_reached[it as usize], true)));
            next += 1;
        }
        vertices.iter().for_each(|&vertex| self.is_reached[vertex as usize] = false);
        self.partition.steps +=
            ((1 + keepers.len()) * vertices.len() + self.generators.len() * depth) as u64 / 2;
        vertices
    }

    fn reach_leaf(&mut self) {
        let leaf = Leaf { path: self.path().collect(), order: self.partition.order.clone() };
        let (is_like_first, mut against_best) = self.standing(self.levels.len());
        let Some([first, best]) = &self.leaves else {
            self.leaves = Some([leaf.clone(), leaf]);
            return;
        };
        let is_like_best = against_best.is_eq() && best.path != first.path;
        for (earlier, _) in [(first, is_like_first), (best, is_like_best)].into_iter().filter(|it| it.1) {
            self.partition.steps += self.graph.size() / 2;
            if let Some(images) = self.graph.automorphism_between(&earlier.order, &leaf.order) {
                // All below the fork is the image of what has been searched.
                self.levels.truncate(self.shared_depth(earlier) + 1);
                return self.generators.push(images);
            }
        }
        if self.wants_form && against_best.is_eq() {
            against_best = self.graph.form(&leaf.order).cmp(&self.graph.form(&best.order));
            self.partition.steps += 2 * self.graph.size();
        }
        if self.wants_form
            && against_best.is_lt()
            && let Some([_, best]) = &mut self.leaves
        {
            *best = leaf;
            self.levels.iter_mut().for_each(|level| level.against_best = Ordering::Equal);
        }
    }
}
