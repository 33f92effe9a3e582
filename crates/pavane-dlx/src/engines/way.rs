//! What a search of a tree branches on.

use std::sync::Arc;

use crate::engines::priced::Pricing;
use crate::engines::tries::{Layout, Tries};
use crate::engines::walk::{Tree, Walker};
use crate::model::Matrix;
use crate::run::{Control, Engine, Halt, Setup, Stopped};

/// They all take the same tasks, so each can go on from where another stopped.
#[derive(Clone)]
pub(crate) enum Way {
    /// The item with the fewest options.
    Plain,
    /// The item with the fewest options for each time that it has run out of them.
    Weighted,
    /// Colours.
    Tries(Arc<Layout>),
    /// An option of which the cheapest fractional solution has a part.
    Priced(Arc<Pricing>),
}

impl Way {
    /// `None` where that does not apply.
    pub(crate) fn tries(matrix: &Matrix, control: &mut Control) -> Result<Option<Self>, Stopped> {
        Ok(Layout::new(matrix, control)?.map(|layout| Self::Tries(layout.into())))
    }

    /// The way of the engine that is demanded, where that applies.
    pub(crate) fn demanded(matrix: &Matrix, setup: &Setup, control: &mut Control) -> Result<Self, Stopped> {
        let tries = if setup.engine == Engine::Tries { Self::tries(matrix, control)? } else { None };
        Ok(tries.unwrap_or(Self::Plain))
    }

    /// A search that is yet to be started.
    pub(crate) fn tree(
        &self,
        matrix: &Matrix,
        setup: &Setup,
        control: &mut Control,
    ) -> Result<Box<dyn Tree>, Halt> {
        Ok(match self {
            Self::Plain => Box::new(Walker::set_up(matrix, setup, control)?),
            Self::Weighted => Box::new(Walker::weighted(matrix, control)?),
            Self::Priced(pricing) => Box::new(Walker::priced(matrix, pricing.clone(), control)?),
            Self::Tries(layout) => Box::new(Tries::new(layout.clone())),
        })
    }

    pub(crate) fn describe(&self) -> &'static str {
        match self {
            Self::Plain => "a search",
            Self::Weighted => WEIGHTED,
            Self::Tries(_) => BY_COLOURS,
            Self::Priced(_) => PRICED,
        }
    }
}

pub(crate) const WEIGHTED: &str = "a search by weights";
pub(crate) const BY_COLOURS: &str = "a search by colours";
pub(crate) const PRICED: &str = "a search by prices";
