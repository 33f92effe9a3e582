//! One solution of each class under a group. None of this is part of the stable API.
//!
//! Only a *cover* is searched: some subtrees in which every class has a member. A class may have several there. When
//! it is first met, the others are marked, to be passed over. Once the marks have filled their memory, a class is
//! instead given when its least member in the cover is met.

mod tree;

use std::ops::ControlFlow;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::engines::lister::Lister;
use crate::model::{Matrix, OptionId, Subtree};
use crate::run::{Control, Halt, Setup, TUNING};
use crate::symmetry::{Group, Pivots};
use tree::OrbitTree;

/// What a mark takes besides its options.
const MARK_BYTES: usize = 56;

/// Where reflections keep only some solutions: the problem that has just those, and its group.
#[derive(Clone, Debug)]
pub struct Mirrored {
    /// It differs from the whole problem only in its bounds.
    pub matrix: Arc<Matrix>,
    /// Half of it is the whole problem's group.
    pub group: Arc<Group>,
}

impl Mirrored {
    /// Whether the reflections keep this solution of the whole problem.
    pub fn has(&self, solution: &[OptionId]) -> bool {
        let mut weights = vec![0_u64; self.matrix.item_count()];
        for entry in solution.iter().flat_map(|&option| self.matrix.option(option)) {
            weights[entry.item().index()] += u64::from(entry.weight());
        }
        self.matrix.kinds().iter().zip(weights).all(|(kind, weight)| {
            let (lower, upper) = kind.bounds();
            !kind.is_primary() || (weight >= lower.into() && (upper == u32::MAX || weight <= upper.into()))
        })
    }
}

enum Cover {
    /// That of a group that is listed, and how many of its subtrees have been begun.
    Families {
        group: Arc<Group>,
        subtrees: Vec<Subtree>,
        begun: usize,
    },
    Tree(Box<OrbitTree>),
}

/// Is shown the members of a class, perhaps more than once, until it breaks off.
type Viewer<'a> = &'a mut dyn FnMut(Vec<OptionId>) -> ControlFlow<()>;

/// A search for one solution of each class. After an error it cannot go on.
pub struct Classes {
    lister: Lister,
    cover: Cover,
    mirrored: Option<Mirrored>,
    is_in_subtree: bool,
    marks: FxHashSet<Vec<OptionId>>,
    /// The bytes that more marks may take. `None` once a class has been left unmarked.
    room: Option<usize>,
}

impl Classes {
    /// The order depends on nothing but the arguments.
    pub fn new(
        matrix: &Matrix,
        group: &Arc<Group>,
        mirrored: Option<Mirrored>,
        setup: &Setup,
        control: &mut Control,
    ) -> Result<Self, Halt> {
        let (cover, room) = if group.elements().is_some() {
            let pivots = Pivots::new(matrix, group, control)?;
            let families = pivots.families(pivots.best_first().first().copied());
            let subtrees = families.into_iter().map(|family| family.subtree).collect();
            (Cover::Families { group: group.clone(), subtrees, begun: 0 }, TUNING.few_marks.min(setup.memory))
        } else {
            (Cover::Tree(OrbitTree::new(matrix, group, control)?.into()), setup.memory)
        };
        let (lister, marks) = (Lister::new(matrix, setup, control)?, FxHashSet::default());
        Ok(Self { lister, cover, mirrored, is_in_subtree: false, marks, room: Some(room) })
    }

    /// A solution of the next class, with its options ascending.
    pub fn next(&mut self, control: &mut Control) -> Result<Option<Vec<OptionId>>, Halt> {
        loop {
            if !self.is_in_subtree {
                let Some(subtree) = self.cover.next_subtree(control)? else { return Ok(None) };
                self.lister.start(&subtree)?;
            }
            let solution = self.lister.next(control)?.map(<[OptionId]>::to_vec);
            self.is_in_subtree = solution.is_some();
            if let Some(solution) = solution
                && self.is_new(&solution, control)?
            {
                return Ok(Some(solution));
            }
        }
    }

    /// How many classes are left.
    pub fn count(mut self, control: &mut Control) -> Result<u64, Halt> {
        let mut count = 0;
        while self.next(control)?.is_some() {
            count += 1;
        }
        Ok(count)
    }

    fn is_new(&mut self, solution: &[OptionId], control: &mut Control) -> Result<bool, Halt> {
        let bytes = size_of_val(solution) + MARK_BYTES;
        // No solution is met twice, so its mark can go.
        if self.marks.remove(solution) {
            self.room = self.room.map(|room| room + bytes);
            return Ok(false);
        }
        if let Some(room) = self.room.take() {
            let mut others = FxHashSet::default();
            let mut keep = |member: Vec<OptionId>| {
                others.extend(Some(member).filter(|member| member != solution));
                if others.len() * bytes > room { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            if self.show_members(solution, &mut keep, control)?.is_continue() {
                self.room = Some(room - others.len() * bytes);
                self.marks.extend(others);
                return Ok(true);
            }
        }
        let mut compare = |member: Vec<OptionId>| {
            if member[..] < *solution { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        Ok(self.show_members(solution, &mut compare, control)?.is_continue())
    }

    /// Shows the members of a solution's class that lie in the cover.
    fn show_members(
        &mut self,
        solution: &[OptionId],
        viewer: Viewer,
        control: &mut Control,
    ) -> Result<ControlFlow<()>, Halt> {
        let mirror =
            self.mirrored.as_ref().filter(|it| it.has(solution)).and_then(|it| it.group.reflection());
        match (self.cover.show_images(solution, viewer, control)?, mirror) {
            (ControlFlow::Continue(()), Some(mirror)) => {
                self.cover.show_images(&mirror.image_of(solution), viewer, control)
            }
            (flow, _) => Ok(flow),
        }
    }
}

impl Cover {
    fn next_subtree(&mut self, control: &mut Control) -> Result<Option<Subtree>, Halt> {
        match self {
            Self::Families { subtrees, begun, .. } => {
                Ok(subtrees.get(*begun).cloned().inspect(|_| *begun += 1))
            }
            Self::Tree(tree) => tree.next_leaf(control),
        }
    }

    fn show_images(
        &mut self,
        solution: &[OptionId],
        viewer: Viewer,
        control: &mut Control,
    ) -> Result<ControlFlow<()>, Halt> {
        match self {
            Self::Families { group, subtrees, .. } => {
                let images =
                    group.elements().into_iter().flatten().map(|symmetry| symmetry.image_of(solution));
                Ok(images
                    .filter(|image| subtrees.iter().any(|subtree| lies_in(image, subtree)))
                    .try_for_each(viewer))
            }
            Self::Tree(tree) => tree.show_images(solution, viewer, control),
        }
    }
}

/// The solution's options and the barred ones ascend.
fn lies_in(solution: &[OptionId], subtree: &Subtree) -> bool {
    subtree.taken.iter().all(|option| solution.binary_search(option).is_ok())
        && solution.iter().all(|option| subtree.barred.binary_search(option).is_err())
}
