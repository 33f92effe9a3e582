//! A cover for a group of any size, by orbital branching (Ostrowski, Linderoth, Rossi and Smriglio).
//!
//! A node is a subtree, with the symmetries that fix each option taken. It lists some orbits of live options. A solution
//! that meets orbit `k` and none before it has an image that holds that orbit's root. So child `k` takes the root and
//! bars the earlier orbits, and a last child bars them all. A node whose symmetries move no live option is a leaf.
//!
//! Nodes are opened when they are first needed, and kept, since the images of any solution may lead to them.

use std::ops::ControlFlow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Viewer;
use crate::engines::walk::Walker;
use crate::model::{Matrix, OptionId, Subtree};
use crate::run::{Control, Halt, Stopped};
use crate::symmetry::Group;
use crate::symmetry::chain::{Generated, Orbit};
use crate::symmetry::orbits::OptionOrbits;

pub(super) struct OrbitTree {
    walker: Walker,
    nodes: Vec<Node>,
    /// The bytes that more nodes may take.
    room: usize,
}

struct Node {
    /// Its parent, and which child of that it is.
    origin: Option<(usize, usize)>,
    /// Its parent's symmetries, until it is opened.
    unopened: Option<Arc<Generated>>,
    /// A leaf has none. Other nodes have one child more than this.
    orbits: Vec<Orbit>,
    first_child: usize,
}

/// An image of a solution at a node, and the options of it that are yet to be brought to the root of their orbit.
struct Fork {
    node: usize,
    image: Vec<u32>,
    orbit: usize,
    untried: Vec<u32>,
    /// How many images had been shown before.
    shown: usize,
}

impl OrbitTree {
    pub(super) const ROOT: usize = 0;

    pub(super) fn new(
        matrix: &Matrix,
        group: &Group,
        memory: usize,
        control: &mut Control,
    ) -> Result<Self, Halt> {
        let unopened = Some(group.on_points(control)?.into());
        let root = Node { origin: None, unopened, orbits: Vec::new(), first_child: 0 };
        Ok(Self { walker: Walker::on_links(matrix, control)?, nodes: vec![root], room: memory })
    }

    /// The next leaf below the waiting nodes, of which the last is first. A stop loses none.
    pub(super) fn next_leaf(
        &mut self,
        waiting: &mut Vec<usize>,
        control: &mut Control,
    ) -> Result<Option<Subtree>, Halt> {
        while let Some(&at) = waiting.last() {
            let Node { orbits, first_child, .. } = self.open(at, control)?;
            waiting.pop();
            if orbits.is_empty() {
                return Ok(Some(self.subtree(at)));
            }
            waiting.extend((*first_child..=first_child + orbits.len()).rev());
        }
        Ok(None)
    }

    fn subtree(&self, mut at: usize) -> Subtree {
        let mut subtree = Subtree::default();
        while let Some((parent, child)) = self.nodes[at].origin {
            let orbits = &self.nodes[parent].orbits;
            subtree.taken.extend(orbits.get(child).map(|orbit| OptionId(orbit.root())));
            subtree.barred.extend(orbits[..child].iter().flat_map(Orbit::points).map(OptionId));
            at = parent;
        }
        subtree
    }

    fn open(&mut self, at: usize, control: &mut Control) -> Result<&Node, Halt> {
        let Some(mut group) = self.nodes[at].unopened.clone() else { return Ok(&self.nodes[at]) };
        if let Some(taken) =
            self.nodes[at].origin.and_then(|(parent, child)| self.nodes[parent].orbits.get(child))
        {
            group = group.stabiliser(taken, control)?.into();
        }
        if group.images().next().is_some() {
            let orbits = self.choose_orbits(at, &group, control)?;
            let children = if orbits.is_empty() { 0 } else { orbits.len() + 1 };
            let kept = if orbits.is_empty() { 0 } else { group.bytes() };
            let bytes =
                kept + orbits.iter().map(Orbit::bytes).sum::<usize>() + 2 * children * size_of::<Node>();
            self.room = self.room.checked_sub(bytes).ok_or(Stopped::SymmetryMemory)?;
            self.nodes[at].orbits = orbits;
            self.nodes[at].first_child = self.nodes.len();
            self.nodes.extend((0..children).map(|child| Node {
                origin: Some((at, child)),
                unopened: Some(group.clone()),
                orbits: Vec::new(),
                first_child: 0,
            }));
        }
        self.nodes[at].unopened = None;
        Ok(&self.nodes[at])
    }

