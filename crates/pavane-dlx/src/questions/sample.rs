//! Uniformly random solutions.

use crate::model::Subtree;
use crate::race::{Draw, Race, Samples};
use crate::reduce::Subproblem;
use crate::run::{Alone, Control, Engine, Halt, Setup, Stopped, TUNING};

/// Draws from the solutions within a subtree, on this thread. `None` if the memory rules a sweep out and a
/// search would take too long, unless that is demanded.
pub fn sample(
    problem: &Subproblem,
    subtree: &Subtree,
    draw: Draw,
    setup: &Setup,
    control: &mut Control,
) -> Result<Option<Samples>, Halt> {
    let ((rest, lift), setup) = (problem.at(subtree, control)?, Setup { cores: 1, ..*setup });
    let mut race = Race::sampling(&rest, &setup, draw);
    loop {
        match race.turn(&mut Alone(setup), control) {
            Ok(Some(samples)) => {
                return Ok(Some(samples.iter().map(|sample| lift.solution(sample)).collect()));
            }
            Err(Halt::Stopped(Stopped::Memory)) => return Ok(None),
            turn => drop(turn?),
        }
        let forecast = race.leader().forecast();
        let is_last = setup.engine == Engine::Auto && race.candidates().count() == 1;
        if is_last && forecast.spent > TUNING.sampling_patience && forecast.left > TUNING.longest_sampling {
            return Ok(None);
        }
    }
}
