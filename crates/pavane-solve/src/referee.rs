//! Checking a position against a puzzle's rules. It compares shapes, and uses no engine and no matrix.

use pavane_place::{Board, Cell, Condition, Conditions, Piece, PlacedPiece, Puzzle, Rule, Shape};

use crate::{Packing, Refusal, RefusalKind};

/// A board on which pieces are laid one by one, each only if the rules allow it.
#[derive(Clone, Debug)]
pub(crate) struct Referee<'a> {
    puzzle: &'a Puzzle,
    /// The piece on each cell of the board.
    pub(crate) owners: Vec<Option<u32>>,
    /// The copies of each piece on the board.
    pub(crate) used: Vec<u32>,
    conditions: &'a Conditions,
    /// How many pieces each of those counts.
    counted: Vec<u32>,
}

impl<'a> Referee<'a> {
    fn new(packing: &'a Packing) -> Self {
        let puzzle = packing.puzzle();
        let conditions = packing.conditions();
        Self {
            puzzle,
            owners: vec![None; puzzle.board().size()],
            used: vec![0; puzzle.pieces().len()],
            counted: vec![0; conditions.all().len()],
            conditions,
        }
    }

    /// Lays these pieces on the packing's empty board, unless one of them breaks a rule.
    pub(crate) fn after(packing: &'a Packing, pieces: &[PlacedPiece]) -> Result<Self, Refusal> {
        let mut referee = Self::new(packing);
        pieces.iter().try_for_each(|placed| referee.lay(placed.piece, &placed.cells))?;
        Ok(referee)
    }

    /// Lays pieces that are known to keep the rules on the packing's empty board.
    pub(crate) fn trusting(packing: &'a Packing, pieces: &[PlacedPiece]) -> Self {
        let mut referee = Self::new(packing);
        pieces.iter().for_each(|placed| referee.record(placed.piece, &placed.cells));
        referee
    }

    /// After a refusal nothing has changed.
    fn lay(&mut self, index: usize, cells: &[Cell]) -> Result<(), Refusal> {
        let puzzle = self.puzzle;
        let board = self.puzzle.board();
        let Some(piece) = puzzle.pieces().get(index) else {
            return Err(Refusal::new(puzzle, index.to_string(), cells, RefusalKind::UnknownPiece));
        };
        let refuse = |cells: &[Cell], kind| Err(Refusal::new(puzzle, piece.name(), cells, kind));
        let those =
            |test: &dyn Fn(Cell) -> bool| cells.iter().copied().filter(|&c| test(c)).collect::<Vec<_>>();
        let outside = those(&|cell| !board.shape().contains(cell));
        if !outside.is_empty() {
            return refuse(&outside, RefusalKind::OffBoard);
        }
        let owner = |cell| self.owners[board.index_of(cell)?];
        if let Some(other) = cells.iter().find_map(|&cell| owner(cell)) {
            let name = puzzle.pieces()[other as usize].name().to_owned();
            return refuse(&those(&|cell| owner(cell) == Some(other)), RefusalKind::Occupied(name));
        }
        if let Some(kind) = misfit(board, piece, cells) {
            return refuse(cells, kind);
        }
        if let Some(most) = piece.copies().max().filter(|&most| self.used[index] >= most) {
            return refuse(cells, RefusalKind::TooManyCopies(most));
        }
        if let Some(rule) = self.rule_against(index, &self.indices(cells)) {
            return refuse(cells, RefusalKind::Breaks(rule));
        }
        self.record(index, cells);
        Ok(())
    }

    fn indices(&self, cells: &[Cell]) -> Vec<u32> {
        cells.iter().filter_map(|&cell| Some(self.puzzle.board().index_of(cell)? as u32)).collect()
    }

    fn rule_against(&self, piece: usize, cells: &[u32]) -> Option<Rule> {
        let is_on_edge = |&cell: &u32| self.puzzle.board().is_on_edge(cell as usize);
        if self.puzzle.keeps_to_edge(piece) && !cells.iter().any(is_on_edge) {
            return Some(Rule::OnEdge);
        }
        let all = self.conditions.all();
        let is_full = |&condition: &usize| all[condition].most == Some(self.counted[condition]);
        self.conditions
            .counting(self.puzzle.board(), cells)
            .into_iter()
            .find(is_full)
            .map(|condition| all[condition].rule)
    }

    fn record(&mut self, piece: usize, cells: &[Cell]) {
        self.used[piece] += 1;
        let cells = self.indices(cells);
        cells.iter().for_each(|&cell| self.owners[cell as usize] = Some(piece as u32));
        self.conditions
            .counting(self.puzzle.board(), &cells)
            .into_iter()
            .for_each(|condition| self.counted[condition] += 1);
    }

    /// Whether the pieces laid so far are a solution.
    pub(crate) fn is_solved(&self) -> bool {
        let board = self.puzzle.board();
        let pieces = self.puzzle.pieces();
        let is_open = |cell: &usize| self.owners[*cell].is_none();
        let holes = || (0..board.size()).filter(is_open).filter(|&cell| board.group_of(cell).is_none());
        let open_in = |cells: &[u32]| cells.iter().map(|&cell| cell as usize).filter(is_open).count();
        let is_met =
            |(it, count): (&Condition, &u32)| (it.least..=it.most.unwrap_or(u32::MAX)).contains(count);
        pieces.iter().zip(&self.used).all(|(piece, &used)| piece.copies().allows(used))
            && board.groups().iter().all(|group| open_in(group.cells()) == 1)
            && holes().all(|cell| board.may_stay_empty(cell))
            && self.puzzle.max_holes().is_none_or(|most| holes().count() <= most as usize)
            && self.conditions.all().iter().zip(&self.counted).all(is_met)
    }
}

/// Why the piece cannot take the shape of these cells, which ascend, if it cannot.
pub(crate) fn misfit(board: &Board, piece: &Piece, cells: &[Cell]) -> Option<RefusalKind> {
    let of_size = || piece.shapes().filter(|own| own.size() == cells.len());
    let shape = of_size().next().and_then(|_| Shape::new(board.lattice(), cells.iter().copied()).ok());
    let Some(shape) = shape else { return Some(RefusalKind::WrongShape) };
    let at_origin = shape.at_origin();
    // Cells that go round a seam do not show their shape.
    let slides = |own: &Shape| match board.wrap() {
        Some(_) => board.slides_onto(own, cells),
        None => own.at_origin() == at_origin,
    };
    let is_alike = |flips| of_size().any(|own| own.orientations(flips).iter().any(slides));
    if of_size().any(slides) || (piece.turns() && is_alike(piece.flips())) {
        None
    } else if !is_alike(true) {
        Some(RefusalKind::WrongShape)
    } else {
        Some(if piece.turns() { RefusalKind::Flipped } else { RefusalKind::Turned })
    }
}