    /// The orbits that meet one item, if they are longer than 1. A solution has an image for each of its options in its
    /// first orbit, so the best item has orbits that reach least beyond it, and the shortest orbit goes first.
    fn choose_orbits(
        &mut self,
        at: usize,
        group: &Generated,
        control: &mut Control,
    ) -> Result<Vec<Orbit>, Halt> {
        let live = self.walker.residual(&self.subtree(at))?;
        if live.matrix.unreachable_items().next().is_some() {
            return Ok(Vec::new());
        }
        let local =
            |option| live.options.binary_search(&OptionId(option)).expect("symmetries keep the live options");
        let generators = group.images().map(|images| live.options.iter().map(|it| local(images[it.index()])));
        let mut orbits = OptionOrbits::new(live.options.len(), generators);
        let mut best = None;
        for (kind, column) in live.matrix.kinds().iter().zip(live.matrix.columns(control)?.iter()) {
            let mut met = orbits.meeting(column);
            let reach: usize = met.iter().map(|it| it.length).sum();
            met.retain(|it| it.length > 1);
            let rank = (kind.bounds().0 == 0, (16 * reach) / column.len().max(1), column.len(), met.len());
            if kind.is_primary() && !met.is_empty() && best.as_ref().is_none_or(|(least, _)| rank < *least) {
                best = Some((rank, met));
            }
        }
        let mut met = best.map(|(_, met)| met).unwrap_or_default();
        met.sort_by_key(|it| it.length);
        Ok(met.iter().map(|it| group.orbit(live.options[it.first.index()].0)).collect())
    }

    /// Shows each image of a solution that lies in a leaf, once.
    ///
    /// An image that comes up again shows that the solution has a symmetry. That maps the branch by which it first came to the
    /// present one, so the rest of this branch has nothing new.
    pub(super) fn show_images(
        &mut self,
        solution: &[OptionId],
        viewer: Viewer,
        control: &mut Control,
    ) -> Result<ControlFlow<()>, Halt> {
        let mut forks = Vec::<Fork>::new();
        let mut shown = FxHashMap::default();
        let mut at = Self::ROOT;
        let mut image = Vec::from_iter(solution.iter().map(|option| option.0));
        loop {
            control.handle(image.len())?;
            let node = self.open(at, control)?;
            let met = node.orbits.iter().position(|orbit| image.iter().any(|&option| orbit.contains(option)));
            if let Some(orbit) = met {
                let untried = image.iter().copied().filter(|&it| node.orbits[orbit].contains(it)).collect();
                forks.push(Fork { node: at, image, orbit, untried, shown: shown.len() });
            } else if !node.orbits.is_empty() {
                at = node.first_child + node.orbits.len();
                continue;
            } else {
                image.sort_unstable();
                if let Some(&earlier) = shown.get(&image) {
                    forks.truncate(forks.partition_point(|fork| fork.shown <= earlier));
                } else if viewer(image.iter().copied().map(OptionId).collect()).is_break() {
                    return Ok(ControlFlow::Break(()));
                } else {
                    shown.insert(image, shown.len());
                }
            }
            while forks.pop_if(|fork| fork.untried.is_empty()).is_some() {}
            let Some(fork) = forks.last_mut() else { return Ok(ControlFlow::Continue(())) };
            let node = &self.nodes[fork.node];
            let option = fork.untried.pop().expect("spent forks have gone");
            at = node.first_child + fork.orbit;
            image = fork.image.clone();
            node.orbits[fork.orbit].bring_back(option, &mut image);
        }
    }
}
