//! A drawing of a graph in the plane, by the left-right test of de Fraysseix and Rosenstiehl as Brandes describes it
//! ("The Left-Right Planarity Test", 2009).
//!
//! A depth-first search makes each edge a dart of its tree, or a *back* dart to an ancestor. The graph is planar if the back darts can
//! be put left and right of the tree so that none cross. The test finds which of them must share a side, and which must not.

use std::cmp::Reverse;

use super::graph::Graph;
use crate::run::{Control, Stopped};
use crate::util::Lists;

/// For each vertex, the darts that leave it in clockwise order. `None` if the graph is not planar.
pub(super) fn embed(graph: &Graph, control: &mut Control) -> Result<Option<Lists<u32>>, Stopped> {
    // Euler's formula allows no more.
    if graph.weights.len() > 3 * graph.vertices {
        return Ok(None);
    }
    let first_tour = tour(graph, graph.darts());
    let tree = DfsTree::new(graph, &first_tour);
    control.handle(first_tour.len())?;

    let mut darts: Vec<_> = first_tour.iter().filter_map(Step::entered).collect();
    darts.sort_by_key(|&dart| tree.nesting[dart as usize]);
    let mut test = LeftRightTest::new(graph, &tree);
    for step in tour(graph, darts.iter().copied()) {
        control.handle(1)?;
        if test.take(step).is_none() {
            return Ok(None);
        }
    }
    let is_left = test.sides();
    darts.sort_by_key(|&dart| tree.nesting[dart as usize] * if is_left[dart as usize] { -1 } else { 1 });
    Ok(Some(rotation(graph, &tree, &darts, &is_left)))
}

#[derive(Clone, Copy)]
enum Step {
    Enter(u32),
    /// All that lies beyond the dart has been seen.
    Leave(u32),
}

impl Step {
    fn entered(&self) -> Option<u32> {
        if let Self::Enter(dart) = *self { Some(dart) } else { None }
    }
}

/// A depth-first search that tries these darts in this order, and each edge once.
fn tour(graph: &Graph, darts: impl Iterator<Item = u32> + Clone) -> Vec<Step> {
    let leaving = graph.by_tail(darts);
    let mut is_reached = vec![false; graph.vertices];
    let mut is_taken = vec![false; graph.weights.len()];
    let mut steps = Vec::new();
    for root in 0..graph.vertices {
        if std::mem::replace(&mut is_reached[root], true) {
            continue;
        }
        let mut path = vec![(None, leaving[root].iter())];
        while let Some((entry, untried)) = path.last_mut() {
            let Some(&dart) = untried.find(|&&dart| !is_taken[dart as usize / 2]) else {
                steps.extend(entry.map(Step::Leave));
                path.pop();
                continue;
            };
            is_taken[dart as usize / 2] = true;
            steps.push(Step::Enter(dart));
            let head = graph.head(dart) as usize;
            match std::mem::replace(&mut is_reached[head], true) {
                true => steps.push(Step::Leave(dart)),
                false => path.push((Some(dart), leaving[head].iter())),
            }
        }
    }
    steps
}

struct DfsTree {
    /// By vertex, its distance from its root and the dart that reaches it.
    heights: Vec<u32>,
    parents: Vec<Option<u32>>,
    /// By dart, the least height to which it or a back dart beyond it returns.
    lowpoints: Vec<u32>,
    /// Of two darts from one vertex, the one with the larger number must be drawn inside the other.
    nesting: Vec<i64>,
}

