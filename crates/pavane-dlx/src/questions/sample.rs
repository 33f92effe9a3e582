//! Uniformly random solutions.

use std::sync::Arc;

use super::Finding;
use super::plan::{Inquiry, Plan, Verdict, compose};
use crate::race::{Draw, Race, Samples};
use crate::reduce::{Lift, Subproblem};
use crate::run::{Control, Engine, Executor, Halt, Setup, Stopped};
use crate::symmetry::Cover;

/// A search for samples that expects to take longer, about an hour, is given up.
const LONGEST_SAMPLING: f64 = 4e12;
/// A search for samples is never given up before it has had this long.
const SAMPLING_PATIENCE: f64 = 2e8;

/// A draw of samples, in progress. It is stopped for want of [memory](Stopped::Memory) if that rules the tables out, and a search
/// would take too long.
pub struct Sampling {
    plan: Plan<Drawing>,
    /// The search for one solution sees soonest that there is none, so it has half of the time until it finds one.
    finding: Option<Finding>,
    is_out_of_reach: bool,
}

impl Sampling {
    /// The draw from a problem that lifts in this way.
    pub fn new(problem: Subproblem, lift: Lift, draw: Draw, setup: &Setup) -> Self {
        let setup = &Setup { seed: None, ..*setup };
        let finding =
            (setup.engine == Engine::Auto).then(|| Finding::new(problem.clone(), lift.clone(), setup));
        Self { plan: Plan::new(problem, lift, draw, setup), finding, is_out_of_reach: false }
    }

    /// Takes a turn, and returns the verdict if that is then known.
    pub fn turn(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Verdict<Samples>>, Halt> {
        if let Some(finding) =
            self.finding.as_mut().filter(|it| self.is_out_of_reach || it.spent() < self.plan.spent)
        {
            match finding.turn(executor, control)? {
                Some(Err(proof)) => return Ok(Some(Err(proof))),
                Some(Ok(_)) => self.finding = None,
                None => {}
            }
            return Ok(None);
        }
        match self.plan.turn(executor, control) {
            // There may yet be no solution.
            Err(Halt::Stopped(Stopped::Memory)) if self.finding.is_some() => self.is_out_of_reach = true,
            Ok(Some(Ok(()))) => return Ok(Some(Ok(self.samples(control)?))),
            Ok(Some(Err(proof))) => return Ok(Some(Err(proof))),
            turn => drop(turn?),
        }
        Ok(None)
    }

    fn samples(&self, control: &mut Control) -> Result<Samples, Stopped> {
        let mut samples = vec![Vec::new(); self.plan.question.count];
        for (at, sample) in samples.iter_mut().enumerate() {
            compose(
                &self.plan.forced,
                self.plan.answered.iter().map(|(lift, drawn)| (lift, &drawn[at][..])),
                sample,
            );
            control.handle(sample.len())?;
        }
        Ok(samples)
    }
}

struct Drawing {
    part: Subproblem,
    setup: Setup,
    draw: Draw,
    /// It is set up in the first turn.
    race: Option<Race<Samples>>,
    samples: Samples,
}

impl Inquiry for Drawing {
    type Question = Draw;
    type Answer = Samples;

    fn begin(part: &Subproblem, _: &Lift, draw: &mut Draw, setup: &Setup) -> Self {
        // With no sample, a part could not tell that it has a solution.
        let own = Draw { count: draw.count.max(1), ..*draw };
        // The parts are independent. A step of 1 would give one seed's second part to the next seed's first.
        draw.seed = draw.seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        Self { part: part.clone(), setup: *setup, draw: own, race: None, samples: Vec::new() }
    }

    fn turn(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Verdict<()>>, Halt> {
        let race = match &mut self.race {
            Some(race) => race,
            none => {
                let group = self.part.group.as_ref().filter(|group| group.elements().is_some());
                let cover = group
                    .map(|group| Cover::new(&self.part.matrix, group, None, self.setup.memory, control))
                    .transpose()?;
                none.insert(Race::sampling(&self.part, cover.map(Arc::new).as_ref(), &self.setup, self.draw))
            }
        };
        let forecast = race.leader().forecast();
        let has_tables = race.candidates().any(|candidate| candidate.engine() == Engine::Sweep);
        let is_too_long = forecast.spent > SAMPLING_PATIENCE && forecast.left > LONGEST_SAMPLING;
        // A search that is demanded goes on, however long it looks.
        if self.setup.engine == Engine::Auto && !has_tables && is_too_long {
            return Err(Stopped::Memory.into());
        }
        let Some(samples) = race.turn_reproducibly(executor, control)? else { return Ok(None) };
        self.samples = samples;
        Ok(Some(if self.samples.is_empty() { Err(None) } else { Ok(()) }))
    }

    fn spent(&self) -> f64 {
        self.race.as_ref().map_or(0.0, Race::spent)
    }

    fn into_answer(self) -> Samples {
        self.samples
    }
}
