//! Whose turn it is, and for how long. This is the one place where an engine is chosen.
//!
//! Forecasts will be wrong, so the schedule bounds what a wrong one can cost.
//!
//! 1. The *leader* is the candidate with the best [`Forecast::priority`]. That fades as a candidate spends time without
//!    nearing its end, so a rival that looks far worse gets little, and one that looks nearly as good gets much.
//! 2. A leader's forecast is a promise. Whenever it overruns that, the others catch up to a fixed share of its
//!    time, whatever they forecast, and it makes a new promise. So a leader that is wrong again and again costs
//!    at most a constant factor.
//! 3. A leader that has only guessed leads because the others' forecasts are high. Early ones often are, so
//!    the first candidate, which takes every problem, keeps pace with it.
//!
//! Nobody loses work by losing the lead. Time is modelled work, so the schedule is the same on every machine.

use super::{Basis, Forecast};
use crate::run::TUNING;

/// A leader's turn is at most so many times the time that it has had.
const MOST_TURN_GROWTH: f64 = 3.0;
/// The turns of a search that has had so long grow slowly. A pause then costs it nothing, and its priority worsens as it goes.
const LONG_SEARCH: f64 = 1e9;

/// What the schedule keeps for each candidate.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Account {
    /// The time in all by which it said that it would end, once it has led.
    promise: Option<f64>,
    /// The time in all that it is due, because a leader overran.
    due: f64,
    /// How many solutions it has handed over.
    pub handed_over: u64,
    /// The time that it had had when it last handed one over.
    pub last_find: f64,
    /// How many of its solutions were of no use.
    pub rejected: u64,
    /// The time that it took to see that they were.
    pub wasted: f64,
}

/// The candidate with the best priority, and the first of any that tie.
///
/// In a count, the odds of those that only guess are fitted against the loose forecasts of searches. A model's forecast is
/// firmer. So guesses count for far more time once a model has the best forecast, or is well on its way.
pub(super) fn leader(forecasts: &[Forecast]) -> usize {
    let best = |priority: &dyn Fn(&Forecast) -> f64| {
        let by_priority =
            |&a: &usize, &b: &usize| priority(&forecasts[a]).total_cmp(&priority(&forecasts[b]));
        (0..forecasts.len()).min_by(by_priority).expect("a race has a candidate")
    };
    let best_forecast = forecasts[best(&|it| if it.is_guess() { f64::INFINITY } else { it.priority() })];
    let has_model = |it: &Forecast| it.basis == Basis::Model && it.spent > 0.0;
    let is_far_on = |it: &Forecast| has_model(it) && it.left <= TUNING.sweep_in_sight * it.spent;
    let trusts_model =
        !forecasts[0].is_guess() && (has_model(&best_forecast) || forecasts.iter().any(is_far_on));
    best(&|it| it.priority() * if it.is_guess() && trusts_model { TUNING.odds_against_sweep } else { 1.0 })
}

/// The longest turn for a candidate whose forecast rests on only `observed` of its time.
pub(crate) fn longest_turn(observed: f64) -> f64 {
    TUNING.shortest_turn + MOST_TURN_GROWTH * observed
}