impl DfsTree {
    fn new(graph: &Graph, tour: &[Step]) -> Self {
        let mut heights = vec![0; graph.vertices];
        let mut parents = vec![None; graph.vertices];
        let mut is_reached = vec![false; graph.vertices];
        // By dart, the two least heights to which it returns, or else that of its tail.
        let mut lowest = vec![[0; 2]; graph.darts().len()];
        let mut nesting = vec![0; graph.darts().len()];
        for &step in tour {
            let (Step::Enter(dart) | Step::Leave(dart)) = step;
            let (tail, head) = (graph.tail(dart) as usize, graph.head(dart) as usize);
            let height = heights[tail];
            is_reached[tail] = true;
            match step {
                Step::Enter(_) if is_reached[head] => lowest[dart as usize] = [heights[head], height],
                Step::Enter(_) => {
                    lowest[dart as usize] = [height; 2];
                    heights[head] = height + 1;
                    parents[head] = Some(dart);
                    is_reached[head] = true;
                }
                Step::Leave(_) => {
                    let [first, second] = lowest[dart as usize];
                    nesting[dart as usize] = 2 * i64::from(first) + i64::from(second < height);
                    if let Some(parent) = parents[tail] {
                        let [old_first, old_second] = lowest[parent as usize];
                        let next = if first == old_first { second } else { first.max(old_first) };
                        lowest[parent as usize] = [first.min(old_first), next.min(second).min(old_second)];
                    }
                }
            }
        }
        Self { heights, parents, lowpoints: lowest.iter().map(|pair| pair[0]).collect(), nesting }
    }

    fn has(&self, graph: &Graph, dart: u32) -> bool {
        self.parents[graph.head(dart) as usize] == Some(dart)
    }

    fn lowpoint(&self, dart: u32) -> u32 {
        self.lowpoints[dart as usize]
    }
}

/// Back darts that share a side. Each follows the next lower one.
#[derive(Clone, Copy)]
struct Interval {
    low: u32,
    high: u32,
}

/// Two intervals that lie on different sides, the left one first. At least one is there.
type ConflictPair = [Option<Interval>; 2];

struct LeftRightTest<'a> {
    graph: &'a Graph,
    tree: &'a DfsTree,
    /// The back darts that return below the vertex in hand.
    conflicts: Vec<ConflictPair>,
    /// By dart: how many conflicts there were when it was entered, and the back dart that returns to its lowpoint.
    bottoms: Vec<usize>,
    lowest_back: Vec<Option<u32>>,
    /// By dart: another one whose side decides its own, and whether it takes the opposite side.
    follows: Vec<Option<u32>>,
    is_opposite: Vec<bool>,
}

impl<'a> LeftRightTest<'a> {
    fn new(graph: &'a Graph, tree: &'a DfsTree) -> Self {
        let darts = graph.darts().len();
        Self {
            graph,
            tree,
            conflicts: Vec::new(),
            bottoms: vec![0; darts],
            lowest_back: vec![None; darts],
            follows: vec![None; darts],
            is_opposite: vec![false; darts],
        }
    }

    /// `None` if two darts must cross.
    fn take(&mut self, step: Step) -> Option<()> {
        match step {
            Step::Enter(dart) => {
                self.bottoms[dart as usize] = self.conflicts.len();
                if !self.tree.has(self.graph, dart) {
                    self.lowest_back[dart as usize] = Some(dart);
                    self.conflicts.push([None, Some(Interval { low: dart, high: dart })]);
                }
            }
            Step::Leave(dart) => {
                let tail = self.graph.tail(dart);
                if self.tree.has(self.graph, dart) {
                    self.drop_returns_to(tail);
                }
                if self.tree.lowpoint(dart) >= self.tree.heights[tail as usize] {
                    return Some(());
                }
                if self.tree.has(self.graph, dart) {
                    let highest = self.conflicts.last()?.iter().rev().flatten().map(|it| it.high);
                    self.follows[dart as usize] = highest.min_by_key(|&it| Reverse(self.tree.lowpoint(it)));
                }
                let parent = self.tree.parents[tail as usize]?;
                match self.lowest_back[parent as usize] {
                    None => self.lowest_back[parent as usize] = self.lowest_back[dart as usize],
                    Some(_) => self.constrain(dart, parent)?,
                }
            }
        }
        Some(())
    }

