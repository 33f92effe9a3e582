//! The race: candidates take turns on one question until one of them has the answer.

mod candidate;
mod late;
mod schedule;
mod together;
mod wish;

use crate::model::Refutation;
use crate::run::{Alone, Control, Crew, Engine, Halt, Setup, Stopped, TUNING};
pub(crate) use candidate::Field;
pub use candidate::{Candidate, Draw, Forecast, Found, Samples, Turn, Withdrawal};
pub(crate) use late::{Late, breadth};
use schedule::Account;
pub(crate) use schedule::longest_turn;
pub use wish::Wish;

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
    /// Whether a sweep has left for want of memory.
    has_lost_sweep: bool,
}

impl<T> Race<T> {
    pub(crate) fn new(field: Field<T>) -> Self {
        let accounts = vec![Account::default(); field.len()];
        let mut race = Self {
            field,
            accounts,
            last: 0,
            next: (0, 0.0),
            withdrawals: Vec::new(),
            withdrawn_time: 0.0,
            has_lost_sweep: false,
        };
        race.schedule();
        race
    }

    /// Lets more candidates in. The next turn stays as it was planned.
    pub(crate) fn admit(&mut self, newcomers: Field<T>) {
        self.field.extend(newcomers);
        self.accounts.resize(self.field.len(), Account::default());
    }

    fn forecasts(&self) -> Vec<Forecast> {
        self.candidates().map(|candidate| candidate.forecast()).collect()
    }

    fn schedule(&mut self) {
        self.promote_heir();
        self.next = schedule::next_turn(&self.forecasts(), &mut self.accounts);
    }

    /// Gives one candidate a turn, and returns the answer if it finds that.
    pub fn turn(&mut self, crew: &mut dyn Crew, control: &mut Control) -> Result<Option<T>, Halt> {
        control.check()?;
        let (next, time) = self.next;
        let turn = self.field[next].advance(time, crew, control)?;
        if let Some(answer) = self.conclude(next, turn)? {
            return Ok(Some(answer));
        }
        let solutions = self.candidates().map(|candidate| candidate.solutions()).max().unwrap_or(0);
        while let Some(at) = self.field.iter().position(|candidate| candidate.most_solutions() < solutions) {
            self.remove(at);
        }
        self.schedule();
        Ok(None)
    }

    /// An heir takes the first candidate's place, unless that is half done.
    fn promote_heir(&mut self) {
        let Some(heir) = (1..self.field.len()).find(|&at| self.field[at].is_heir()) else { return };
        let Forecast { spent, left, .. } = self.field[0].forecast();
        if left >= spent {
            self.field.swap(0, heir);
            self.accounts[0] = Account::default();
            self.remove(heir);
        }
    }

    /// Deals with the end of a candidate's turn.
    fn conclude(&mut self, at: usize, turn: Turn<T>) -> Result<Option<T>, Halt> {
        self.last = at;
        match turn {
            Turn::Finished(answer) => return Ok(Some(answer)),
            Turn::Paused => {}
            // Only a sweep is ever the last to leave, and only for want of memory.
            Turn::Withdrawn(_) if self.field.len() == 1 => return Err(Stopped::Memory.into()),
            Turn::Withdrawn(why) => {
                let candidate = self.remove(at);
                self.has_lost_sweep |= why == Withdrawal::Memory && candidate.engine() == Engine::Sweep;
                if !candidate.forecast().is_blind {
                    self.withdrawals.push(format!("{} {why}", candidate.describe()));
                }
            }
        }
        Ok(None)
    }

    fn remove(&mut self, at: usize) -> Box<dyn Candidate<T>> {
        self.accounts.remove(at);
        (self.last, self.withdrawn_time) = (0, self.withdrawn_time + self.field[at].forecast().spent);
        self.field.remove(at)
    }

    /// A short proof, once the race has found that there is no solution. If a search found that first, the
    /// arguments have a moment more, since a user would rather have a reason.
    pub(crate) fn refutation(&mut self, control: &mut Control) -> Option<Refutation> {
        let time = (TUNING.reason_share * self.spent()).max(TUNING.reason_time);
        let argue = |candidate: &mut Box<dyn Candidate<T>>| {
            let is_arguer = candidate.most_solutions() == 0 && candidate.forecast().least_turn <= time;
            is_arguer.then(|| candidate.advance(time, &mut Alone(Setup::default()), control))?.ok()?;
            candidate.refutation().cloned()
        };
        self.latest().refutation().cloned().or_else(|| self.field.iter_mut().find_map(argue))
    }

    /// Whether the sweeps have outgrown the memory, and only searches are left that look far slower.
    pub fn is_starved(&self) -> bool {
        let heard = self.withdrawn_time + TUNING.starved_hearing;
        let is_slow = |it: &dyn Candidate<T>| {
            it.engine() != Engine::Sweep && it.forecast().left > TUNING.starved_patience * heard
        };
        let has_forecast = |it: &&dyn Candidate<T>| !it.forecast().is_blind && it.forecast().spent > 0.0;
        self.has_lost_sweep
            && self.spent() > heard
            && self.candidates().filter(has_forecast).map(is_slow).min() == Some(true)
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

    /// The same, to be run one by one.
    pub fn into_candidates(self) -> Vec<Box<dyn Candidate<T>>> {
        self.field
    }

    /// The one that looks best.
    pub fn leader(&self) -> &dyn Candidate<T> {
        &*self.field[schedule::leader(&self.forecasts())]
    }

    /// The one that had the last turn, and so has found the answer if anyone has.
    pub fn latest(&self) -> &dyn Candidate<T> {
        &*self.field[self.last]
    }

    /// The one that a checkpoint should hold: the leader, among those that have terms.
    pub fn stored(&self) -> Option<&dyn Candidate<T>> {
        let hope = |candidate: &&dyn Candidate<T>| candidate.forecast().hope();
        self.candidates()
            .filter(|candidate| candidate.term().is_some())
            .min_by(|a, b| hope(a).total_cmp(&hope(b)))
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
        let rivals =
            self.candidates().filter(|&it| !std::ptr::addr_eq(it, chosen) && !it.forecast().is_blind);
        let reasons: Vec<_> = rivals.map(cost).chain(self.withdrawals.iter().cloned()).collect();
        let Forecast { spent, left, is_blind, .. } = chosen.forecast();
        let reason = match demanded {
            _ if is_blind && !reasons.is_empty() => reasons.join(", and "),
            _ if !reasons.is_empty() => {
                format!("it looked like {:.1e} s, and {}", (spent + left) / 1e9, reasons.join(", and "))
            }
            Engine::Auto => "it was stored".to_owned(),
            _ => "that engine was asked for".to_owned(),
        };
        format!("{}, because {reason}", chosen.describe())
    }
}
