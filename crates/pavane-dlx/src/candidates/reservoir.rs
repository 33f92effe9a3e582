//! Uniform samples from one listing, by weighted reservoir sampling.
//!
//! Under a small group only one of each family of subtrees is listed. A solution there has its family's weight, and a sample is
//! turned by a random symmetry at the end.
//!
//! After solutions of weight n, each sample is any of them with a chance in proportion to its weight. When more of weight m have
//! come, it becomes one of those with chance m / (n + m), which keeps that so. They wait until there are as many as samples, so the
//! time is linear.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::{learn, search};
use crate::model::OptionId;
use crate::race::{Candidate, Candidates, Draw, Forecast, Found, Samples, Status, Turn};
use crate::reduce::Subproblem;
use crate::run::{Control, Engine, Executor, Halt, Setup};
use crate::symmetry::Cover;
use crate::util::Lists;

/// `cover` is that of a small group.
pub(super) fn samplers(
    problem: &Subproblem,
    cover: Option<&Arc<Cover>>,
    setup: &Setup,
    draw: Draw,
) -> Candidates<Samples> {
    let listers = match setup.engine {
        Engine::Sweep => Vec::new(),
        Engine::Learn => learn::finders(problem, setup),
        _ => search::exhaustive_listers(problem, cover, setup),
    };
    let enter = |lister| {
        Box::new(Reservoir {
            lister,
            cover: cover.filter(|_| setup.engine != Engine::Learn).cloned(),
            rng: Pcg64::seed_from_u64(draw.seed),
            count: draw.count,
            samples: Vec::new(),
            seen: 0,
            waiting: Lists::default(),
        }) as _
    };
    listers.into_iter().map(enter).collect()
}

struct Reservoir {
    /// It keeps to the cover, and never repeats itself.
    lister: Box<dyn Candidate<Found>>,
    cover: Option<Arc<Cover>>,
    rng: Pcg64,
    count: usize,
    /// They are drawn from the first solutions, whose weights add up to `seen`.
    samples: Samples,
    seen: u64,
    waiting: Lists<OptionId>,
}

impl Reservoir {
    fn draw_from_waiting(&mut self) {
        let mut weight = 0;
        let mut add = |solution| {
            weight += self.cover.as_ref().map_or(1, |cover| cover.weight_of(solution));
            weight
        };
        let ends: Vec<u64> = self.waiting.iter().map(&mut add).collect();
        if weight == 0 {
            return;
        }
        self.seen += weight;
        self.samples.resize(self.count, Vec::new());
        for sample in &mut self.samples {
            let drawn = self.rng.random_range(0..self.seen);
            if drawn < weight {
                self.waiting[ends.partition_point(|&end| end <= drawn)].clone_into(sample);
            }
        }
        self.waiting.clear();
    }

    fn take_samples(&mut self) -> Samples {
        let symmetries = self.cover.iter().flat_map(|cover| cover.symmetries()).collect::<Vec<_>>();
        let mut turn = |sample: Vec<OptionId>| {
            symmetries.choose(&mut self.rng).map(|it| it.image_of(&sample)).unwrap_or(sample)
        };
        self.samples.drain(..).map(&mut turn).collect()
    }
}

impl Candidate<Samples> for Reservoir {
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Samples>, Halt> {
        Ok(self.lister.advance(time, executor, control)?.and_then(|found| {
            self.waiting.append(&found.solutions);
            // The lists are numbered in 32 bits.
            let is_full = self.waiting.len() >= self.count || self.waiting.values.len() > 1 << 28;
            if is_full || !found.has_more {
                self.draw_from_waiting();
            }
            if found.has_more { Turn::Paused } else { Turn::Answered(self.take_samples()) }
        }))
    }
}

impl Status for Reservoir {
    fn inner(&self) -> Option<&dyn Status> {
        Some(&*self.lister)
    }

    fn forecast(&self) -> Forecast {
        self.lister.forecast()
    }
}