/// Holds the leader to its promise, and returns who goes next and for how long.
pub(super) fn next_turn(forecasts: &[Forecast], accounts: &mut [Account]) -> (usize, f64) {
    let leader = leader(forecasts);
    let Forecast { spent, left, basis, .. } = forecasts[leader];
    let is_guess = forecasts[leader].is_guess();
    let promised = *accounts[leader].promise.get_or_insert(spent + left);
    if spent > TUNING.overrun * promised {
        for (account, rival) in accounts.iter_mut().zip(forecasts) {
            let share = if rival.is_guess() { TUNING.guess_overrun_share } else { TUNING.overrun_share };
            account.due = account.due.max(share * spent);
        }
        accounts[leader].promise = Some(spent + left);
    }

    if is_guess && !forecasts[0].is_guess() {
        accounts[0].due = accounts[0].due.max(TUNING.share_beside_guess * spent);
    }

    let is_owed =
        |&rival: &usize| accounts[rival].due >= forecasts[rival].spent + forecasts[rival].least_turn;
    if let Some(rival) = (0..forecasts.len()).find(is_owed) {
        return (rival, accounts[rival].due - forecasts[rival].spent);
    }
    // A pause costs most where threads wait for each other. So turns grow, and faster while the rivals look slow,
    // since a delay then costs them little.
    let rivals = forecasts.iter().enumerate().filter(|&(rival, _)| rival != leader);
    let bearable =
        TUNING.rival_delay * rivals.map(|(_, forecast)| forecast.priority()).fold(f64::INFINITY, f64::min);
    let is_long_search = basis == Basis::Sample && spent > LONG_SEARCH;
    let most_growth = if is_guess || is_long_search { TUNING.least_turn_growth } else { MOST_TURN_GROWTH };
    let time = bearable.clamp(TUNING.least_turn_growth * spent, most_growth * spent);
    (leader, time.max(TUNING.shortest_turn))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a candidate forecasts from what it has spent, and what it really needs.
    type Runner = (fn(f64) -> f64, f64);

    /// The time that all have had when the first of them ends.
    fn race<const N: usize>(runners: [Runner; N]) -> [f64; N] {
        let mut spent = [0.0; N];
        let mut accounts = [Account::default(); N];
        loop {
            let forecast = |at: usize| Forecast::new(spent[at], runners[at].0(spent[at]));
            let (next, time) = next_turn(&std::array::from_fn::<_, N, _>(forecast), &mut accounts);
            spent[next] = runners[next].1.min(spent[next] + time);
            if spent[next] == runners[next].1 {
                return spent;
            }
        }
    }

    #[test]
    fn a_leader_that_keeps_its_promise_shares_nothing() {
        assert_eq!(race([(|spent| 1e10 - spent, 1e10), (|spent| 1e9 - spent, 1e9)]), [0.0, 1e9]);
    }

    #[test]
    fn a_leader_that_is_always_nearly_done_costs_a_constant_factor() {
        for need in [1e7, 1e9, 1e12] {
            let [optimist, pessimist] = race([(|_| 1e3, f64::INFINITY), (|_| f64::INFINITY, need)]);
            let bound = TUNING.overrun * (1.0 + MOST_TURN_GROWTH) / TUNING.overrun_share;
            assert!(pessimist == need && optimist <= bound * need, "{optimist} for {need}");
        }
    }

    #[test]
    fn a_rival_that_looks_endless_gets_no_more_than_its_share() {
        let [leader, rival] = race([(|_| 1e3, 1e10), (|_| f64::INFINITY, f64::INFINITY)]);
        assert!(leader == 1e10 && rival > 0.0 && rival <= TUNING.overrun_share * leader, "{rival}");
    }

    #[test]
    fn the_first_candidate_keeps_pace_with_a_leader_that_guesses() {
        let forecasts = [Forecast::new(1e5, 1e12), Forecast::guess(1e8)];
        assert_eq!(
            next_turn(&forecasts, &mut [Account::default(); 2]),
            (0, TUNING.share_beside_guess * 1e8 - 1e5)
        );
    }

    #[test]
    fn a_search_that_leads_for_a_moment_lets_no_guess_past_a_sweep() {
        let search = Forecast::of_search(4e7, 2e10);
        let sweep = |spent| Forecast { trust: TUNING.sweep_trust, ..Forecast::new(spent, 6e9) };
        let guesser = Forecast::guess(5e7).expecting(3e8);
        assert_eq!([1e9, 1e8].map(|spent| leader(&[search, sweep(spent), guesser])), [0, 2]);
    }

    #[test]
    fn a_long_search_that_looks_slower_than_a_sweep_soon_makes_way() {
        let sweep = Forecast::new(1e10, 2.5e11);
        let mut accounts = [Account::default(); 2];
        let mut searched = 1e9;
        while let (0, time) = next_turn(&[Forecast::of_search(searched, 9e11), sweep], &mut accounts) {
            searched += time;
        }
        assert!(searched < sweep.left / 8.0, "{searched}");
    }

    #[test]
    fn those_who_know_nothing_take_turns() {
        let [first, second] = race([(|spent| spent, 1e10), (|spent| spent, f64::INFINITY)]);
        assert!((0.5..2.0).contains(&(first / second)), "{first} {second}");
    }
}
