//! The graph whose perfect matchings are a problem's solutions.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::planarity;
use crate::model::{Entry, Matrix};
use crate::run::{Control, Stopped};
use crate::util::Lists;

/// A graph with no loops and no parallel edges. Edge `e` is the two *darts* `2e` and `2e + 1`, one in each direction.
#[derive(Default)]
pub(super) struct Graph {
    pub vertices: usize,
    /// By dart, the vertex that it leaves.
    tails: Vec<u32>,
    /// By edge, the number of ways to take it.
    pub weights: Vec<u32>,
    /// By option, the edge of which it is one way, unless no solution can have it.
    pub edges_of_options: Vec<Option<u32>>,
}

impl Graph {
    /// `None` if an item may be covered twice or an option has three, or if the items that can do without a partner lie on no one face.
    pub fn of(matrix: &Matrix, control: &mut Control) -> Result<Option<Self>, Stopped> {
        if matrix.has_colours() || matrix.kinds().iter().any(|kind| kind.bounds().1 != 1) {
            return Ok(None);
        }
        let ends = |a: &Entry, b: &Entry| (a.item().min(b.item()), a.item().max(b.item()));
        let mut pairs = IndexMap::<_, u32, FxBuildHasher>::default();
        let mut ways_alone: Vec<_> = matrix.kinds().iter().map(|kind| 1 - kind.bounds().0).collect();
        for (_, entries) in matrix.usable_options() {
            control.handle(entries.len())?;
            match *entries {
                [only] => ways_alone[only.item().index()] += 1,
                [a, b] => *pairs.entry(ends(&a, &b)).or_default() += 1,
                _ => return Ok(None),
            }
        }
        let mut graph = Self { vertices: matrix.item_count(), ..Self::default() };
        pairs.iter().for_each(|(&(a, b), &weight)| graph.add_edge(a.0, b.0, weight));
        let Some(loners) = graph.around_a_face(&ways_alone, control)? else { return Ok(None) };
        let lone_edges = graph.add_partners(&loners, &ways_alone);
        graph.edges_of_options = vec![None; matrix.option_count()];
        for (option, entries) in matrix.usable_options() {
            graph.edges_of_options[option.index()] = match entries {
                [a, b] => pairs.get_index_of(&ends(a, b)).map(|edge| edge as u32),
                _ => Some(lone_edges[entries[0].item().index()]),
            };
        }
        Ok(Some(graph))
    }

    fn add_vertex(&mut self) -> u32 {
        self.vertices += 1;
        self.vertices as u32 - 1
    }

    fn add_edge(&mut self, a: u32, b: u32, weight: u32) {
        self.tails.extend([a, b]);
        self.weights.push(weight);
    }

    /// The vertices that can stay alone, in their order around a face that has them all. A hub that is joined to each shows that.
    fn around_a_face(&self, ways_alone: &[u32], control: &mut Control) -> Result<Option<Vec<u32>>, Stopped> {
        let loners: Vec<_> = (0..).zip(ways_alone).filter(|(_, ways)| **ways > 0).map(|(at, _)| at).collect();
        if loners.is_empty() {
            return Ok(Some(loners));
        }
        let mut wheel = Self {
            tails: self.tails.clone(),
            weights: self.weights.clone(),
            edges_of_options: Vec::new(),
            ..*self
        };
        let hub = wheel.add_vertex();
        loners.iter().for_each(|&loner| wheel.add_edge(hub, loner, 1));
        let rotation = planarity::embed(&wheel, control)?;
        Ok(rotation.map(|rotation| rotation[hub as usize].iter().map(|&dart| wheel.head(dart)).collect()))
    }

    /// Adds a chain of triangles, with a corner beside each loner. A triangle is matched in one way if one or three of its corners
    /// are matched outside it, and otherwise in none. So the chain takes every set of loners of one parity in exactly one way.
    /// Returns each loner's edge to its corner, by vertex.
    fn add_partners(&mut self, loners: &[u32], ways_alone: &[u32]) -> Vec<u32> {
        let mut lone_edges = vec![0; ways_alone.len()];
        let mut last_corner = None;
        for &loner in loners {
            let [left, middle, right] = [(); 3].map(|()| self.add_vertex());
            for (a, b) in [(left, middle), (middle, right), (right, left)] {
                self.add_edge(a, b, 1);
            }
            lone_edges[loner as usize] = self.weights.len() as u32;
            self.add_edge(loner, middle, ways_alone[loner as usize]);
            if let Some(corner) = last_corner.replace(right) {
                self.add_edge(corner, left, 1);
            }
        }
        // The parity that matters is the one that leaves an even number of the other vertices.
        if let Some(corner) = last_corner.filter(|_| self.vertices % 2 == 1) {
            let pendant = self.add_vertex();
            self.add_edge(corner, pendant, 1);
        }
        lone_edges
    }

    pub fn darts(&self) -> std::ops::Range<u32> {
        0..self.tails.len() as u32
    }

    pub fn tail(&self, dart: u32) -> u32 {
        self.tails[dart as usize]
    }

    pub fn head(&self, dart: u32) -> u32 {
        self.tail(dart ^ 1)
    }

    /// Some darts by the vertices that they leave, in their order.
    pub fn by_tail(&self, darts: impl Iterator<Item = u32> + Clone) -> Lists<u32> {
        Lists::grouped(self.vertices, darts.map(|dart| (self.tail(dart) as usize, dart)))
    }

    /// The number of matchings has at most so many bits. Its square is a determinant, which Hadamard's inequality bounds.
    pub fn bits_of_matchings(&self) -> u64 {
        let mut squares = vec![0.0; self.vertices];
        for dart in self.darts() {
            let weight = f64::from(self.weights[dart as usize / 2]);
            squares[self.tail(dart) as usize] += weight * weight;
        }
        let bits: f64 = squares.iter().map(|&square| libm::log2(f64::max(square, 1.0)) / 4.0).sum();
        // Rounding takes far less than the bit to spare.
        bits as u64 + 2
    }
}