    /// Puts a dart's returns on one side, and on the other those of its elder siblings that return higher.
    fn constrain(&mut self, dart: u32, parent: u32) -> Option<()> {
        let tree = self.tree;
        let mut left = None;
        let mut right = None;
        while self.conflicts.len() > self.bottoms[dart as usize] {
            let ([Some(own), None] | [None, Some(own)]) = self.conflicts.pop()? else { return None };
            match tree.lowpoint(own.low) > tree.lowpoint(parent) {
                true => self.append(&mut right, Some(own)),
                false => self.follows[own.low as usize] = self.lowest_back[parent as usize],
            }
        }
        let is_higher =
            |side: &Option<Interval>| side.is_some_and(|it| tree.lowpoint(it.high) > tree.lowpoint(dart));
        while let Some(mut elder) = self.conflicts.pop_if(|top| top.iter().any(is_higher)) {
            if is_higher(&elder[1]) {
                elder.reverse();
            }
            if is_higher(&elder[1]) {
                return None;
            }
            self.append(&mut left, elder[0]);
            self.append(&mut right, elder[1]);
        }
        if left.is_some() || right.is_some() {
            self.conflicts.push([left, right]);
        }
        Some(())
    }

    fn append(&mut self, side: &mut Option<Interval>, lower: Option<Interval>) {
        match (side.as_mut(), lower) {
            (Some(upper), Some(lower)) => {
                self.follows[upper.low as usize] = Some(lower.high);
                upper.low = lower.low;
            }
            _ => *side = side.or(lower),
        }
    }

    /// Takes the back darts that end at a vertex out of the conflicts, and settles the side of each interval that this empties.
    fn drop_returns_to(&mut self, vertex: u32) {
        let tree = self.tree;
        let is_spent = |it: &Interval| tree.lowpoint(it.low) == tree.heights[vertex as usize];
        while let Some([left, _]) = self.conflicts.pop_if(|top| top.iter().flatten().all(is_spent)) {
            left.iter().for_each(|left| self.is_opposite[left.low as usize] = true);
        }
        let Some(top) = self.conflicts.last_mut() else { return };
        for side in 0..2 {
            let Some(Interval { low, high }) = top[side] else { continue };
            let mut downwards = std::iter::successors(Some(high), |&dart| self.follows[dart as usize]);
            let high = downwards.find(|&dart| self.graph.head(dart) != vertex);
            top[side] = high.map(|high| Interval { low, high });
            if high.is_none() {
                self.follows[low as usize] = top[1 - side].map(|other| other.low);
                self.is_opposite[low as usize] = true;
            }
        }
    }

    /// By dart, whether it lies on the left.
    fn sides(mut self) -> Vec<bool> {
        let mut chain = Vec::new();
        for mut dart in self.graph.darts() {
            while let Some(leader) = self.follows[dart as usize].take() {
                chain.push((dart, leader));
                dart = leader;
            }
            for (follower, leader) in chain.drain(..).rev() {
                self.is_opposite[follower as usize] ^= self.is_opposite[leader as usize];
            }
        }
        self.is_opposite
    }
}

/// Around a vertex come the edge from its parent and then its own darts, in their order. A back dart ends beside the dart of the tree
/// from beyond which it returns, and left of those that came before it on its side.
fn rotation(graph: &Graph, tree: &DfsTree, darts: &[u32], is_left: &[bool]) -> Lists<u32> {
    let mut places = vec![(0, 0, Reverse(0)); graph.darts().len()];
    // By vertex, when the tour last left it.
    let mut departures = vec![0; graph.vertices];
    for (time, dart) in (1_usize..).zip(tour(graph, darts.iter().copied()).iter().filter_map(Step::entered)) {
        departures[graph.tail(dart) as usize] = time;
        places[dart as usize] = (time, 0, Reverse(0));
        if !tree.has(graph, dart) {
            let side = if is_left[dart as usize] { -1 } else { 1 };
            places[dart as usize ^ 1] = (departures[graph.head(dart) as usize], side, Reverse(time));
        }
    }
    let mut all: Vec<_> = graph.darts().collect();
    all.sort_unstable_by_key(|&dart| places[dart as usize]);
    graph.by_tail(all.iter().copied())
}
