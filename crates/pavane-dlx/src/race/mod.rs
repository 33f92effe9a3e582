//! The race: candidates take turns on one question until one of them has the answer. None of this is part of
//! the stable API.

mod candidate;
mod schedule;

use num_bigint::BigUint;

use crate::control::Control;
use crate::reduce::Subproblem;
use crate::task::{Crew, Setup, Term};
use crate::tuning::TUNING;
use crate::{Engine, Halt, Stopped};
pub use candidate::{Candidate, Draw, Forecast, Found, Samples, Turn, Withdrawal};
pub(crate) use candidate::{Entrant, Field};
use schedule::Account;

/// Every kind of engine. Where hopes are equal, the first goes first.
const ENTRANTS: [&dyn Entrant; 2] = [&crate::searching::Searching, &crate::sweep::Sweeping];

/// The candidates for an answer `T` that are still running. There is at least one.
pub struct Race<T> {
    field: Field<T>,
    accounts: Vec<Account>,
    /// Who had the last turn, and who has the next and for how long.
    last: usize,
    next: (usize, f64),
    /// Who has left and why, and the time that they had.
    withdrawals: Vec<String>,
    withdrawn_time: f64,
}

impl Race<BigUint> {
    /// For the number of solutions.
    pub fn counting(problem: &Subproblem, setup: &Setup) -> Self {
        Self::new(ENTRANTS.iter().flat_map(|entrant| entrant.counters(problem, setup)).collect())
    }

    /// The same, with a stored term in the lead. The other kinds of engine join it, unless its work is known.
    pub fn resuming(problem: &Subproblem, setup: &Setup, term: Term) -> Result<Self, Halt> {
        let is_sure = term.waiting.iter().all(|task| term.method.work_of(task).is_some());
        let mut term = Box::new(term);
        for (own, entrant) in ENTRANTS.iter().enumerate() {
            term = match entrant.resume(problem, setup, term) {
                Ok(stored) => {
                    let others = ENTRANTS.iter().enumerate().filter(|&(other, _)| other != own && !is_sure);
                    let rivals = others.flat_map(|(_, other)| other.counters(problem, setup));
                    return Ok(Self::new([stored].into_iter().chain(rivals).collect()));
                }
                Err(term) => term,
            };
        }
        Err(Halt::Inconsistent)
    }
}

impl Race<Found> {
    /// For one solution.
    pub fn finding(problem: &Subproblem, setup: &Setup) -> Self {
        Self::new(ENTRANTS.iter().flat_map(|entrant| entrant.finders(problem, setup)).collect())
    }
}

impl Race<Samples> {
    /// For uniform samples.
    pub fn sampling(problem: &Subproblem, setup: &Setup, draw: Draw) -> Self {
        Self::new(ENTRANTS.iter().flat_map(|entrant| entrant.samplers(problem, setup, draw)).collect())
    }
}

impl<T> Race<T> {
    fn new(field: Field<T>) -> Self {
        let accounts = vec![Account::default(); field.len()];
        let mut race =
            Self { field, accounts, last: 0, next: (0, 0.0), withdrawals: Vec::new(), withdrawn_time: 0.0 };
        race.schedule();
        race
    }

    fn forecasts(&self) -> Vec<Forecast> {
        self.candidates().map(|candidate| candidate.forecast()).collect()
    }

    fn schedule(&mut self) {
        self.next = schedule::next_turn(&self.forecasts(), &mut self.accounts);
    }

    /// Gives one candidate a turn, and returns the answer if it finds that.
    pub fn turn(&mut self, crew: &mut dyn Crew, control: &mut Control) -> Result<Option<T>, Halt> {
        control.check()?;
        let time;
        (self.last, time) = self.next;
        match self.field[self.last].advance(time, crew, control)? {
            Turn::Finished(answer) => return Ok(Some(answer)),
            Turn::Paused => {}
            // Only a sweep is ever the last to leave, and only for want of memory.
            Turn::Withdrawn(_) if self.field.len() == 1 => return Err(Stopped::Memory.into()),
            Turn::Withdrawn(why) => {
                let candidate = self.field.remove(self.last);
                self.accounts.remove(self.last);
                self.withdrawals.push(format!("{} {why}", candidate.describe()));
                (self.last, self.withdrawn_time) = (0, self.withdrawn_time + candidate.forecast().spent);
            }
        }
        self.schedule();
        Ok(None)
    }

    /// How long the next turn will be.
    pub fn next_turn(&self) -> f64 {
        self.next.1
    }

    /// Has the next turn end after about so long, if it would be longer.
    pub fn shorten_turn(&mut self, time: f64) {
        self.next.1 = self.next.1.min(time.max(TUNING.shortest_turn));
    }

    /// The time that all candidates have had.
    pub fn spent(&self) -> f64 {
        self.withdrawn_time + self.forecasts().iter().map(|forecast| forecast.spent).sum::<f64>()
    }

    /// Those that are still running.
    pub fn candidates(&self) -> impl Iterator<Item = &dyn Candidate<T>> {
        self.field.iter().map(|candidate| &**candidate)
    }

    /// The one that looks best.
    pub fn leader(&self) -> &dyn Candidate<T> {
        &*self.field[schedule::leader(&self.forecasts())]
    }

    /// The one that had the last turn, and so has found the answer if anyone has.
    pub fn latest(&self) -> &dyn Candidate<T> {
        &*self.field[self.last]
    }

    /// The term that a checkpoint should hold: the leader's, among those whose progress a file can keep.
    pub fn stored_term(&self) -> Option<&Term> {
        let stored = self.candidates().filter(|candidate| !candidate.forecast().is_building);
        let terms = stored.filter_map(|candidate| Some((candidate.forecast().hope(), candidate.term()?)));
        terms.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, term)| term)
    }

    /// A candidate and why it is ahead, such as "a sweep, because that engine was asked for".
    pub fn explain(&self, chosen: &dyn Candidate<T>, demanded: Engine) -> String {
        let cost = |candidate: &dyn Candidate<T>| match candidate.forecast() {
            Forecast { spent: 0.0, .. } => format!("{} was not worth setting up", candidate.describe()),
            Forecast { lacks_memory: true, .. } => {
                format!("{} looked too large for the memory", candidate.describe())
            }
            Forecast { spent, left, .. } => {
                format!("{} looked like {:.1e} s", candidate.describe(), (spent + left) / 1e9)
            }
        };
        let rivals = self.candidates().filter(|&candidate| !std::ptr::addr_eq(candidate, chosen));
        let reasons: Vec<_> = rivals.map(cost).chain(self.withdrawals.iter().cloned()).collect();
        let Forecast { spent, left, .. } = chosen.forecast();
        let reason = match demanded {
            _ if !reasons.is_empty() => {
                format!("it looked like {:.1e} s, and {}", (spent + left) / 1e9, reasons.join(", and "))
            }
            Engine::Auto => "it was stored".to_owned(),
            _ => "that engine was asked for".to_owned(),
        };
        format!("{}, because {reason}", chosen.describe())
    }
}
