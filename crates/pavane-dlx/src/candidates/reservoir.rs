//! Uniform samples from one listing of all solutions, by reservoir sampling.
//!
//! After n solutions, each sample is any of them with equal chance. When m more have come, it becomes one of those with chance
//! m / (n + m), which keeps that so. They wait until there are as many as samples, so the time is linear.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::{learn, search};
use crate::model::OptionId;
use crate::race::{Candidate, Candidates, Draw, Forecast, Found, Samples, Status, Turn};
use crate::reduce::Subproblem;
use crate::run::{Control, Engine, Executor, Halt, Setup};
use crate::util::Lists;

pub(super) fn samplers(problem: &Subproblem, setup: &Setup, draw: Draw) -> Candidates<Samples> {
    let listers = match setup.engine {
        Engine::Sweep => Vec::new(),
        Engine::Learn => learn::finders(problem, setup),
        _ => search::exhaustive_listers(problem, setup),
    };
    let enter = |lister| {
        let rng = Pcg64::seed_from_u64(draw.seed);
        Box::new(Reservoir {
            lister,
            rng,
            count: draw.count,
            samples: Vec::new(),
            seen: 0,
            waiting: Lists::default(),
        }) as _
    };
    listers.into_iter().map(enter).collect()
}

struct Reservoir {
    /// It never repeats itself.
    lister: Box<dyn Candidate<Found>>,
    rng: Pcg64,
    count: usize,
    /// They are drawn from the first `seen` solutions.
    samples: Samples,
    seen: u64,
    waiting: Lists<OptionId>,
}

impl Reservoir {
    fn draw_from_waiting(&mut self) {
        if self.waiting.len() == 0 {
            return;
        }
        self.seen += self.waiting.len() as u64;
        self.samples.resize(self.count, Vec::new());
        for sample in &mut self.samples {
            let drawn = self.rng.random_range(0..self.seen);
            if drawn < self.waiting.len() as u64 {
                self.waiting[drawn as usize].clone_into(sample);
            }
        }
        self.waiting.clear();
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
            if found.has_more { Turn::Paused } else { Turn::Answered(std::mem::take(&mut self.samples)) }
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
