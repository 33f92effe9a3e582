//! A *cover* of a group's classes of solutions: some subtrees in which every class has a member. A class may have several there.

mod tree;

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use crate::engines::tracks::Source;
use crate::model::{Matrix, OptionId};
use crate::run::{Control, Halt, Setup};
use crate::symmetry::{Family, Group, Permutation, Pivots};
use crate::util::lock;
use tree::OrbitTree;

/// Where reflections keep only some solutions: the problem that has just those, and its group.
#[derive(Clone, Debug)]
pub struct Mirrored {
    /// The narrower problem, which differs from the whole only in its bounds.
    pub matrix: Arc<Matrix>,
    /// Its group, half of which is the whole problem's.
    pub group: Arc<Group>,
}

impl Mirrored {
    /// Whether the reflections keep this solution of the whole problem.
    pub(crate) fn has(&self, solution: &[OptionId]) -> bool {
        self.matrix.admits(solution)
    }
}

/// Is shown the members of a class, perhaps more than once, until it breaks off.
type Viewer<'a> = &'a mut dyn FnMut(Vec<OptionId>) -> ControlFlow<()>;

/// Subtrees in which every class of solutions has a member.
pub struct Cover {
    subtrees: Covering,
    mirrored: Option<Mirrored>,
}

/// How a cover holds its subtrees.
enum Covering {
    /// The families of a group whose elements are listed, each with whether it bars each option.
    Families(Arc<Group>, Vec<(Family, Vec<bool>)>),
    /// The leaves of a tree, for a larger group.
    Tree(Box<Mutex<OrbitTree>>),
}

impl Cover {
    pub(crate) fn new(
        matrix: &Matrix,
        group: &Arc<Group>,
        mirrored: Option<Mirrored>,
        setup: &Setup,
        control: &mut Control,
    ) -> Result<Self, Halt> {
        let subtrees = if group.elements().is_some() {
            let families = Pivots::new(matrix, group, control)?.best_families();
            let with_marks = |family: Family| {
                let mut is_barred = vec![false; matrix.option_count()];
                family.subtree.barred.iter().for_each(|option| is_barred[option.index()] = true);
                (family, is_barred)
            };
            Covering::Families(group.clone(), families.into_iter().map(with_marks).collect())
        } else {
            Covering::Tree(Box::new(OrbitTree::new(matrix, group, setup.memory_or_least(), control)?.into()))
        };
        Ok(Self { subtrees, mirrored })
    }

    /// Whether a class has so few members that showing them costs little.
    pub(crate) fn has_small_classes(&self) -> bool {
        matches!(self.subtrees, Covering::Families(..))
    }

    /// Every symmetry of a small group.
    pub(crate) fn symmetries(&self) -> impl Iterator<Item = &Permutation> {
        let group = if let Covering::Families(group, _) = &self.subtrees { group.elements() } else { None };
        group.into_iter().flatten()
    }

    /// Under a small group, how many solutions one stands for. It is 0 outside the cover.
    pub(crate) fn weight_of(&self, solution: &[OptionId]) -> u64 {
        let Covering::Families(_, families) = &self.subtrees else { return 0 };
        let has_solution = |(family, is_barred): &&(Family, Vec<bool>)| {
            family.subtree.taken.iter().all(|option| solution.binary_search(option).is_ok())
                && !solution.iter().any(|option| is_barred[option.index()])
        };
        families.iter().find(has_solution).map_or(0, |(family, _)| family.weight)
    }

    /// Its subtrees, from the first.
    pub(crate) fn source(self: Arc<Self>) -> Source {
        if let Covering::Families(_, families) = &self.subtrees {
            let mut subtrees = families.clone().into_iter().map(|(family, _)| family.subtree);
            return Box::new(move |_| Ok(subtrees.next()));
        }
        let mut waiting = vec![OrbitTree::ROOT];
        Box::new(move |control| match &self.subtrees {
            Covering::Tree(tree) => lock(tree).next_leaf(&mut waiting, control),
            Covering::Families(..) => Ok(None),
        })
    }

    /// Shows the members of a solution's class that lie in the cover.
    pub(crate) fn show_members(
        &self,
        solution: &[OptionId],
        viewer: Viewer,
        control: &mut Control,
    ) -> Result<ControlFlow<()>, Halt> {
        let mirror =
            self.mirrored.as_ref().filter(|it| it.has(solution)).and_then(|it| it.group.reflection());
        match (self.show_images(solution, viewer, control)?, mirror) {
            (ControlFlow::Continue(()), Some(mirror)) => {
                self.show_images(&mirror.image_of(solution), viewer, control)
            }
            (flow, _) => Ok(flow),
        }
    }

    fn show_images(
        &self,
        solution: &[OptionId],
        viewer: Viewer,
        control: &mut Control,
    ) -> Result<ControlFlow<()>, Halt> {
        match &self.subtrees {
            Covering::Families(..) => {
                let images = self.symmetries().map(|symmetry| symmetry.image_of(solution));
                Ok(images.filter(|image| self.weight_of(image) > 0).try_for_each(viewer))
            }
            Covering::Tree(tree) => lock(tree).show_images(solution, viewer, control),
        }
    }
}
