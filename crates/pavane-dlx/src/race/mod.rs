//! The race: candidates take turns on one question until one of them has the answer.

mod candidate;
mod explain;
mod forecast;
mod lazy;
mod schedule;
mod solutions;

use crate::model::Refutation;
use crate::run::{Control, Engine, Executor, Halt, OneThread, Setup, Stopped, TUNING};
pub(crate) use candidate::Candidates;
pub use candidate::{Candidate, Draw, Found, Samples, Status, Traits, Turn, Withdrawal};
pub use forecast::{Basis, Forecast};
pub(crate) use lazy::{Odds, Prior, breadth};
use schedule::Account;
pub(crate) use schedule::longest_turn;
pub use solutions::Order;
pub(crate) use solutions::handing_over_work;

/// The odds of a [stale](STALE) candidate. To show that no solution is left, another must most often search everything anyway.
const STALE_ODDS: f64 = 8.0;
/// After a search has found that there is no solution, each argument has this share of its time to say why.
const REASON_SHARE: f64 = 0.05;
/// Each argument has at least this long to say why there is no solution.
const REASON_TIME: f64 = 2e6;
/// Once a sweep has outgrown the memory, the searches have so long to make their forecasts.
const FALLBACK_TRIAL: f64 = 2e8;
/// A race is out of memory if its searches then expect so many times the time of that trial and the lost sweep together.
const FALLBACK_PATIENCE: f64 = 200.0;
/// Once a solution is known, a candidate that repeats itself is stale when it has had so many times the time of its last find.
const STALE: f64 = 3.0;

/// The candidates for an answer `T` that are still running. There is at least one.
pub struct Race<T> {
    candidates: Candidates<T>,
    accounts: Vec<Account>,
    /// Who had the last turn.
    last: usize,
    /// Who has the next, and for how long.
    next: usize,
    next_time: f64,
    /// Who has left and why, and the time that they had.
    withdrawals: Vec<String>,
    withdrawn_time: f64,
    /// Whether a sweep has left for want of memory.
    has_lost_sweep: bool,
}

impl<T> Race<T> {
    pub(crate) fn new(candidates: Candidates<T>) -> Self {
        let accounts = vec![Account::default(); candidates.len()];
        let mut race = Self {
            candidates,
            accounts,
            last: 0,
            next: 0,
            next_time: 0.0,
            withdrawals: Vec::new(),
            withdrawn_time: 0.0,
            has_lost_sweep: false,
        };
        race.schedule();
        race
    }

    /// Lets more candidates in. The next turn stays as it was planned.
    pub(crate) fn admit(&mut self, newcomers: Candidates<T>) {
        self.candidates.extend(newcomers);
        self.accounts.resize(self.candidates.len(), Account::default());
    }

    fn forecasts(&self) -> Vec<Forecast> {
        let has_solution = self.accounts.iter().any(|account| account.handed_over > 0);
        let forecast = |(candidate, account): (&dyn Candidate<T>, &Account)| {
            let forecast = candidate.forecast();
            let is_stale =
                has_solution && candidate.traits().repeats && forecast.spent >= STALE * account.last_find;
            let odds = if is_stale { STALE_ODDS } else { 1.0 };
            forecast.expecting(odds * forecast.left + account.wasted)
        };
        self.candidates().zip(&self.accounts).map(forecast).collect()
    }

    fn schedule(&mut self) {
        self.replace_first();
        (self.next, self.next_time) = schedule::next_turn(&self.forecasts(), &mut self.accounts);
    }

    /// Gives one candidate a turn, and returns the answer if it finds that.
    pub fn turn(&mut self, executor: &mut dyn Executor, control: &mut Control) -> Result<Option<T>, Halt> {
        control.check()?;
        let turn = self.candidates[self.next].advance(self.next_time, executor, control)?;
        let answer = self.conclude(self.next, turn)?;
        if answer.is_none() {
            self.go_on();
        }
        Ok(answer)
    }

