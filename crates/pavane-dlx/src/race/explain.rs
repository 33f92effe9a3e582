//! Why a candidate is ahead, in words for the user.

use super::{Candidate, Forecast, Race};
use crate::run::Engine;

impl<T> Race<T> {
    /// A candidate and why it is ahead, such as "a sweep, because that engine was asked for".
    pub fn explain(&self, chosen: &dyn Candidate<T>, demanded: Engine) -> String {
        let rivals =
            self.candidates().filter(|&it| !std::ptr::addr_eq(it, chosen) && !it.forecast().is_guess());
        let reasons: Vec<_> = rivals.map(why_behind).chain(self.withdrawals.iter().cloned()).collect();
        let forecast = chosen.forecast();
        let reason = match demanded {
            Engine::Auto if reasons.is_empty() => "it was stored".to_owned(),
            _ if reasons.is_empty() => "that engine was asked for".to_owned(),
            _ if forecast.is_guess() => reasons.join(", and "),
            _ => format!("it {}, and {}", looked_like(&forecast), reasons.join(", and ")),
        };
        format!("{}, because {reason}", chosen.describe())
    }
}

fn why_behind<T>(rival: &dyn Candidate<T>) -> String {
    let name = rival.describe();
    match rival.forecast() {
        Forecast { spent: 0.0, .. } => format!("{name} was not worth setting up"),
        Forecast { lacks_memory: true, .. } => format!("{name} looked too large for the memory"),
        forecast => format!("{name} {}", looked_like(&forecast)),
    }
}

/// The whole time of a forecast, in seconds. A unit of time is about a nanosecond.
fn looked_like(forecast: &Forecast) -> String {
    format!("looked like {:.1e} s", (forecast.spent + forecast.left) / 1e9)
}
