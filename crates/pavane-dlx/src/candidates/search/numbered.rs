//! Uniform samples by search: one counts the solutions, and a second picks those whose numbers were drawn.

use num_traits::ToPrimitive;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::searcher::Searcher;
use crate::engines::walk::{Tree, Walker};
use crate::engines::way::Way;
use crate::race::{Candidate, Draw, Forecast, Samples, Turn};
use crate::reduce::Subproblem;
use crate::run::{Control, Crew, Engine, Event, Halt, Setup};

pub(super) struct Numbered {
    problem: Subproblem,
    setup: Setup,
    draw: Draw,
    counter: Searcher,
    picker: Option<Picker>,
}

struct Picker {
    walker: Walker,
    /// The number of each solution still wanted, from 1, and its place among the samples. The next is last.
    wanted: Vec<(u128, usize)>,
    samples: Samples,
}

impl Numbered {
    pub(super) fn new(problem: &Subproblem, setup: &Setup, draw: Draw) -> Self {
        Self {
            problem: problem.clone(),
            setup: *setup,
            draw,
            counter: Searcher::new(problem, setup, Way::Plain),
            picker: None,
        }
    }
}

impl Picker {
    fn new(walker: Walker, total: u128, Draw { count, seed }: Draw) -> Self {
        let (mut rng, count) = (Pcg64::seed_from_u64(seed), if total == 0 { 0 } else { count });
        let mut wanted: Vec<_> = (0..count).map(|place| (rng.random_range(1..=total), place)).collect();
        wanted.sort_unstable_by(|a, b| b.cmp(a));
        Self { walker, wanted, samples: vec![Vec::new(); count] }
    }

    fn pick(&mut self, work: u64, control: &mut Control) -> Result<Turn<Samples>, Halt> {
        let last_work = self.walker.tally().work.saturating_add(work);
        while let Some(&(number, place)) = self.wanted.last() {
            if self.walker.tally().solutions == number {
                self.samples[place] = self.walker.solution().to_vec();
                self.wanted.pop();
                continue;
            }
            match self.walker.find_until(last_work, control)? {
                Event::Solution => {}
                Event::Paused => return Ok(Turn::Paused),
                Event::Finished => return Err(Halt::Inconsistent),
            }
        }
        Ok(Turn::Finished(std::mem::take(&mut self.samples)))
    }
}

impl Candidate<Samples> for Numbered {
    fn advance(
        &mut self,
        time: f64,
        crew: &mut dyn Crew,
        control: &mut Control,
    ) -> Result<Turn<Samples>, Halt> {
        if let Some(picker) = &mut self.picker {
            return picker.pick(time as u64, control);
        }
        if let Turn::Finished(total) = self.counter.advance(time, crew, control)? {
            let walker = Walker::set_up(&self.problem.matrix, &self.setup, control)?;
            self.picker = Some(Picker::new(walker, total.to_u128().ok_or(Halt::Inconsistent)?, self.draw));
        }
        Ok(Turn::Paused)
    }

    /// Picking takes about as long as counting.
    fn forecast(&self) -> Forecast {
        let count = self.counter.forecast();
        let picked = self.picker.as_ref().map_or(0.0, |picker| picker.walker.tally().work as f64);
        let to_pick = (count.spent + count.left - picked).max(0.0);
        Forecast { spent: count.spent + picked, left: count.left + to_pick, ..count }
    }

    fn describe(&self) -> String {
        "two searches".to_owned()
    }

    fn engine(&self) -> Engine {
        self.counter.engine()
    }
}
