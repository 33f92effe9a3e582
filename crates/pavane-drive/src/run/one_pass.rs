//! A shard's sweep of one pass. It has no tasks to save, so it goes in turns, between which its frontier is saved.

use num_bigint::BigUint;
use pavane_dlx::Engine;
use pavane_dlx::internal::{Control, Race, Setup, Subproblem, Term};

use super::{Pool, Run};
use crate::Error;
use crate::plan::{Plan, State};

impl Run<'_> {
    /// Finishes the plan's term `index`, or leaves in `state` how far it has come.
    pub(super) fn sweep_in_turns(
        &self,
        plan: &Plan,
        state: &mut State,
        index: usize,
        term: &mut Term,
        pool: &mut Pool,
        control: &mut Control,
    ) -> Result<(), Error> {
        let problem = Subproblem::new(plan.terms[index].matrix.clone());
        let mut race = Race::resuming(&problem, &Setup { engine: Engine::Sweep, ..self.setup }, term)?;
        let frontier = |race: &Race<BigUint>| Some((index, race.stored()?.frontier()?));
        loop {
            match race.turn(pool, control) {
                Ok(None) => {
                    self.watch().save_if_due(plan, || State { frontier: frontier(&race), ..state.clone() })
                }
                Ok(Some(count)) => {
                    *term = Term::new(term.method.clone(), count, Vec::new());
                    term.done.engine = Engine::Sweep;
                    state.frontier = None;
                    pool.work += race.spent();
                    return Ok(());
                }
                Err(halt) => {
                    // A sweep that has outgrown its memory has no frontier, so the stored one is kept.
                    state.frontier = frontier(&race).or(state.frontier.take());
                    return Err(pool.error(halt));
                }
            }
        }
    }
}
