//! One solution of a problem whose options have at most two items, by augmenting paths (after Edmonds).
//!
//! The items are the vertices of a graph, and a solution is a matching that covers the *needed* ones. Each *phase* grows a forest of
//! alternating paths from all needed vertices that are unmatched. A tree stops once it has a path that ends
//!
//! - at an unmatched vertex, or at an even vertex of another tree, or
//! - at an even vertex that is not needed, which gives up its mate.
//!
//! An odd cycle, or *blossom*, shrinks to its base, and all its vertices become even. If a phase finds no path, its odd vertices are
//! too few for the blossoms that depend on them, and there is no solution.

use crate::model::{Matrix, OptionId};
use crate::run::{Control, Stopped, TUNING};
use crate::util::Lists;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Vertex {
    mate: u32,
    /// The root of its tree in this phase, if it is in one. The other fields mean nothing until it is.
    root: u32,
    /// The next on the way to the root, for a path that comes to it from its mate.
    parent: u32,
    /// A vertex that is nearer to the base of its blossom, or itself.
    base: u32,
    is_even: bool,
    is_needed: bool,
}

pub(crate) struct Matching {
    neighbours: Lists<u32>,
    vertices: Vec<Vertex>,
    /// The needed vertices that were unmatched when the phase began.
    roots: Vec<u32>,
    /// The even vertices in the order in which they became so.
    queue: Vec<u32>,
    /// By vertex, the last search for a common ancestor that passed it.
    visits: Vec<u64>,
    searches: u64,
    steps: u64,
}

impl Matching {
    pub fn applies(matrix: &Matrix) -> bool {
        matrix.entry_count() <= 2 * matrix.option_count()
            && matrix.kinds().iter().all(|kind| kind.bounds().1 <= 1)
            && matrix.options().all(|(_, entries)| entries.len() <= 2)
            && !matrix.has_colours()
    }

    pub fn new(matrix: &Matrix, control: &mut Control) -> Result<Self, Stopped> {
        let vertex = |is_needed| Vertex {
            mate: NONE,
            root: NONE,
            parent: NONE,
            base: NONE,
            is_even: false,
            is_needed,
        };
        let mut vertices: Vec<_> = matrix.kinds().iter().map(|kind| vertex(kind.bounds().0 > 0)).collect();
        let mut arcs = Vec::with_capacity(matrix.entry_count());
        for (_, entries) in matrix.usable_options() {
            control.handle(entries.len())?;
            match entries {
                [a, b] => arcs.extend([(a.item().0, b.item().0), (b.item().0, a.item().0)]),
                // An option of its own covers it if no edge does.
                _ => vertices[entries[0].item().index()].is_needed = false,
            }
        }
        let neighbours = Lists::grouped(vertices.len(), arcs.iter().map(|&(from, to)| (from as usize, to)));
        let roots = (0..).zip(&vertices).filter(|(_, it)| it.is_needed).map(|(vertex, _)| vertex).collect();
        let visits = vec![0; vertices.len()];
        Ok(Self { neighbours, vertices, roots, queue: Vec::new(), visits, searches: 0, steps: 0 })
    }

    /// The cost so far.
    pub fn work(&self) -> u64 {
        TUNING.matching_step_work * self.steps
    }

    /// Runs a phase, and says whether there is a solution if that is then known.
    pub fn phase(&mut self, control: &mut Control) -> Result<Option<bool>, Stopped> {
        self.roots.retain(|&root| self.vertices[root as usize].mate == NONE);
        if self.roots.is_empty() {
            return Ok(Some(true));
        }
        self.vertices.iter_mut().for_each(|vertex| vertex.root = NONE);
        self.steps += 1 + self.vertices.len() as u64 / 8;
        self.queue.clear();
        for at in 0..self.roots.len() {
            self.join(self.roots[at], self.roots[at], true);
        }
        let mut next = 0;
        while let Some(&even) = self.queue.get(next) {
            next += 1;
            let degree = self.neighbours[even as usize].len();
            control.handle(degree)?;
            if self.is_growing(even) {
                self.steps += 1 + degree as u64;
                self.scan(even);
            }
        }
        Ok(self.roots.iter().all(|&root| self.at(root).mate == NONE).then_some(false))
    }

