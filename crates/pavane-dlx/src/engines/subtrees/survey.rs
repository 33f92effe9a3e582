//! The size of a search, from random probes.

use crate::engines::walk::{Depth, Probe, Tree};
use crate::model::Subtree;
use crate::run::{Control, Effort, Findings, Guess, Halt};

/// A probe is charged at least this much, so that a budget for probes always runs out.
const LEAST_PROBE_WORK: u64 = 100;

/// A running estimate of a search over some subtrees.
///
/// Probes go where they reduce the error most: to the subtrees that look largest.
#[derive(Clone, Debug)]
pub(crate) struct Survey {
    strata: Vec<Stratum>,
    seed: u64,
    depth: Depth,
    is_cut_short: bool,
    probes: u64,
    spent: u64,
}

#[derive(Clone, Debug)]
struct Stratum {
    subtree: Subtree,
    weight: f64,
    probes: f64,
    sum: Guess,
    sum_of_squares: Guess,
}

impl Survey {
    /// Each solution of a subtree counts as many as its weight.
    pub fn new(subtrees: impl IntoIterator<Item = (Subtree, f64)>, seed: u64, depth: Depth) -> Self {
        let stratum = |(subtree, weight): (Subtree, f64)| Stratum {
            subtree,
            weight,
            probes: 0.0,
            sum: Guess::default(),
            sum_of_squares: Guess::default(),
        };
        Self {
            strata: subtrees.into_iter().map(stratum).collect(),
            seed,
            depth,
            is_cut_short: false,
            probes: 0,
            spent: 0,
        }
    }

    /// Makes one more probe, with a walker of the subtrees' problem.
    pub fn probe(&mut self, walker: &mut dyn Tree, control: &mut Control) -> Result<(), Halt> {
        // Steering by a stratum's own mean would neglect one whose first probes were unlucky, so a third
        // of the probes go round evenly.
        let evenly = self.probes.is_multiple_of(3) || !self.effort().is_complete;
        let urgency = |stratum: &Stratum| match evenly {
            true => -stratum.probes,
            false => stratum.sum.work / (stratum.probes * stratum.probes),
        };
        let Some(stratum) = self.strata.iter_mut().min_by(|a, b| urgency(b).total_cmp(&urgency(a))) else {
            return Ok(());
        };
        let before = walker.tally().work;
        let seed = self.seed.rotate_left(32) ^ self.probes;
        let Probe { mut guess, is_cut_short } = walker.probe(&stratum.subtree, seed, self.depth, control)?;
        self.is_cut_short |= is_cut_short;
        guess.solutions *= stratum.weight;
        stratum.probes += 1.0;
        stratum.sum.add(1.0, guess);
        stratum.sum_of_squares.add(1.0, guess.map(|value| value * value));
        self.probes += 1;
        self.spent += (walker.tally().work - before).max(LEAST_PROBE_WORK);
        Ok(())
    }

    pub fn effort(&self) -> Effort {
        Effort { probes: self.probes, work: self.spent, is_complete: self.probes >= self.strata.len() as u64 }
    }

    /// Subtrees that have had no probe are taken to be like the others.
    pub fn findings(&self) -> Findings {
        let effort = self.effort();
        let mut mean = Guess::default();
        let scale = (self.strata.len() as f64 / self.probes.max(1) as f64).max(1.0);
        self.probed().for_each(|stratum| mean.add(scale / stratum.probes, stratum.sum));
        let error = self.error().map(|error| scale * error);
        Findings { mean, error, is_too_low: self.is_cut_short || !effort.is_complete, effort }
    }

    /// The standard error of the probed subtrees' sum.
    fn error(&self) -> Guess {
        let mut variance = Guess::default();
        for Stratum { probes, sum, sum_of_squares, .. } in self.probed() {
            let mut spread = *sum_of_squares;
            if *probes > 1.0 {
                spread.add(-1.0 / probes, sum.map(|value| value * value));
            }
            variance.add(1.0 / (probes * (probes - 1.0).max(1.0)), spread);
        }
        variance.map(|value| if value.is_nan() { f64::INFINITY } else { value.max(0.0).sqrt() })
    }

    fn probed(&self) -> impl Iterator<Item = &Stratum> {
        self.strata.iter().filter(|stratum| stratum.probes > 0.0)
    }
}
