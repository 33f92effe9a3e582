//! The race for one solution on many threads. A candidate with tasks has all of them in its turn. The others can
//! use only one each, so they take their turns side by side.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Candidate, Found, Race, Turn};
use crate::run::{Alone, Control, Crew, Halt, Job};

type Outcome = Result<Turn<Found>, Halt>;

impl Race<Found> {
    /// The same as [`Self::turn`], but a candidate that has no tasks is joined by the most hopeful others.
    pub(crate) fn turn_together(
        &mut self,
        crew: &mut dyn Crew,
        control: &mut Control,
    ) -> Result<Option<Found>, Halt> {
        let (next, time) = self.next;
        if crew.width() == 1 || self.field[next].term().is_some() {
            return self.turn(crew, control);
        }
        let can_join = |candidate: &dyn Candidate<Found>| {
            candidate.term().is_none() && candidate.forecast().least_turn <= time
        };
        let mut team: Vec<_> =
            self.field.iter_mut().enumerate().filter(|(at, it)| *at == next || can_join(&***it)).collect();
        let rank = |(at, it): &(usize, &mut Box<dyn Candidate<Found>>)| {
            if *at == next { -1.0 } else { it.forecast().hope() }
        };
        team.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        team.truncate(crew.width());

        let (budget, has_answer, setup) = (control.budget(), &AtomicBool::new(false), crew.setup());
        let play = &move |candidate: &mut dyn Candidate<Found>, go_on: &mut dyn FnMut() -> bool| {
            let mut hook = |_| !has_answer.load(Relaxed) && go_on();
            let outcome =
                candidate.advance(time, &mut Alone(setup), &mut budget.control().with_hook(&mut hook));
            has_answer.fetch_or(matches!(outcome, Ok(Turn::Finished(_))), Relaxed);
            outcome
        };
        let mut outcomes: Vec<(usize, Outcome)> =
            team.iter().map(|&(at, _)| (at, Ok(Turn::Paused))).collect();
        let mut seats =
            team.into_iter().zip(&mut outcomes).map(|((_, it), (_, outcome))| (&mut **it, outcome));
        let (first, own) = seats.next().expect("the next candidate is in the team");
        let jobs =
            seats.map(|(it, outcome)| Box::new(move || *outcome = play(it, &mut || true)) as Job).collect();
        crew.beside(jobs, &mut || *own = play(first, &mut || control.check().is_ok()))?;

        // An answer stops the others, so it comes before their errors. Those who leave go from the back.
        outcomes
            .sort_by_key(|(at, outcome)| (!matches!(outcome, Ok(Turn::Finished(_))), std::cmp::Reverse(*at)));
        for (at, outcome) in outcomes {
            let turn = outcome.map_err(|halt| control.stopped().map_or(halt, Halt::from))?;
            if let Some(found) = self.conclude(at, turn)? {
                return Ok(Some(found));
            }
        }
        self.schedule();
        Ok(None)
    }
}
