//! What a search of a tree branches on.

use std::sync::Arc;

use crate::engines::bits::descent_work;
use crate::engines::priced::Pricing;
use crate::engines::tries::{TrieLayout, Tries};
use crate::engines::walk::{Tree, Walker};
use crate::model::Matrix;
use crate::run::{Control, Engine, Halt, Setup, Stopped};

/// What a search branches on. They all take the same tasks, so each can go on from where another stopped.
#[derive(Clone)]
#[expect(private_interfaces, reason = "only the crate itself makes those variants")]
pub enum Branching {
    /// The item with the fewest options.
    Plain,
    /// The item with the fewest options, with its options in a random order that has this seed.
    Shuffled(u64),
    /// The item with the fewest options for each time that it has run out of them, as in dom/wdeg.
    Weighted,
    /// The colours of the items, in a fixed order.
    Tries(Arc<TrieLayout>),
    /// An option of which the cheapest fractional solution has a part.
    Priced(Arc<Pricing>),
}

impl Branching {
    /// Branching on colours, unless the options do not fall into tables.
    pub fn tries(matrix: &Matrix, control: &mut Control) -> Result<Option<Self>, Stopped> {
        Ok(TrieLayout::new(matrix, control)?.map(|layout| Self::Tries(layout.into())))
    }

    /// A search that is yet to be started.
    pub fn tree(&self, matrix: &Matrix, setup: &Setup, control: &mut Control) -> Result<Box<dyn Tree>, Halt> {
        Ok(match self {
            Self::Plain => Box::new(Walker::set_up(matrix, setup, control)?),
            Self::Shuffled(seed) => {
                let mut walker = Walker::set_up(matrix, setup, control)?;
                walker.set_seed(Some(*seed));
                Box::new(walker)
            }
            Self::Weighted => Box::new(Walker::weighted(matrix, control)?),
            Self::Priced(pricing) => Box::new(Walker::priced(matrix, pricing.clone(), control)?),
            Self::Tries(layout) => Box::new(Tries::new(layout.clone())),
        })
    }

    /// How much work a search does before `bits` may take it over from the root. `None` if it never may.
    pub(crate) fn bits_due(&self, matrix: &Matrix, setup: &Setup) -> Option<f64> {
        let may_hand_over =
            matches!(self, Self::Plain) && !matches!(setup.engine, Engine::Links | Engine::Bits);
        descent_work(matrix).filter(|_| may_hand_over)
    }

    pub(crate) fn describe(&self) -> &'static str {
        match self {
            Self::Plain | Self::Shuffled(_) => "a search",
            Self::Weighted => WEIGHTED,
            Self::Tries(_) => BY_COLOURS,
            Self::Priced(_) => PRICED,
        }
    }
}

pub(crate) const WEIGHTED: &str = "a search by weights";
pub(crate) const BY_COLOURS: &str = "a search by colours";
pub(crate) const PRICED: &str = "a search by prices";
