//! The sweep with costs: it covers the cells in a fixed order, and of the ways to one frontier keeps the cheapest.
//!
//! A way's *excess* is what it has cost beyond the bound of the root's prices. It never falls, so a way is dropped once
//! its excess would pass the ceiling. A pass also keeps only so many ways at each level, those with the least excess.
//! A narrow pass finds good solutions at once, and one that has had to drop no other way is a proof. Each is wider
//! than the last.
//!
//! Where several solutions are wanted, no two ways are merged.

mod layout;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::engines::podium::Podium;
use crate::engines::priced::Costing;
use crate::model::{ItemId, Matrix, OptionId};
use crate::run::{Control, Stopped, TUNING};
use layout::Layout;

/// The bytes of a way in the two levels and their table, and of one step of its history.
const WAY_BYTES: usize = 600;
const STEP_BYTES: usize = size_of::<Step>();

/// The last option of a way, and the step before that.
#[derive(Clone, Copy)]
struct Step {
    option: OptionId,
    before: Option<u32>,
}

#[derive(Clone, Copy)]
struct Way {
    state: u128,
    excess: i128,
    /// Its latest step in the history, and an option that it has taken since.
    step: Option<u32>,
    option: Option<OptionId>,
}

struct Pass {
    width: usize,
    level: usize,
    /// The ways at this level that are yet to go on, those at the next, and where each state is among those.
    ways: Vec<Way>,
    next: Vec<Way>,
    places: FxHashMap<u128, u32>,
    history: Vec<Step>,
    /// The least excess of a way that it has dropped for want of room.
    least_dropped: i128,
}

impl Pass {
    fn new(width: usize) -> Self {
        let (ways, (next, places, history)) =
            (vec![Way { state: 0, excess: 0, step: None, option: None }], Default::default());
        Self { width, level: 0, ways, next, places, history, least_dropped: i128::MAX }
    }

    fn keep(&mut self, way: Way, merges: bool) {
        let place =
            if merges { *self.places.entry(way.state).or_insert(self.next.len() as u32) } else { u32::MAX };
        match self.next.get_mut(place as usize) {
            Some(other) if way.excess < other.excess => *other = way,
            Some(_) => {}
            None => self.next.push(way),
        }
    }

    /// Keeps the best of the next level's ways.
    fn narrow(&mut self) {
        if self.next.len() > self.width {
            let (_, first_dropped, _) =
                self.next.select_nth_unstable_by_key(self.width, |way| (way.excess, way.state));
            self.least_dropped = self.least_dropped.min(first_dropped.excess);
            self.next.truncate(self.width);
        }
        self.places.clear();
    }

    fn finish_level(&mut self) {
        self.narrow();
        for way in &mut self.next {
            if let Some(option) = way.option.take() {
                self.history.push(Step { option, before: way.step.replace(self.history.len() as u32) });
            }
        }
        std::mem::swap(&mut self.ways, &mut self.next);
        self.level += 1;
    }

    fn solution(&self, way: &Way) -> Vec<OptionId> {
        let steps = std::iter::successors(way.step, |&step| self.history[step as usize].before);
        let mut options: Vec<_> = steps.map(|step| self.history[step as usize].option).collect();
        options.sort_unstable();
        options
    }
}

/// Where a beam stands after a turn.
pub(crate) enum Outcome {
    Paused,
    /// Every solution that would win a place has been offered.
    Proved,
    /// The widest pass that the memory allows was no proof.
    TooNarrow,
}

pub(crate) struct Beam {
    layout: Layout,
    podium: Arc<Podium>,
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
        podium: Arc<Podium>,
        memory: usize,
        control: &mut Control,
    ) -> Result<Option<Self>, Stopped> {
        let Some(layout) = Layout::new(matrix, order, costing, control)? else { return Ok(None) };
        let widest = (memory / (WAY_BYTES + STEP_BYTES * layout.cells.len())).min(TUNING.widest_beam);
        let pass = Pass::new(widest.min(TUNING.first_beam));
        Ok(Some(Self { layout, podium, parts: costing.prices.parts.into(), widest, pass, work: 0 }))
    }

    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// The most excess with which a solution would win a place.
    fn gap(&self) -> i128 {
        self.podium.ceiling() * self.parts - self.layout.least
    }

    /// Takes a way on to the next level, in every way that it can.
    fn expand(&mut self, way: Way, gap: i128) {
        let (layout, pass, merges) = (&self.layout, &mut self.pass, self.podium.places == 1);
        let level = pass.level;
        let mut arrive = |mut way: Way| {
            for &(field, price, assumed) in &layout.closing[level] {
                let load = field.load(way.state);
                if load < field.lower.into() {
                    return;
                }
                way.excess += i128::from(price) * (i128::from(load) - i128::from(assumed));
                way.state &= !field.mask();
            }
            if way.excess <= gap {
                self.work += TUNING.beam_way_work;
                pass.keep(way, merges);
            }
        };
        if way.state & layout.cells[level] != 0 {
            return arrive(way);
        }
        for step in
            layout.moves[level].iter().filter(|it| it.bits & way.state == 0 && way.excess + it.excess <= gap)
        {
            let mut counted = layout.counted[step.option.index()].iter();
            if let Some(state) =
                counted.try_fold(way.state | step.bits, |state, &(field, weight)| field.add(state, weight))
            {
                arrive(Way { state, excess: way.excess + step.excess, option: Some(step.option), ..way });
            }
        }
        self.work += 2 * layout.moves[level].len() as u64;
    }

    /// Does about so much work, and pauses too before each wider pass.
    pub(crate) fn run(&mut self, work: u64, control: &mut Control) -> Result<Outcome, Stopped> {
        let (last_work, gap) = (self.work.saturating_add(work), self.gap());
        while self.work < last_work {
            let before = self.work;
            match self.pass.ways.pop() {
                Some(way) if self.pass.level == self.layout.cells.len() => {
                    self.podium.offer(&self.pass.solution(&way))
                }
                Some(way) => self.expand(way, gap),
                None if self.pass.level < self.layout.cells.len() => {
                    control.visited(self.pass.next.len().min(self.pass.width) as u64);
                    self.pass.finish_level();
                }
                None if self.pass.least_dropped > self.gap() => return Ok(Outcome::Proved),
                None if self.pass.width >= self.widest => return Ok(Outcome::TooNarrow),
                None => {
                    self.pass = Pass::new(self.widest.min(TUNING.beam_growth * self.pass.width));
                    return Ok(Outcome::Paused);
                }
            }
            if self.pass.next.len() > TUNING.beam_growth * self.pass.width {
                self.pass.narrow();
                self.pass.places.extend(self.pass.next.iter().map(|way| way.state).zip(0..));
            }
            self.work += 4;
            control.spend((self.work - before) as usize)?;
        }
        Ok(Outcome::Paused)
    }
}