    fn at(&self, vertex: u32) -> &Vertex {
        &self.vertices[vertex as usize]
    }

    fn at_mut(&mut self, vertex: u32) -> &mut Vertex {
        &mut self.vertices[vertex as usize]
    }

    /// Whether the tree of a vertex has yet to find a path.
    fn is_growing(&self, vertex: u32) -> bool {
        self.at(self.at(vertex).root).mate == NONE
    }

    fn join(&mut self, vertex: u32, root: u32, is_even: bool) {
        *self.at_mut(vertex) = Vertex { root, base: vertex, is_even, ..*self.at(vertex) };
        if is_even {
            self.queue.push(vertex);
        }
    }

    fn scan(&mut self, even: u32) {
        let Vertex { root, is_needed, .. } = *self.at(even);
        if !is_needed {
            return self.rematch(even, NONE);
        }
        for arc in self.neighbours.range(even as usize) {
            let other = self.neighbours.values[arc];
            match *self.at(other) {
                Vertex { root: NONE, mate: NONE, .. } => {
                    self.join(other, root, false);
                    self.at_mut(other).mate = even;
                    return self.rematch(even, other);
                }
                Vertex { root: NONE, mate, .. } => {
                    self.at_mut(other).parent = even;
                    self.join(other, root, false);
                    self.join(mate, root, true);
                }
                Vertex { is_even: false, .. } => {}
                Vertex { root: other_root, .. } if other_root == root => self.shrink(even, other),
                _ if self.is_growing(other) => {
                    self.rematch(even, other);
                    return self.rematch(other, even);
                }
                _ => {}
            }
        }
    }

    /// Gives an even vertex another mate, and swaps the edges on its path to the root.
    fn rematch(&mut self, even: u32, mate: u32) {
        let mut odd = std::mem::replace(&mut self.at_mut(even).mate, mate);
        while odd != NONE {
            let parent = self.at(odd).parent;
            self.at_mut(odd).mate = parent;
            odd = std::mem::replace(&mut self.at_mut(parent).mate, odd);
            self.steps += 1;
        }
    }

    fn base_of(&mut self, mut vertex: u32) -> u32 {
        while self.at(vertex).base != vertex {
            let grandparent = self.at(self.at(vertex).base).base;
            self.at_mut(vertex).base = grandparent;
            vertex = grandparent;
        }
        vertex
    }

    /// Shrinks the blossom that an edge between two even vertices of one tree closes.
    fn shrink(&mut self, a: u32, b: u32) {
        let base = self.common_base(a, b);
        for (mut vertex, mut across) in [(a, b), (b, a)] {
            let mut members = Vec::new();
            while self.base_of(vertex) != base {
                self.at_mut(vertex).parent = across;
                across = self.at(vertex).mate;
                members.extend([vertex, across]);
                vertex = self.at(across).parent;
            }
            self.steps += members.len() as u64;
            for member in members {
                let own_base = self.base_of(member);
                self.at_mut(own_base).base = base;
                if !std::mem::replace(&mut self.at_mut(member).is_even, true) {
                    self.queue.push(member);
                }
            }
        }
    }

    /// The base of the first blossom on both paths to the root. They are walked in step, so the cost is that of the cycle.
    fn common_base(&mut self, mut a: u32, mut b: u32) -> u32 {
        self.searches += 1;
        loop {
            if a != NONE {
                let base = self.base_of(a);
                if std::mem::replace(&mut self.visits[base as usize], self.searches) == self.searches {
                    return base;
                }
                let mate = self.at(base).mate;
                a = if mate == NONE { NONE } else { self.at(mate).parent };
            }
            std::mem::swap(&mut a, &mut b);
        }
    }

    /// The options of the matching, ascending, once it is a solution.
    pub fn solution(&self, matrix: &Matrix) -> Vec<OptionId> {
        let mut is_covered = vec![false; self.vertices.len()];
        let mut solution = Vec::new();
        for (option, entries) in matrix.usable_options() {
            let first = entries[0].item();
            let mate = entries.get(1).map_or(NONE, |entry| entry.item().0);
            if self.at(first.0).mate == mate && !is_covered[first.index()] {
                entries.iter().for_each(|entry| is_covered[entry.item().index()] = true);
                solution.push(option);
            }
        }
        solution
    }
}
