//! One thread's verdicts on a puzzle's solutions.

use pavane_apart::{Axis, Building, GoOn, Groups, PartId, Verdict, Workbench};
use pavane_dlx::internal::Control;
use pavane_dlx::{OptionId, Stopped};
use pavane_place::{Body, Puzzle};
use rustc_hash::FxHashMap;

use crate::Error;
use crate::model::Model;

/// Something to ask a workbench about an assembly.
pub(crate) type Ask<T> = fn(&mut Workbench, &[PartId], GoOn) -> Result<Verdict<T>, pavane_apart::Error>;
/// Asks only whether it comes apart.
pub(crate) const WHETHER: Ask<()> = Workbench::judge;
/// Asks for the moves that build it too.
pub(crate) const HOW: Ask<Building> = Workbench::building;

/// A workbench for a puzzle. A part's kind is the index of its piece.
pub(super) fn workbench(puzzle: &Puzzle) -> Result<Workbench, Error> {
    let mut groups = Groups::default();
    for (kind, piece) in puzzle.pieces().iter().enumerate() {
        for group in piece.lock_groups() {
            groups.add(group.number, kind, group.room);
        }
    }
    Ok(Workbench::new(axes(puzzle)?)?.with_groups(groups))
}

/// The lines along which a puzzle's pieces slide.
pub(super) fn axes(puzzle: &Puzzle) -> Result<&'static [Axis], Error> {
    match puzzle.lattice().geometry().body {
        _ if puzzle.board().wrap().is_some() => {
            Err(Error::Inapplicable("pieces cannot slide off a board that wraps"))
        }
        Body::Ball => Err(Error::Inapplicable(
            "whether balls come apart cannot be told, since they have no axes to slide along",
        )),
        Body::Prism => Ok(&Axis::PRISMS),
        Body::Tile => Ok(&[Axis::UPRIGHT]),
        Body::Cube => Ok(&Axis::CUBES),
    }
}

/// Asks under a control, whose reason for stopping becomes the error.
fn consult<T>(
    ask: Ask<T>,
    bench: &mut Workbench,
    assembly: &[PartId],
    control: &mut Control,
) -> Result<Verdict<T>, Error> {
    ask(bench, assembly, &mut |work| control.spend(work).is_ok()).map_err(|error| match error {
        pavane_apart::Error::Stopped => control.stopped().unwrap_or(Stopped::Cancelled).into(),
        error => error.into(),
    })
}

#[derive(Clone)]
pub(crate) struct Judge<'a> {
    puzzle: &'a Puzzle,
    model: &'a Model,
    bench: Workbench,
    /// By placement, for those that have been in a solution.
    parts: FxHashMap<usize, PartId>,
    /// Whether some piece is in other groups than its mirror twin, so that a solution may come apart and its mirror
    /// image not.
    pub(crate) tells_mirrors_apart: bool,
}

impl<'a> Judge<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, model: &'a Model, bench: Workbench) -> Self {
        let groups = |piece: usize| puzzle.pieces()[piece].lock_groups();
        let mut twins = puzzle.twins().into_iter().enumerate();
        let tells_mirrors_apart =
            twins.any(|(piece, twin)| twin.is_some_and(|twin| groups(twin) != groups(piece)));
        Self { puzzle, model, bench, parts: FxHashMap::default(), tells_mirrors_apart }
    }

    /// The first of these solutions that comes apart, with the answer for it. They are of one class.
    pub(crate) fn first_apart<T>(
        &mut self,
        ask: Ask<T>,
        mut members: Vec<Vec<OptionId>>,
        control: &mut Control,
    ) -> Result<Verdict<(Vec<OptionId>, T)>, Error> {
        if !self.tells_mirrors_apart {
            members.truncate(1);
        }
        let mut verdict = Verdict::Locked;
        for solution in members {
            let assembly = self.assembly(&solution)?;
            match consult(ask, &mut self.bench, &assembly, control)? {
                Verdict::Apart(answer) => return Ok(Verdict::Apart((solution, answer))),
                Verdict::Undecided => verdict = Verdict::Undecided,
                Verdict::Locked => {}
            }
        }
        Ok(verdict)
    }

    /// The parts of a solution, in the order of its arrangement. Its other options are holes.
    fn assembly(&mut self, solution: &[OptionId]) -> Result<Vec<PartId>, Error> {
        let model = self.model;
        model.placements_among(solution).map(|placement| self.part(placement)).collect()
    }

    fn part(&mut self, placement: usize) -> Result<PartId, Error> {
        if let Some(&part) = self.parts.get(&placement) {
            return Ok(part);
        }
        let point = |&cell: &u32| self.puzzle.board().cells()[cell as usize].coordinates();
        let cells = self.model.placements.cells(placement).iter().map(point);
        let part = self.bench.add(self.model.placements.piece(placement), cells)?;
        self.parts.insert(placement, part);
        Ok(part)
    }
}
