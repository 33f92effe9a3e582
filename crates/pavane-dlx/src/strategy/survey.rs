//! The size of a search, from random probes.

use crate::walk::{Guess, Subtree, Walker};
use crate::{Engine, Error};

/// Hasty probes put a search on `bits` at about this many times its work.
pub(super) const HASTE: f64 = 2.0;

/// How many times its work hasty probes put this walker's search at.
pub fn haste(walker: &Walker) -> f64 {
    if walker.engine_used() == Engine::Bits { HASTE } else { 1.0 }
}

/// A running estimate of a search over some subtrees.
///
/// Probes go where they reduce the error most: to the subtrees that look largest.
#[derive(Clone, Debug)]
pub struct Survey {
    strata: Vec<Stratum>,
    seed: u64,
    hasty: bool,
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
    pub fn new(subtrees: impl IntoIterator<Item = (Subtree, u64)>, seed: u64) -> Self {
        let stratum = |(subtree, weight): (Subtree, u64)| Stratum {
            subtree,
            weight: weight as f64,
            probes: 0.0,
            sum: Guess::default(),
            sum_of_squares: Guess::default(),
        };
        Self { strata: subtrees.into_iter().map(stratum).collect(), seed, hasty: false, probes: 0, spent: 0 }
    }

    /// The same with far quicker probes, whose figures for nodes and work are good only for making choices.
    pub fn hasty(self) -> Self {
        Self { hasty: true, ..self }
    }

    /// Makes one more probe, with a walker of the subtrees' problem.
    pub fn probe(&mut self, walker: &mut Walker) -> Result<(), Error> {
        // Steering by a stratum's own mean would starve one whose first probes were unlucky, so a third
        // of the probes go round evenly.
        let evenly = self.probes.is_multiple_of(3) || !self.is_complete();
        let urgency = |stratum: &Stratum| match evenly {
            true => -stratum.probes,
            false => stratum.sum.work / (stratum.probes * stratum.probes),
        };
        let Some(stratum) = self.strata.iter_mut().min_by(|a, b| urgency(b).total_cmp(&urgency(a))) else {
            return Ok(());
        };
        let before = walker.tally().work;
        let mut guess =
            walker.probe_with(&stratum.subtree, self.seed.rotate_left(32) ^ self.probes, self.hasty)?;
        guess.solutions *= stratum.weight;
        stratum.probes += 1.0;
        stratum.sum.add(1.0, guess);
        stratum.sum_of_squares.add(1.0, guess.map(|value| value * value));
        self.probes += 1;
        self.spent += (walker.tally().work - before).max(100);
        Ok(())
    }

    /// Whether every subtree has had a probe.
    pub fn is_complete(&self) -> bool {
        self.probes >= self.strata.len() as u64
    }

    /// The probes made.
    pub fn probes(&self) -> u64 {
        self.probes
    }

    /// The work that they took.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The estimate for all subtrees that have had a probe.
    pub fn mean(&self) -> Guess {
        let mut mean = Guess::default();
        self.probed().for_each(|stratum| mean.add(1.0 / stratum.probes, stratum.sum));
        mean
    }

    /// The estimate of the work, with subtrees that have had no probe taken to be like the others.
    pub fn work(&self) -> f64 {
        self.mean().work * (self.strata.len() as f64 / self.probes.max(1) as f64).max(1.0)
    }

    /// The estimate's standard error.
    pub fn error(&self) -> Guess {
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
