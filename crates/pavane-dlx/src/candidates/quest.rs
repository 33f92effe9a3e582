//! What a race for the best asks of its candidates.

use std::sync::Arc;

use crate::engines::podium::Podium;
use crate::engines::priced::Pricing;
use crate::model::OptionId;
use crate::race::Wish;

/// What a candidate for the best must search: all solutions up to the pricing's ceiling.
pub(crate) struct Quest {
    pub podium: Arc<Podium>,
    pub pricing: Arc<Pricing>,
    /// The options that the prices rule out.
    pub barred: Vec<OptionId>,
    /// The ceiling, if it is a round.
    pub round: Option<i128>,
}

impl Quest {
    /// Shows every solution to the podium, and takes none.
    pub fn wish(&self) -> Wish {
        let podium = self.podium.clone();
        Wish::new(move |solution| {
            podium.offer(solution);
            false
        })
    }
}
