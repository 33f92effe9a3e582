//! The shares of the options. A solution of one part goes with every solution of the others.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::Zero;

use super::Summary;
use crate::model::{Matrix, OptionId, Shares};
use crate::race::Race;
use crate::reduce::{Lift, Subproblem};
use crate::run::{Control, Halt, Setup, Stopped};
use crate::symmetry::Cover;

/// Asks for the shares of a problem with so many options.
pub struct ByOption(pub usize);

impl Summary for ByOption {
    type Answer = Shares;

    fn of_part(&mut self, part: &Matrix, _: &Lift) -> Self {
        Self(part.option_count())
    }

    fn race(&self, part: &Subproblem, cover: Option<&Arc<Cover>>, setup: &Setup) -> Race<Shares> {
        Race::by_option(part, cover, setup)
    }

    fn has_solutions(shares: &Shares, part: &Matrix) -> Result<bool, Halt> {
        shares.fit(part).then(|| !shares.total.is_zero()).ok_or(Halt::Inconsistent)
    }

    fn combine(
        &self,
        forced: &[OptionId],
        parts: &[(Lift, Shares)],
        setup: &Setup,
        control: &mut Control,
    ) -> Result<Shares, Stopped> {
        let mut whole = Shares { total: BigUint::from(1_u8), ..self.of_nothing() };
        for (_, part) in parts {
            control.spend(whole.total.bits() as usize)?;
            whole.total *= &part.total;
        }
        let share_bytes = whole.total.bits() as usize / 8;
        let shares = forced.len() + parts.iter().map(|(_, part)| part.by_option.len()).sum::<usize>();
        if shares.saturating_mul(share_bytes) > setup.memory_or_least() {
            return Err(Stopped::Memory);
        }
        for (lift, part) in parts {
            let others = &whole.total / &part.total;
            for (option, share) in part.by_option.iter().enumerate() {
                control.handle(share_bytes)?;
                whole.by_option[lift.option(OptionId::new(option)).index()] = share * &others;
            }
        }
        forced.iter().for_each(|option| whole.by_option[option.index()].clone_from(&whole.total));
        Ok(whole)
    }

    fn of_nothing(&self) -> Shares {
        Shares::none(self.0)
    }
}
