//! What a row should achieve, and whether it did.

use super::measure::Sample;
use super::report::Figures;
use crate::workspace::ENGINES;

/// Ten times the work may cost this many times as much: the edges of a small board weigh more.
const LINEAR: f64 = 12.0;
/// The time may be this many times the baseline's, which leaves room for noise.
const SAME_SPEED: f64 = 1.05;
/// The share of AVX-512's speed that is asked of AVX2.
const AVX2_SHARE: f64 = 0.5;
/// The name of the other build, among a row's figures.
pub const BASELINE: &str = "baseline";

/// The first three are stated for AVX-512. They ask half the speed of AVX2, and a fifth of the portable backend.
#[derive(Clone, Copy)]
pub enum Target {
    /// At most so many units of time.
    Units(f64),
    /// So many times as fast as `classic.c`.
    AheadOfClassic(f64),
    /// So many times as fast as the fastest peer.
    AheadOfPeers(f64),
    /// At most so many units of time with AVX2 or better, and five halves of that without.
    Avx2Units(f64),
    /// The portable backend takes at most so many times as long as AVX2. Only a run on AVX2 can tell.
    PortableWithin(f64),
    /// So many times as fast as `sweep.rs`.
    AheadOfSketch(f64),
    /// So many times as fast as one thread, by the clock on the wall.
    Speedup(f64),
    Milliseconds(f64),
    Megabytes(f64),
    AutoNearBest,
    NeverBehindLinks,
    LinksMatchClassic,
    LinearTime,
    LinearNodes,
    LinearMemory,
    /// No slower than another build. A row on several threads goes by the clock on the wall.
    KeepsPace {
        by_wall: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    AtLeast(f64),
    AtMost(f64),
}

pub struct Verdict {
    pub quantity: &'static str,
    pub bound: Bound,
    /// `None` where a run that it needs is missing.
    pub measured: Option<f64>,
}

impl Verdict {
    pub fn is_met(&self) -> Option<bool> {
        self.measured.map(|measured| match self.bound {
            Bound::AtLeast(least) => measured >= least,
            Bound::AtMost(most) => measured <= most,
        })
    }
}

impl Target {
    pub fn judge(self, figures: &Figures, unit: Option<f64>, backend: &str) -> Verdict {
        use Bound::{AtLeast, AtMost};
        let share = match backend {
            "avx512" => 1.0,
            "avx2" => AVX2_SHARE,
            _ => 0.2,
        };
        let ratio = |above: Option<f64>, below: Option<f64>| Some(above? / below?);
        let ours = figures.of("pavane");
        let tenth = figures.of("a tenth");
        let time = |name| figures.of(name).map(|sample| sample.cpu);
        let wall = |name| figures.of(name).map(|sample| sample.wall);
        let lead = |theirs| ratio(theirs, time("pavane"));
        let growth = |of: fn(&Sample) -> Option<f64>| ratio(ours.and_then(of), tenth.and_then(of));
        let (quantity, bound, measured) = match self {
            Self::Units(most) if most < 1.0 => ("unit / time", AtLeast(share / most), lead(unit)),
            Self::Units(most) => ("time / unit", AtMost(most / share), ratio(time("pavane"), unit)),
            Self::Avx2Units(most) => {
                return Self::Units(most * share.max(AVX2_SHARE)).judge(figures, unit, backend);
            }
            Self::PortableWithin(most) => {
                let slowness = ratio(time("portable"), time("pavane"));
                ("portable / AVX2", AtMost(most), slowness.filter(|_| backend == "avx2"))
            }
            Self::AheadOfClassic(by) => ("classic.c / time", AtLeast(by * share), lead(time("classic.c"))),
            Self::AheadOfPeers(by) => ("best peer / time", AtLeast(by * share), lead(figures.best_peer())),
            Self::AheadOfSketch(by) => ("sweep.rs / time", AtLeast(by), lead(time("sweep.rs"))),
            Self::Speedup(by) => ("one thread / two", AtLeast(by), ratio(wall("one thread"), wall("pavane"))),
            Self::Milliseconds(most) => ("milliseconds", AtMost(most), time("pavane").map(|time| time * 1e3)),
            Self::Megabytes(most) => ("megabytes", AtMost(most), ours.map(|sample| sample.megabytes)),
            Self::AutoNearBest => {
                let best = ENGINES.into_iter().filter_map(time).reduce(f64::min);
                ("time / best engine", AtMost(1.3), ratio(time("pavane"), best))
            }
            Self::NeverBehindLinks => ("links / time", AtLeast(1.0), lead(time("links"))),
            Self::LinksMatchClassic => {
                ("classic.c / links", AtLeast(1.0), ratio(time("classic.c"), time("links")))
            }
            Self::KeepsPace { by_wall } => {
                let clock = |name| if by_wall { wall(name) } else { time(name) };
                ("time / baseline", AtMost(SAME_SPEED), ratio(clock("pavane"), clock(BASELINE)))
            }
            Self::LinearTime => ("time / a tenth's", AtMost(LINEAR), growth(|sample| Some(sample.cpu))),
            Self::LinearNodes => {
                ("nodes / a tenth's", AtMost(LINEAR), growth(|sample| Some(sample.nodes? as f64)))
            }
            Self::LinearMemory => {
                ("memory / a tenth's", AtMost(LINEAR), growth(|sample| Some(sample.megabytes)))
            }
        };
        Verdict { quantity, bound, measured }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::measure::Failure;
    use crate::bench::report::Line;

    fn figures(times: &[(&str, Result<f64, Failure>)]) -> Figures {
        let line = |(name, time): &(&str, Result<f64, Failure>)| Line {
            name: name.to_string(),
            is_peer: name.starts_with("peer"),
            runs: 1,
            best: time.clone().map(|cpu| Sample {
                cpu,
                wall: cpu,
                megabytes: 1.0,
                nodes: None,
                engine: None,
            }),
        };
        Figures(times.iter().map(line).collect())
    }

    #[test]
    fn speed_targets_follow_the_backend() {
        let figures = figures(&[("pavane", Ok(0.04))]);
        let met = |units, unit, backend| Target::Units(units).judge(&figures, unit, backend).is_met();
        assert_eq!(met(1.0 / 240.0, Some(6.0), "avx512"), Some(false));
        assert_eq!(met(1.0 / 240.0, Some(6.0), "avx2"), Some(true));
        assert_eq!(met(2.0, Some(0.005), "avx2"), Some(false));
        assert_eq!(met(2.0, Some(0.005), "portable"), Some(true));
        assert_eq!(met(2.0, None, "avx2"), None);
        let meets = |units, backend| Target::Avx2Units(units).judge(&figures, Some(0.01), backend).is_met();
        for (backend, least) in [("avx512", 4.0), ("avx2", 4.0), ("portable", 1.6)] {
            assert_eq!([0.99, 1.01].map(|share| meets(share * least, backend)), [Some(false), Some(true)]);
        }
    }

    #[test]
    fn a_loss_of_over_a_twentieth_to_the_baseline_is_flagged() {
        let met = |ours| {
            let figures = figures(&[("pavane", Ok(ours)), (BASELINE, Ok(2.0))]);
            Target::KeepsPace { by_wall: false }.judge(&figures, None, "avx2").is_met()
        };
        assert_eq!([1.0, 2.08, 2.12].map(met), [Some(true), Some(true), Some(false)]);
    }

    #[test]
    fn the_fastest_rival_that_was_right_is_the_one_to_beat() {
        let figures = figures(&[
            ("pavane", Ok(1.0)),
            ("links", Ok(4.0)),
            ("sweep", Ok(0.5)),
            ("peer a", Ok(3.0)),
            ("peer b", Ok(1.5)),
            ("peer c", Err(Failure::Wrong)),
        ]);
        let judge = |target: Target| {
            let verdict = target.judge(&figures, None, "avx512");
            (verdict.measured, verdict.is_met())
        };
        assert_eq!(judge(Target::AheadOfPeers(2.0)), (Some(1.5), Some(false)));
        assert_eq!(judge(Target::AutoNearBest), (Some(2.0), Some(false)));
        assert_eq!(judge(Target::NeverBehindLinks), (Some(4.0), Some(true)));
    }
}
