//! What a race for the best asks of its candidates.

use std::sync::Arc;

use crate::engines::incumbents::Incumbents;
use crate::engines::priced::Pricing;
use crate::model::OptionId;

/// What a candidate for the best must search: all solutions up to the pricing's cutoff.
pub(crate) struct Objective {
    pub incumbents: Arc<Incumbents>,
    pub pricing: Arc<Pricing>,
    /// The options that the prices rule out.
    pub barred: Vec<OptionId>,
    /// The cutoff, if it is a round.
    pub round: Option<i128>,
}
