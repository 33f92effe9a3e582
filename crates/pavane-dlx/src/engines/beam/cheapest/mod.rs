//! The beam that looks for the cheapest solutions. Its levels are the cells, and its states are frontiers.
//!
//! A path's cost is its *excess*: what it has paid beyond the bound of the root's prices. It never falls, so a path is dropped
//! once its excess would pass the cutoff.
//! A narrow pass finds good solutions at once, and one that has had to drop no other path is a proof. Each is wider
//! than the last.
//!
//! Where several solutions are wanted, no two paths are merged.

mod layout;

use std::sync::Arc;

use super::pass::{Pass, Path};
use crate::engines::incumbents::Incumbents;
use crate::engines::priced::Costing;
use crate::model::{ItemId, Matrix};
use crate::run::{Control, Stopped, TUNING};
use layout::{CheapestLayout, Closing};

/// The first pass keeps so many paths at each level.
const FIRST_BEAM: usize = 64;
/// With more paths, choosing among them would keep a limit waiting.
const WIDEST_BEAM: usize = 1_048_576;

/// Where a beam stands after a turn.
pub(crate) enum BeamOutcome {
    Paused,
    /// Every solution that would win a place has been offered.
    Proved,
    /// The widest pass that the memory allows was no proof.
    TooNarrow,
}

pub(crate) struct CheapestBeam {
    layout: CheapestLayout,
    incumbents: Arc<Incumbents>,
    parts: i128,
    widest: usize,
    pass: Pass,
    work: u64,
}

impl CheapestBeam {
    /// `None` if the frontiers of this order are too wide for a state.
    pub(crate) fn new(
        matrix: &Matrix,
        order: &[ItemId],
        costing: &Costing,
        incumbents: Arc<Incumbents>,
        memory: usize,
        control: &mut Control,
    ) -> Result<Option<Self>, Stopped> {
        let Some(layout) = CheapestLayout::new(matrix, order, costing, control)? else { return Ok(None) };
        let widest = Pass::widest(memory, layout.cells.len(), 0).min(WIDEST_BEAM);
        let pass = Pass::new(widest.min(FIRST_BEAM), incumbents.places == 1);
        Ok(Some(Self { layout, incumbents, parts: costing.prices.parts.into(), widest, pass, work: 0 }))
    }

    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// The most excess with which a solution would win a place.
    fn gap(&self) -> i128 {
        self.incumbents.cutoff() * self.parts - self.layout.least
    }

    /// Takes a path on to the next level, in every way that it can.
    fn expand(&mut self, path: Path, gap: i128) {
        let layout = &self.layout;
        let pass = &mut self.pass;
        let level = pass.level;
        let before = path.cost;
        let mut arrive = |mut path: Path| {
            for &Closing { field, price, assumed } in &layout.closing[level] {
                let load = field.load(path.state);
                if load < field.lower.into() {
                    return;
                }
                path.cost += i128::from(price) * (i128::from(load) - i128::from(assumed));
                path.state &= !field.mask();
            }
            debug_assert!(path.cost >= before, "an excess never falls");
            if path.cost <= gap {
                self.work += TUNING.beam_path_work;
                pass.keep(path);
            }
        };
        if path.state & layout.cells[level] != 0 {
            return arrive(path);
        }
        for step in
            layout.moves[level].iter().filter(|it| it.bits & path.state == 0 && path.cost + it.excess <= gap)
        {
            let mut counted = layout.counted[step.option.index()].iter();
            if let Some(state) =
                counted.try_fold(path.state | step.bits, |state, &(field, weight)| field.add(state, weight))
            {
                arrive(path.taking(step.option, state, path.cost + step.excess));
            }
        }
        self.work += 2 * layout.moves[level].len() as u64;
    }

    /// Does about so much work, and pauses too before each wider pass.
    pub(crate) fn run(&mut self, work: u64, control: &mut Control) -> Result<BeamOutcome, Stopped> {
        let last_work = self.work.saturating_add(work);
        let gap = self.gap();
        while self.work < last_work {
            let before = self.work;
            match self.pass.paths.pop() {
                Some(path) if self.pass.level == self.layout.cells.len() => {
                    self.incumbents.offer(&self.pass.solution(&path))
                }
                Some(path) => self.expand(path, gap),
                None if self.pass.level < self.layout.cells.len() => {
                    self.pass.finish_level();
                    control.visited(self.pass.paths.len() as u64);
                }
                None if self.pass.least_dropped > self.gap() => return Ok(BeamOutcome::Proved),
                None if self.pass.width >= self.widest => return Ok(BeamOutcome::TooNarrow),
                None => {
                    let width = self.widest.min(TUNING.beam_growth * self.pass.width);
                    self.pass = Pass::new(width, self.incumbents.places == 1);
                    return Ok(BeamOutcome::Paused);
                }
            }
            self.work += 4;
            control.spend((self.work - before) as usize)?;
        }
        Ok(BeamOutcome::Paused)
    }
}
