//! Boxes that differ only in length, counted by one sweep where that pays.

use pavane_dlx::internal::{Control, Period, REACH, Strip, Unbuilt};
use pavane_dlx::{Engine, Stopped};
use pavane_drive::internal::{Run, budget};
use pavane_drive::{Driver, Report};
use pavane_place::{Copies, Piece, Placements, Puzzle, limits};

use crate::Error;

/// Counting a box alone costs at least this.
const BOX_WORK: f64 = 2e5;
/// What a box costs for each of its cells and each cell of a piece.
const BOX_CELL_WORK: f64 = 500.0;
/// What a box costs for each node.
const BOX_NODE_WORK: f64 = 30.0;
/// For each box that is still to come, a strip may cost this share of what the boxes have so far.
const STRIP_SHARE: f64 = 0.5;
/// A strip costs at most so many times what the boxes have, so that it holds no term back for long.
const MOST_STRIP_SHARE: f64 = 8.0;
/// A strip that ran out of work is tried again with so many times as much.
const STRIP_RETRY: f64 = 3.0;

/// The totals of one puzzle on boxes of many lengths.
///
/// A wide strip can cost far more than its short boxes do one by one. So the caller counts those, and the strip is
/// tried with work in proportion to what they have cost.
#[derive(Debug)]
pub struct Lengths {
    puzzle: Puzzle,
    sides: Vec<u64>,
    /// Which of the sides is the length.
    pub(super) axis: usize,
    /// The cells in one unit of length.
    slice: usize,
    strip: Option<Strip>,
    /// The work of the boxes that were counted alone.
    spent: f64,
    /// Work that is known to be too little for the strip. It is infinite if none is enough.
    too_little: f64,
}

impl Lengths {
    /// Prepares for a puzzle whose board is a box with these sides, of which the one at `axis` is the length.
    ///
    /// `None` unless the pieces are unlimited and free of rules, so that what has been placed matters only through the
    /// cells that it covers.
    pub fn new(puzzle: &Puzzle, sides: &[u64], axis: usize) -> Option<Self> {
        let is_strip = puzzle.lattice().geometry().boxes.are_strips && puzzle.board().wrap().is_none();
        let is_free =
            !puzzle.has_rules() && puzzle.pieces().iter().all(|piece| piece.copies() == Copies::ANY);
        let slice = puzzle.board().size() / sides[axis] as usize;
        (is_strip && is_free && puzzle.max_holes().is_none() && slice <= REACH).then(|| Self {
            puzzle: puzzle.clone(),
            sides: sides.to_vec(),
            axis,
            slice,
            strip: None,
            spent: 0.0,
            too_little: 0.0,
        })
    }

    /// The total of one length, or `None` if the caller should count that box alone. `boxes` is the number of lengths
    /// that are yet to be asked for, this one included.
    pub fn total(&mut self, length: u64, boxes: usize, driver: &Driver) -> Result<Option<Report>, Error> {
        if length > limits::CELLS as u64 {
            return Ok(None);
        }
        let piece_cells: usize = self.puzzle.pieces().iter().map(Piece::drawn_size).sum();
        let least_work = BOX_CELL_WORK * (self.slice * piece_cells) as f64 * length as f64;
        self.spent += BOX_WORK + least_work;
        self.try_building(self.spent * (STRIP_SHARE * boxes as f64).min(MOST_STRIP_SHARE), driver)?;

        let Some(strip) = &mut self.strip else { return Ok(None) };
        let mut report = Report::default();
        report.counts.total = match strip.count(length, &mut budget(driver).control()) {
            Err(Stopped::Memory) => {
                self.strip = None;
                self.too_little = f64::INFINITY;
                return Ok(None);
            }
            total => total?.into(),
        };
        report.engine = Engine::Sweep;
        report.nodes = strip.edges() as u64;
        report.choices.push(describe(strip));
        Ok(Some(report))
    }

    /// Notes what a box cost that was counted alone.
    pub fn counted_alone(&mut self, report: &Report) {
        self.spent += BOX_NODE_WORK * report.nodes as f64;
    }

    /// The strip, unless it needs more than `work` to build.
    pub(super) fn try_building(&mut self, work: f64, driver: &Driver) -> Result<Option<&mut Strip>, Error> {
        let run = Run::new(driver)?;
        let setup = run.setup;
        let is_allowed = matches!(setup.engine, Engine::Auto | Engine::Sweep) && setup.variant == 0;
        if is_allowed && self.strip.is_none() && work > STRIP_RETRY * self.too_little {
            let control = &mut run.budget.control();
            let built = match self.period(control) {
                Ok(period) => Strip::new(&period, work, setup.memory, control),
                // The box that holds a period's placements is past a limit.
                Err(Error::Puzzle(_)) => Err(Unbuilt::TooLarge),
                Err(error) => return Err(error),
            };
            match built {
                Ok(strip) => run.tell(&describe(self.strip.insert(strip))),
                Err(Unbuilt::OverBudget) => self.too_little = work,
                Err(Unbuilt::TooLarge) => self.too_little = f64::INFINITY,
                Err(Unbuilt::Stopped(stopped)) => return Err(stopped.into()),
            }
        }
        Ok(self.strip.as_mut())
    }

    /// The placements that start in the first slice of a box that is long enough for all of them.
    fn period(&self, control: &mut Control) -> Result<Period, Error> {
        // Slices slant on the triangle lattice, so a piece's extents along all the axes count.
        let orientations = self.puzzle.pieces().iter().flat_map(Piece::orientations);
        let length: usize = orientations.map(|piece| piece.shape().extent().iter().sum()).max().unwrap_or(1);
        let mut sides: Vec<_> = self.sides.iter().map(|&side| side as usize).collect();
        sides[self.axis] = length;
        let puzzle =
            self.puzzle.on_board(&sides.iter().map(usize::to_string).collect::<Vec<_>>().join("x"))?;

        // In reading order a box is blocks of `length` runs, and a slice has one run from each block.
        let run = self.slice / sides[..self.axis].iter().product::<usize>();
        let along_strip = |&index: &u32| {
            let runs = index as usize / run;
            let in_run = index as usize % run;
            (runs % length * self.slice + runs / length * run + in_run) as u32
        };
        let mut period = Period::new(self.slice);
        for (_, cells) in
            Placements::watched(&puzzle, None, |cells| Ok::<_, Error>(control.handle(cells)?))?.iter()
        {
            control.handle(cells.len())?;
            period.add(cells.iter().map(along_strip));
        }
        if puzzle.board().may_stay_empty(0) {
            (0..self.slice as u32).for_each(|cell| period.add([cell].into_iter()));
        }
        Ok(period)
    }
}

fn describe(strip: &Strip) -> String {
    format!("one sweep counts every length, with {} states and {} edges", strip.states(), strip.edges())
}
