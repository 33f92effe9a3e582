//! Searches for a solution that has a symmetry. Those are the solutions of a far smaller problem, which is often easy.
//!
//! A few small subgroups are tried at a time. One under which there is no solution makes way for another. That proves nothing of
//! the whole problem, so this candidate never says that there is none.

use super::{restarts, search};
use crate::model::OptionId;
use crate::race::{Candidate, Candidates, Forecast, Found, Race, Status, Traits, Turn, Withdrawal};
use crate::reduce::Subproblem;
use crate::run::{Control, Executor, Halt, OneThread, Setup, Strategy, TUNING};
use crate::symmetry::label::{Allowance, Graph};
use crate::symmetry::{Permutation, Subgroups};
use crate::util::Lists;

/// So many subgroups are tried at a time, or fewer if their problems together are larger than so many times the whole.
const MOST_TRIALS: usize = 8;
const MOST_COPIES: usize = 3;
/// Drawing a subgroup takes so much work for each option, and making its problem so much for each entry.
const DRAWING_WORK: f64 = 60.0;
const FOLDING_WORK: f64 = 30.0;

pub(super) fn finders(problem: &Subproblem, setup: &Setup) -> Candidates<Found> {
    // Someone who asks for a random solution does not expect a symmetric one.
    if !setup.uses(Strategy::Symmetric) || setup.seed.is_some() || problem.matrix.item_count() < 2 {
        return Vec::new();
    }
    let problem = problem.clone();
    vec![Box::new(Symmetric {
        problem,
        setup: *setup,
        subgroups: None,
        trials: Vec::new(),
        spent: 0.0,
        drawing: 0.0,
    })]
}

struct Symmetric {
    problem: Subproblem,
    setup: Setup,
    /// `None` until the symmetries are known.
    subgroups: Option<Subgroups>,
    trials: Vec<Trial>,
    /// All its time, and the part of that in which it made new trials.
    spent: f64,
    drawing: f64,
}

/// The search under one subgroup.
struct Trial {
    race: Race<Found>,
    orbits: Lists<OptionId>,
    entries: usize,
}

impl Symmetric {
    fn entries(&self) -> f64 {
        self.problem.matrix.entry_count() as f64
    }

    /// Searches for the symmetries from the start, for at least as long as in all earlier tries. Any that it finds will do.
    fn look(&mut self, time: f64, control: &mut Control) -> Result<(), Halt> {
        if let Some(group) = &self.problem.group {
            self.subgroups = Some(Subgroups::new(&group.generators, 0));
            return Ok(());
        }
        let work = time.max(self.spent).max(TUNING.first_look_work * self.entries());
        let allowance = Allowance { work, memory: self.setup.memory };
        let labelling =
            Graph::new(&self.problem.matrix, &[], None, control)?.symmetries(allowance, control)?;
        self.spent += labelling.work + TUNING.form_work * self.entries();
        if labelling.symmetries.is_some() || labelling.work < allowance.work {
            let symmetry = |images| Permutation { images, is_reflection: false };
            self.subgroups =
                Some(Subgroups::new(&Vec::from_iter(labelling.generators.into_iter().map(symmetry)), 0));
        }
        Ok(())
    }

    fn add_trial(&mut self, generators: &[Permutation], control: &mut Control) -> Result<(), Halt> {
        let (fixed, orbits) = self.problem.fixed_by(&Vec::from_iter(generators), control)?;
        if fixed.matrix.unreachable_items().next().is_some() {
            return Ok(());
        }
        let mut field = search::finders(&fixed, &self.setup);
        field.extend(restarts::finders(&fixed, &self.setup));
        self.trials.push(Trial { race: Race::new(field), orbits, entries: fixed.matrix.entry_count() });
        let held = |trials: &[Trial]| trials.iter().map(|trial| trial.entries).sum::<usize>();
        while self.trials.len() > MOST_TRIALS
            || held(&self.trials) > MOST_COPIES * self.problem.matrix.entry_count()
        {
            self.trials.remove(0);
        }
        Ok(())
    }

    /// Gives a turn to the trial that has had least, for its size, since the smaller problems end sooner.
    fn try_next(&mut self, control: &mut Control) -> Result<Option<Vec<OptionId>>, Halt> {
        let claim = |&at: &usize| self.trials[at].race.spent() * self.trials[at].entries as f64;
        let Some(next) = (0..self.trials.len()).min_by(|a, b| claim(a).total_cmp(&claim(b))) else {
            return Ok(None);
        };
        let race = &mut self.trials[next].race;
        let before = race.spent();
        let found = race.search_for_one(&mut OneThread(self.setup), control)?;
        self.spent += race.spent() - before;
        let Some(found) = found else { return Ok(None) };
        let Trial { orbits, .. } = self.trials.remove(next);
        Ok(found.solutions.iter().next().map(|solution| {
            let mut options: Vec<_> =
                solution.iter().flat_map(|orbit| &orbits[orbit.index()]).copied().collect();
            options.sort_unstable();
            options
        }))
    }
}

impl Candidate<Found> for Symmetric {
    fn advance(
        &mut self,
        time: f64,
        _: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        let end = self.spent + time;
        while self.spent < end {
            let Some(subgroups) = &mut self.subgroups else {
                self.look(time, control)?;
                continue;
            };
            // With all places taken, a new trial ends the oldest. Those get ever longer, so that a hard one has its chance.
            let is_full = self.trials.len() == MOST_TRIALS;
            let share = if is_full { (TUNING.shortest_turn / self.spent).sqrt().min(0.5) } else { 0.5 };
            if !subgroups.is_exhausted() && (self.trials.is_empty() || self.drawing <= share * self.spent) {
                let mut work = DRAWING_WORK * (1 + self.problem.matrix.option_count()) as f64;
                if let Some(generators) = subgroups.draw(control)? {
                    self.add_trial(&generators, control)?;
                    work += FOLDING_WORK * self.entries();
                }
                self.drawing += work;
                self.spent += work;
            } else if self.trials.is_empty() {
                return Ok(Turn::Withdrawn(Withdrawal::DoesNotApply("it found no symmetric solution")));
            } else if let Some(solution) = self.try_next(control)? {
                return Found::checked(&solution, &self.problem.matrix).map(Turn::Answered);
            }
        }
        Ok(Turn::Paused)
    }
}

impl Status for Symmetric {
    fn forecast(&self) -> Forecast {
        let is_known = self.subgroups.is_some() || self.problem.group.is_some();
        let (entry_work, odds) = match is_known {
            true => (FOLDING_WORK, TUNING.symmetric_odds),
            false => (TUNING.first_look_work, TUNING.unseen_symmetric),
        };
        let least_turn = TUNING.shortest_turn + entry_work * self.entries();
        // Most problems are solved before it has had a turn.
        let left = (odds * (self.spent + least_turn)).max(2.0 * least_turn);
        Forecast { least_turn, ..Forecast::guess(self.spent) }.expecting(left)
    }

    fn describe(&self) -> String {
        "searches for a symmetric solution".to_owned()
    }

    fn traits(&self) -> Traits {
        Traits { repeats: true, ..Traits::default() }
    }
}
