//! From labelled cells to pieces, for positions as people type them.
//!
//! A label that names a piece stands for one copy of it, or for several. Any other is matched by shape.
//! Nothing is approved here: what comes out is checked like any other position.

use pavane_dlx::Limits;
use pavane_draw::LabelledCells;
use pavane_drive::Driver;
use pavane_place::{Arrangement, Cell, Colour, Copies, PlacedPiece, Placements, Puzzle};
use rustc_hash::FxHashMap;

use crate::referee::misfit;
use crate::rest::regions;
use crate::{Error, Mode, Packing, Refusal, RefusalKind, Uniqueness};

/// How long to look for a way to cut cells with one label into copies.
const MOST_NODES: u64 = 5_000_000;

pub(super) fn pieces(
    packing: &Packing,
    groups: Vec<LabelledCells>,
    has_legend: bool,
) -> Result<Arrangement, Error> {
    let puzzle = packing.puzzle();
    let painted = groups.iter().filter(|group| !group.colours.is_empty());
    let colours: FxHashMap<_, _> =
        painted.map(|group| (group.cells.clone(), group.colours.clone())).collect();
    let has_colours = puzzle.board().has_colours() || !colours.is_empty();
    let placements = has_colours.then(|| packing.model()).transpose()?.map(|it| &it.placements);
    let mut matcher =
        Matcher { puzzle, placements, colours, used: vec![0; puzzle.pieces().len()], laid: Vec::new() };
    // Someone who letters the pieces A, B, C, … reaches F and L without meaning those pieces.
    let is_arbitrary = !has_legend && groups.iter().any(|group| group.piece.is_none());
    let mut unmatched = Vec::new();
    for group in groups {
        let Some(piece) = group.piece else {
            unmatched.push(group);
            continue;
        };
        match matcher.copies(piece, &group)? {
            Some(copies) => copies.into_iter().for_each(|cells| matcher.lay(piece, cells)),
            None if is_arbitrary => unmatched.push(group),
            None => matcher.lay(piece, group.cells),
        }
    }
    unmatched.into_iter().try_for_each(|group| matcher.by_shape(group))?;
    if !matcher.colours.is_empty() {
        return Err(Error::Unreadable(
            "a label that is given colours must stand for just one piece".to_owned(),
        ));
    }
    Ok(matcher.laid.into_iter().collect())
}

struct Matcher<'a> {
    puzzle: &'a Puzzle,
    /// Where there are colours, which tell pieces of one shape apart.
    placements: Option<&'a Placements>,
    /// Those that the legend gives, by their cells, until a piece is laid there.
    colours: FxHashMap<Vec<Cell>, Vec<Colour>>,
    used: Vec<u32>,
    laid: Vec<PlacedPiece>,
}

impl Matcher<'_> {
    fn lay(&mut self, piece: usize, cells: Vec<Cell>) {
        self.used[piece] += 1;
        let colours = self.colours.remove(&cells).unwrap_or_default();
        self.laid.push(PlacedPiece::new(piece, cells, colours));
    }

    /// The cells cut into copies of a piece. Without rules any cut will do, since each leaves the same rest.
    fn copies(&self, piece: usize, group: &LabelledCells) -> Result<Option<Vec<Vec<Cell>>>, Error> {
        let piece = &self.puzzle.pieces()[piece];
        let cells = &group.cells;
        // Shapes of several sizes could cut the cells into more copies or fewer.
        let has_one_size = piece.sizes().count() == 1;
        if cells.len() <= piece.size() || !cells.len().is_multiple_of(piece.size()) || !has_one_size {
            return Ok(misfit(self.puzzle.board(), piece, cells).is_none().then(|| vec![cells.clone()]));
        }
        let puzzle = self.puzzle.part(cells.iter().copied(), vec![piece.clone().with_copies(Copies::ANY)])?;
        let label = group.label;
        let unclear = || {
            Error::Unreadable(format!("the copies under `{label}` are hard to tell apart: give each a label"))
        };
        let packing = Packing::new(puzzle);
        let limits = Limits::none().nodes(MOST_NODES);
        let cut = if self.puzzle.has_rules() {
            let driver = Driver::new().limits(limits);
            match Uniqueness::of(packing.ask(Mode::Every, &driver)?, &driver).map_err(|_| unclear())? {
                Uniqueness::None => None,
                Uniqueness::Unique(options) => Some(packing.arrangement(&options)?),
                Uniqueness::Several(..) => return Err(unclear()),
            }
        } else {
            packing.solve(&limits).map_err(|_| unclear())?.solved()
        };
        Ok(cut.map(|cut| cut.pieces().iter().map(|placed| placed.cells.clone()).collect()))
    }

    fn by_shape(&mut self, group: LabelledCells) -> Result<(), Error> {
        if let Some(piece) = self.likeliest(group.label, &group.cells) {
            self.lay(piece, group.cells);
            return Ok(());
        }
        if self.puzzle.pieces().len() == 1
            && let Some(copies) = self.copies(0, &group)?
        {
            copies.into_iter().for_each(|cells| self.lay(0, cells));
            return Ok(());
        }
        let board = self.puzzle.board().part(group.cells.iter().copied())?;
        for part in regions(&board, bitvec::bitvec![1; board.size()]) {
            let cells: Vec<_> = part.into_iter().map(|cell| board.cells()[cell]).collect();
            let piece = self.likeliest(group.label, &cells).or(group.piece);
            let unknown = || Refusal::new(self.puzzle, group.label, &cells, RefusalKind::UnknownShape);
            self.lay(piece.ok_or_else(unknown)?, cells);
        }
        Ok(())
    }

    /// The piece with this shape. One that may not lie so, or has no copy left, is the last choice, and
    /// is named when the position is refused.
    fn likeliest(&self, label: char, cells: &[Cell]) -> Option<usize> {
        let pieces = 0..self.puzzle.pieces().len();
        let ranked = pieces.filter_map(|piece| Some((self.drawbacks(piece, label, cells)?, piece)));
        ranked.min().map(|(_, piece)| piece)
    }

    /// `None` if the piece has another shape than the cells.
    fn drawbacks(&self, index: usize, label: char, cells: &[Cell]) -> Option<Drawbacks> {
        let piece = &self.puzzle.pieces()[index];
        let misfit = misfit(self.puzzle.board(), piece, cells);
        if misfit == Some(RefusalKind::WrongShape) {
            return None;
        }
        let colours = self.colours.get(cells).cloned().unwrap_or_default();
        let placed = || PlacedPiece::new(index, cells.iter().copied(), colours);
        let used = self.used[index];
        Some(Drawbacks {
            may_not_lie_so: misfit.is_some(),
            colours_clash: self.placements.is_some_and(|all| all.matching(&placed()).is_empty()),
            has_no_copy_left: piece.copies().max().is_some_and(|most| used >= most),
            is_not_needed: used >= piece.copies().min(),
            turns: piece.turns(),
            flips: piece.flips(),
            has_other_initial: !piece.name().starts_with(label),
        })
    }
}

/// What speaks against taking some cells for a piece of their shape, the weightiest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Drawbacks {
    may_not_lie_so: bool,
    colours_clash: bool,
    has_no_copy_left: bool,
    is_not_needed: bool,
    /// A piece that may turn or flip is kept for cells that need it.
    turns: bool,
    flips: bool,
    has_other_initial: bool,
}
