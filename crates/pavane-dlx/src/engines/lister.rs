//! Solutions one by one, from whichever engine is demanded.

use crate::engines::learn::Learner;
use crate::engines::walk::Tree;
use crate::engines::way::Way;
use crate::model::{Error, Matrix, OptionId, Subtree};
use crate::run::{Control, Engine, Event, Halt, Setup, Stopped};

/// A search that lists the solutions of one subtree at a time.
pub enum Lister {
    /// One that walks a tree.
    Tree(Box<dyn Tree>),
    /// One that learns.
    Learner(Box<Learner>),
}

impl Lister {
    /// It must be started.
    pub fn new(matrix: &Matrix, setup: &Setup, control: &mut Control) -> Result<Self, Halt> {
        Ok(match setup.engine {
            Engine::Learn => Self::Learner(Learner::new(matrix, setup.memory, setup.seed, control)?.into()),
            _ => Self::Tree(Way::demanded(matrix, setup, control)?.tree(matrix, setup, control)?),
        })
    }

    /// Drops the search in progress and starts on a subtree.
    pub fn start(&mut self, subtree: &Subtree) -> Result<(), Error> {
        match self {
            Self::Tree(tree) => tree.start(subtree),
            Self::Learner(learner) => learner.start(subtree),
        }
    }

    /// The next solution, with its options ascending.
    pub fn next(&mut self, control: &mut Control) -> Result<Option<&[OptionId]>, Stopped> {
        Ok(match self {
            Self::Tree(tree) => tree.find_next(control)?.then(|| tree.solution()),
            Self::Learner(learner) => {
                (learner.find_until(u64::MAX, control)? == Event::Solution).then(|| learner.solution())
            }
        })
    }
}
