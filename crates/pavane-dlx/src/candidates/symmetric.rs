//! Searches for a solution that has a symmetry. Those are the solutions of a far smaller problem, which is often easy.
//!
//! A few cyclic subgroups are tried at a time, and one under which there is no solution makes way for another. That proves nothing
//! of the whole problem, so this candidate never says that there is none. The smaller problem may have symmetries again, and
//! searching under those too gives the products of subgroups.

use super::{restarts, search};
use crate::model::{Matrix, OptionId};
use crate::race::{Candidate, Candidates, Forecast, Found, Race, Status, Traits, Turn, Withdrawal};
use crate::reduce::Subproblem;
use crate::run::{Control, Executor, Halt, OneThread, Setup, Strategy, TUNING};
use crate::symmetry::label::Graph;
use crate::symmetry::{Permutation, Subgroups};
use crate::util::Lists;

/// So many subgroups are tried at a time, or fewer if their problems together are larger than so many times the whole.
const MOST_TRIALS: usize = 8;
const MOST_COPIES: usize = 3;
/// The look for symmetries gives up after so much work for each entry.
const LONGEST_LOOK: f64 = 3000.0;
/// Making the problem of a subgroup takes so much work for each entry.
const FOLDING_WORK: f64 = 30.0;

pub(super) fn finders(problem: &Subproblem, setup: &Setup) -> Candidates<Found> {
    // Someone who asks for a random solution does not expect a symmetric one.
    if !setup.uses(Strategy::Symmetric) || setup.seed.is_some() || problem.matrix.item_count() < 2 {
        return Vec::new();
    }
    vec![Box::new(SymmetricSearches {
        problem: problem.clone(),
        setup: *setup,
        is_regular: is_regular(&problem.matrix),
        subgroups: None,
        trials: Vec::new(),
        spent: 0.0,
        drawing: 0.0,
    })]
}

struct SymmetricSearches {
    problem: Subproblem,
    setup: Setup,
    is_regular: bool,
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

fn is_regular(matrix: &Matrix) -> bool {
    matrix.column_lengths().windows(2).all(|pair| pair[0] == pair[1])
}

impl SymmetricSearches {
    fn entries(&self) -> f64 {
        self.problem.matrix.entry_count() as f64
    }

    /// Finds some symmetries, and says whether there were any.
    fn look(&mut self, control: &mut Control) -> Result<bool, Halt> {
        let matrix = &self.problem.matrix;
        let generators = match &self.problem.group {
            Some(group) => group.generators.clone(),
            None => {
                let most_work = LONGEST_LOOK * self.entries();
                let (found, work) =
                    Graph::new(matrix, &[], None, control)?.random_symmetries(most_work, control)?;
                self.spent += work + TUNING.form_work * self.entries();
                found.into_iter().map(Permutation::rotation).collect()
            }
        };
        if !generators.is_empty() {
            let subgroups = Subgroups::new(matrix, &generators, control)?;
            self.spent += subgroups.work as f64;
            self.subgroups = Some(subgroups);
        }
        Ok(self.subgroups.is_some())
    }

    fn add_trial(&mut self, generator: &Permutation, control: &mut Control) -> Result<(), Halt> {
        let (fixed, orbits) = self.problem.fixed_by(&[generator], control)?;
        if fixed.matrix.unreachable_items().next().is_some() {
            return Ok(());
        }
        let mut candidates = search::finders(&fixed, &self.setup);
        candidates.extend(restarts::finders(&fixed, &self.setup));
        if !self.problem.is_folded {
            candidates.extend(finders(&fixed, &self.setup));
        }
        self.trials.push(Trial { race: Race::new(candidates), orbits, entries: fixed.matrix.entry_count() });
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

impl Candidate<Found> for SymmetricSearches {
    fn advance(
        &mut self,
        time: f64,
        _: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        let end = self.spent + time;
        while self.spent < end {
            let Some(subgroups) = &mut self.subgroups else {
                if self.look(control)? {
                    continue;
                }
                return Ok(Turn::Withdrawn(Withdrawal::DoesNotApply("it found no symmetry")));
            };
            // With all places taken, a new trial ends the oldest. Those get ever longer, so that a hard one has its chance.
            let is_full = self.trials.len() == MOST_TRIALS;
            let share = if is_full { (TUNING.shortest_turn / self.spent).sqrt().min(0.5) } else { 0.5 };
            if !subgroups.is_exhausted() && (self.trials.is_empty() || self.drawing <= share * self.spent) {
                let before = subgroups.work;
                let generator = subgroups.draw(control)?;
                let mut work = (subgroups.work - before) as f64;
                if let Some(generator) = generator {
                    self.add_trial(&generator, control)?;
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

impl Status for SymmetricSearches {
    fn forecast(&self) -> Forecast {
        let is_known = self.subgroups.is_some() || self.problem.group.is_some();
        let (entry_work, odds) = match is_known {
            true => (FOLDING_WORK, TUNING.symmetric_odds),
            false => (TUNING.first_look_work, TUNING.unseen_symmetric),
        };
        let least_turn = TUNING.shortest_turn + entry_work * self.entries();
        // Most problems are solved before it has had a turn.
        let left = (odds * (self.spent + least_turn)).max(2.0 * least_turn);
        let left = if self.is_regular { left / TUNING.regular_symmetric } else { left };
        Forecast { least_turn, ..Forecast::guess(self.spent) }.expecting(left)
    }

    fn describe(&self) -> String {
        "searches for a symmetric solution".to_owned()
    }

    fn traits(&self) -> Traits {
        Traits { repeats: true, ..Traits::default() }
    }
}
