//! What a walker asks of an engine that searches a tree.

use crate::model::{ItemId, OptionId};

/// An engine that stands at one node of a tree. Each `enter` that succeeds is undone by a `leave`, and each
/// `open` that gives branches by a `close`, in the reverse order.
pub(crate) trait Stepper {
    /// Searches all below the current node, or else appends the options to branch on.
    fn open(&mut self, request: Request, branches: &mut Vec<OptionId>) -> Opened;
    /// Goes down a branch, unless that turns out to break a bound.
    fn enter(&mut self, branch: Branch) -> bool;
    /// Comes back up.
    fn leave(&mut self, branch: Branch);
    /// Has done with the current node's branches.
    fn close(&mut self, shape: Shape);
}

/// How a node is to be opened.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    /// How many options it holds.
    pub taken: usize,
    /// Whether its solutions are wanted, or only their number.
    pub listing: bool,
    /// Whether the walker will pick among the options at random.
    pub shuffled: bool,
}

/// What became of a node.
pub(crate) enum Opened {
    /// Its subtree is searched, and has so many.
    Solutions(u64),
    Branches(Shape),
}

/// How the branches of a node divide its solutions.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    /// Each solution has exactly one of `count` options. An engine may keep their item covered throughout.
    OneOf { count: u32, covered: Option<ItemId> },
    /// Branch 0 takes one option, and branch 1 bars it. About one solution in `among` takes it.
    Either { among: u32 },
}

#[derive(Clone, Copy)]
pub(crate) enum Branch {
    Take { option: OptionId, covered: Option<ItemId> },
    Bar(OptionId),
}

impl Shape {
    #[inline(always)]
    pub(crate) fn branch_count(self) -> u32 {
        match self {
            Self::OneOf { count, .. } => count,
            Self::Either { .. } => 2,
        }
    }

    /// The branch with this number, given the options that came with the shape.
    #[inline(always)]
    pub(crate) fn branch(self, number: u32, options: &[OptionId]) -> Branch {
        match self {
            Self::OneOf { covered, .. } => Branch::Take { option: options[number as usize], covered },
            Self::Either { .. } if number == 0 => Branch::Take { option: options[0], covered: None },
            Self::Either { .. } => Branch::Bar(options[0]),
        }
    }

    /// How many branches like this one would make up the node, if nothing more is known.
    pub(crate) fn odds(self, number: u32) -> f64 {
        match self {
            Self::OneOf { count, .. } => count.into(),
            Self::Either { among } => {
                let among = f64::from(among.max(2));
                if number == 0 { among } else { among / (among - 1.0) }
            }
        }
    }
}

impl Branch {
    #[inline(always)]
    pub(crate) fn taken(self) -> Option<OptionId> {
        match self {
            Self::Take { option, .. } => Some(option),
            Self::Bar(_) => None,
        }
    }
}
