//! The sweep with costs: it covers the cells in a fixed order, and of the paths to one frontier keeps the cheapest.
//!
//! A path's *excess* is what it has cost beyond the bound of the root's prices. It never falls, so a path is dropped once
//! its excess would pass the cutoff. A pass also keeps only so many paths at each level, those with the least excess.
//! A narrow pass finds good solutions at once, and one that has had to drop no other path is a proof. Each is wider
//! than the last.
//!
//! Where several solutions are wanted, no two paths are merged.

mod layout;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::engines::incumbents::Incumbents;
use crate::engines::priced::Costing;
use crate::model::{ItemId, Matrix, OptionId};
use crate::run::{Control, Stopped, TUNING};
use layout::BeamLayout;

/// The first pass keeps so many paths at each level.
const FIRST_BEAM: usize = 64;
/// With more paths, choosing among them would keep a limit waiting.
const WIDEST_BEAM: usize = 1_048_576;
/// The bytes of a path in the two levels and their table, and of one step of its history.
const PATH_BYTES: usize = 600;
const STEP_BYTES: usize = size_of::<Step>();

/// The last option of a path, and the step before that.
#[derive(Clone, Copy)]
struct Step {
    option: OptionId,
    before: Option<u32>,
}

#[derive(Clone, Copy)]
struct Path {
    state: u128,
    excess: i128,
    /// Its latest step in the history, and an option that it has taken since.
    step: Option<u32>,
    option: Option<OptionId>,
}

struct Pass {
    width: usize,
    level: usize,
    /// The paths at this level that are yet to go on, those at the next, and where each state is among those.
    paths: Vec<Path>,
    next: Vec<Path>,
    places: FxHashMap<u128, u32>,
    history: Vec<Step>,
    /// The least excess of a path that it has dropped for want of room.
    least_dropped: i128,
}

impl Pass {
    fn new(width: usize) -> Self {
        let paths = vec![Path { state: 0, excess: 0, step: None, option: None }];
        let (next, places, history) = Default::default();
        Self { width, level: 0, paths, next, places, history, least_dropped: i128::MAX }
    }

    fn keep(&mut self, path: Path, merges: bool) {
        let place =
            if merges { *self.places.entry(path.state).or_insert(self.next.len() as u32) } else { u32::MAX };
        match self.next.get_mut(place as usize) {
            Some(other) if path.excess < other.excess => *other = path,
            Some(_) => {}
            None => self.next.push(path),
        }
    }

    /// Keeps the best of the next level's paths.
    fn narrow(&mut self) {
        if self.next.len() > self.width {
            let (_, first_dropped, _) =
                self.next.select_nth_unstable_by_key(self.width, |path| (path.excess, path.state));
            self.least_dropped = self.least_dropped.min(first_dropped.excess);
            self.next.truncate(self.width);
        }
        self.places.clear();
    }

    fn finish_level(&mut self) {
        self.narrow();
        debug_assert!(self.paths.is_empty() && self.next.len() <= self.width);
        for path in &mut self.next {
            if let Some(option) = path.option.take() {
                self.history.push(Step { option, before: path.step.replace(self.history.len() as u32) });
            }
        }
        std::mem::swap(&mut self.paths, &mut self.next);
        self.level += 1;
    }

    fn solution(&self, path: &Path) -> Vec<OptionId> {
        let steps = std::iter::successors(path.step, |&step| self.history[step as usize].before);
        let mut options: Vec<_> = steps.map(|step| self.history[step as usize].option).collect();
        options.sort_unstable();
        options
    }
}

/// Where a beam stands after a turn.
pub(crate) enum BeamOutcome {
    Paused,
    /// Every solution that would win a place has been offered.
    Proved,
    /// The widest pass that the memory allows was no proof.
    TooNarrow,
}

pub(crate) struct Beam {
    layout: BeamLayout,
    incumbents: Arc<Incumbents>,
    parts: i128,
    widest: usize,
    pass: Pass,
    work: u64,
}

impl Beam {
    /// `None` if the frontiers of this order are too wide for a state.
    pub(crate) fn new(
        matrix: &Matrix,
        order: &[ItemId],
        costing: &Costing,
        incumbents: Arc<Incumbents>,
        memory: usize,
        control: &mut Control,
    ) -> Result<Option<Self>, Stopped> {
        let Some(layout) = BeamLayout::new(matrix, order, costing, control)? else { return Ok(None) };
        let widest = (memory / (PATH_BYTES + STEP_BYTES * layout.cells.len())).min(WIDEST_BEAM);
        let pass = Pass::new(widest.min(FIRST_BEAM));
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
        let merges = self.incumbents.places == 1;
        let level = pass.level;
        let before = path.excess;
        let mut arrive = |mut path: Path| {
            for &(field, price, assumed) in &layout.closing[level] {
                let load = field.load(path.state);
                if load < field.lower.into() {
                    return;
                }
                path.excess += i128::from(price) * (i128::from(load) - i128::from(assumed));
                path.state &= !field.mask();
            }
            debug_assert!(path.excess >= before, "an excess never falls");
            if path.excess <= gap {
                self.work += TUNING.beam_path_work;
                pass.keep(path, merges);
            }
        };
        if path.state & layout.cells[level] != 0 {
            return arrive(path);
        }
        for step in layout.moves[level]
            .iter()
            .filter(|it| it.bits & path.state == 0 && path.excess + it.excess <= gap)
        {
            let mut counted = layout.counted[step.option.index()].iter();
            if let Some(state) =
                counted.try_fold(path.state | step.bits, |state, &(field, weight)| field.add(state, weight))
            {
                arrive(Path { state, excess: path.excess + step.excess, option: Some(step.option), ..path });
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
                    control.visited(self.pass.next.len().min(self.pass.width) as u64);
                    self.pass.finish_level();
                }
                None if self.pass.least_dropped > self.gap() => return Ok(BeamOutcome::Proved),
                None if self.pass.width >= self.widest => return Ok(BeamOutcome::TooNarrow),
                None => {
                    self.pass = Pass::new(self.widest.min(TUNING.beam_growth * self.pass.width));
                    return Ok(BeamOutcome::Paused);
                }
            }
            if self.pass.next.len() > TUNING.beam_growth * self.pass.width {
                self.pass.narrow();
                self.pass.places.extend(self.pass.next.iter().map(|path| path.state).zip(0..));
            }
            self.work += 4;
            control.spend((self.work - before) as usize)?;
        }
        Ok(BeamOutcome::Paused)
    }
}