    /// Gives one candidate a turn whose outcome does not depend on the threads.
    pub(crate) fn turn_reproducibly(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<T>, Halt> {
        match self.candidates[self.next].traits().has_tracks {
            true => self.turn(executor, control),
            false => self.turn(&mut OneThread(executor.setup()), control),
        }
    }

    /// Drops the candidates that are of no use with so many solutions, and plans the next turn.
    fn go_on(&mut self) {
        let known = self.candidates().map(|candidate| candidate.solutions());
        let known = known.chain(self.accounts.iter().map(|account| account.handed_over)).max().unwrap_or(0);
        let is_useless =
            |candidate: &dyn Candidate<T>| candidate.traits().most_solutions.is_some_and(|most| most < known);
        while let Some(at) = self.candidates.iter().position(|candidate| is_useless(candidate.as_ref())) {
            self.remove(at);
        }
        self.schedule();
    }

    /// A candidate that stands for the first takes its place, unless that is half done.
    fn replace_first(&mut self) {
        let Some(successor) =
            (1..self.candidates.len()).find(|&at| self.candidates[at].traits().replaces_first)
        else {
            return;
        };
        let Forecast { spent, left, .. } = self.candidates[0].forecast();
        if left >= spent {
            self.candidates.swap(0, successor);
            self.accounts[0] = Account::default();
            self.remove(successor);
        }
    }

    /// Deals with the end of a candidate's turn.
    fn conclude(&mut self, at: usize, turn: Turn<T>) -> Result<Option<T>, Halt> {
        self.last = at;
        match turn {
            Turn::Answered(answer) => return Ok(Some(answer)),
            Turn::Paused => {}
            // Only a sweep is ever the last to leave, and only for want of memory.
            Turn::Withdrawn(_) if self.candidates.len() == 1 => return Err(Stopped::Memory.into()),
            Turn::Withdrawn(why) => {
                let candidate = self.remove(at);
                self.has_lost_sweep |= why == Withdrawal::Memory && candidate.engine() == Engine::Sweep;
                if !candidate.forecast().is_guess() {
                    self.withdrawals.push(format!("{} {why}", candidate.describe()));
                }
            }
        }
        Ok(None)
    }

    fn remove(&mut self, at: usize) -> Box<dyn Candidate<T>> {
        self.accounts.remove(at);
        self.last = if self.last == at { 0 } else { self.last - usize::from(self.last > at) };
        self.withdrawn_time += self.candidates[at].forecast().spent;
        self.candidates.remove(at)
    }

    /// A short proof, once the race has found that there is no solution. If a search found that first, the
    /// arguments have a moment more, since a user would rather have a reason.
    pub(crate) fn refutation(&mut self, control: &mut Control) -> Option<Refutation> {
        let time = (REASON_SHARE * self.spent()).max(REASON_TIME);
        if let Some(proof) = self.latest().refutation() {
            return Some(proof.clone());
        }
        let mut arguments = self
            .candidates
            .iter_mut()
            .filter(|it| it.traits().is_argument && it.forecast().least_turn <= time);
        arguments.find_map(|argument| {
            argument.advance(time, &mut OneThread(Setup::default()), control).ok()?;
            argument.refutation().cloned()
        })
    }

    /// Whether the sweeps have outgrown the memory, and only searches are left that look far slower.
    pub fn is_out_of_memory(&self) -> bool {
        let trial_end = self.withdrawn_time + FALLBACK_TRIAL;
        if !self.has_lost_sweep || self.spent() <= trial_end {
            return false;
        }
        let has_forecast = |it: &&dyn Candidate<T>| !it.forecast().is_guess() && it.forecast().spent > 0.0;
        let is_slow = |it: &dyn Candidate<T>| {
            it.engine() != Engine::Sweep && it.forecast().left > FALLBACK_PATIENCE * trial_end
        };
        let mut forecasting = self.candidates().filter(has_forecast).peekable();
        forecasting.peek().is_some() && forecasting.all(is_slow)
    }

    /// How long the next turn will be.
    pub fn next_turn(&self) -> f64 {
        self.next_time
    }

    /// Has the next turn end after about so long, if it would be longer.
    pub fn shorten_turn(&mut self, time: f64) {
        self.next_time = self.next_time.min(time.max(TUNING.shortest_turn));
    }

    /// The time that all candidates have had.
    pub fn spent(&self) -> f64 {
        self.withdrawn_time + self.candidates().map(|candidate| candidate.forecast().spent).sum::<f64>()
    }

    /// The candidates that are still running.
    pub fn candidates(&self) -> impl Iterator<Item = &dyn Candidate<T>> {
        self.candidates.iter().map(|candidate| &**candidate)
    }

    /// The candidates, to be run one by one.
    pub fn into_candidates(self) -> Vec<Box<dyn Candidate<T>>> {
        self.candidates
    }

    /// The candidate that looks best.
    pub fn leader(&self) -> &dyn Candidate<T> {
        &*self.candidates[schedule::leader(&self.forecasts())]
    }

    /// The candidate that had the last turn, and so has found the answer if anyone has.
    pub fn latest(&self) -> &dyn Candidate<T> {
        &*self.candidates[self.last]
    }

    /// The candidate that a checkpoint should hold: the leader, among those that have terms.
    pub fn stored(&self) -> Option<&dyn Candidate<T>> {
        let priority = |candidate: &&dyn Candidate<T>| candidate.forecast().priority();
        self.candidates()
            .filter(|candidate| candidate.term().is_some())
            .min_by(|a, b| priority(a).total_cmp(&priority(b)))
    }
}
