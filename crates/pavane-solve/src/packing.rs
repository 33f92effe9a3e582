//! A puzzle, ready to be asked about.

use std::sync::{Arc, OnceLock};

use pavane_dlx::control::{Budget, Control, unlimited};
use pavane_dlx::{Kind, Matrix, OptionId, Stopped};
use pavane_drive::Question;
use pavane_place::{Arrangement, Cell, Piece, Puzzle};

use crate::model::Model;
use crate::referee::{Referee, refusal};
use crate::rest::Rest;
use crate::{Error, Obstacle, Refusal, RefusalKind};

/// The most cells that the placements of a modest puzzle could have.
const MODEST: usize = 1 << 24;

/// A puzzle, perhaps with some pieces on the board already.
///
/// Its exact-cover problem is built when it is first needed. Clones and positions share it.
#[derive(Clone, Debug)]
pub struct Packing {
    shared: Arc<Shared>,
    position: Option<Arrangement>,
    is_solved: bool,
    obstacle: OnceLock<Option<Obstacle>>,
}

#[derive(Debug)]
struct Shared {
    puzzle: Puzzle,
    model: OnceLock<Model>,
    /// A doubt about how its file was read.
    remark: Option<String>,
}

impl Packing {
    /// Takes a puzzle. It costs nothing yet.
    pub fn new(puzzle: Puzzle) -> Self {
        Self::remarking(puzzle, None)
    }

    pub(crate) fn remarking(puzzle: Puzzle, remark: Option<String>) -> Self {
        let shared = Arc::new(Shared { puzzle, model: OnceLock::new(), remark });
        Self { shared, position: None, is_solved: false, obstacle: OnceLock::new() }
    }

    pub(crate) fn remark(&self) -> Option<String> {
        self.shared.remark.clone()
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.shared.puzzle
    }

    /// The same puzzle with these pieces on the board, in place of any that were.
    ///
    /// Its solutions are those that hold these pieces, and it has no symmetries. A piece that breaks
    /// a rule gives [`Error::Refused`].
    pub fn with_position(&self, position: Arrangement) -> Result<Self, Error> {
        let is_solved = Referee::after(self.puzzle(), &position)?.is_solved();
        let (shared, position) = (self.shared.clone(), Some(position));
        let packing = Self { shared, position, is_solved, obstacle: OnceLock::new() };
        // Only the placements know which way round a piece's colours may lie.
        if self.puzzle().board().has_colours() {
            packing.taken()?;
        }
        Ok(packing)
    }

    /// Pieces given by name, as a position. Only the names are checked.
    pub fn arrange(
        &self,
        pieces: impl IntoIterator<Item = (impl AsRef<str>, Vec<Cell>)>,
    ) -> Result<Arrangement, Refusal> {
        let puzzle = self.puzzle();
        let placed = pieces.into_iter().map(|(name, cells)| match puzzle.piece_named(name.as_ref()) {
            Some(piece) => Ok((piece, cells)),
            None => Err(refusal(puzzle, name.as_ref(), &cells, RefusalKind::UnknownPiece)),
        });
        placed.collect()
    }

    /// The pieces on the board, if it starts from a position.
    pub fn position(&self) -> Option<&Arrangement> {
        self.position.as_ref()
    }

    /// Whether it starts from a position that is a solution as it stands.
    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    pub(crate) fn model(&self) -> Result<&Model, Error> {
        self.model_under(&mut Budget::default().control())
    }

    /// A build that is stopped leaves nothing behind, and the next call starts it again.
    pub(crate) fn model_under(&self, control: &mut Control) -> Result<&Model, Error> {
        if let Some(model) = self.shared.model.get() {
            return Ok(model);
        }
        let model = Model::new(self.puzzle(), control)?;
        Ok(self.shared.model.get_or_init(|| model))
    }

    /// The options of the position's pieces, ascending.
    pub(crate) fn taken(&self) -> Result<Vec<OptionId>, Error> {
        let Some(position) = &self.position else { return Ok(Vec::new()) };
        let (puzzle, placements) = (self.puzzle(), &self.model()?.placements);
        let options = position.pieces().iter().map(|placed| {
            let name = puzzle.pieces()[placed.piece].name();
            let option = placements.find(placed.piece, &placed.cells).map(OptionId::new);
            option.ok_or_else(|| refusal(puzzle, name, &placed.cells, RefusalKind::WrongColour).into())
        });
        let mut options = options.collect::<Result<Vec<_>, Error>>()?;
        options.sort_unstable();
        Ok(options)
    }

    pub(crate) fn rest(&self) -> Rest<'_> {
        let referee = Referee::trusting(self.puzzle(), self.position().unwrap_or(&Arrangement::new()));
        Rest::new(self.puzzle(), &referee)
    }

    /// Whether the placements are few enough to build just for the sake of a note.
    pub(crate) fn is_modest(&self) -> bool {
        let (board, pieces) = (self.puzzle().board(), self.puzzle().pieces());
        let orientations = if board.lattice().is_flat() { 12 } else { 48 };
        board.size().saturating_mul(orientations * pieces.iter().map(Piece::drawn_size).sum::<usize>())
            <= MODEST
    }

    /// A reason why there is no solution, if a cheap argument finds one.
    pub fn obstacle(&self) -> Option<Obstacle> {
        unlimited(|control| self.obstacle_under(control))
    }

    pub(crate) fn obstacle_under(&self, control: &mut Control) -> Result<Option<Obstacle>, Stopped> {
        if let Some(known) = self.obstacle.get() {
            return Ok(known.clone());
        }
        let found = Obstacle::find(self, control);
        // Arguments that were cut short have not shown that there is no obstacle.
        control.stopped().map_or(Ok(()), Err)?;
        Ok(self.obstacle.get_or_init(|| found).clone())
    }

    /// What to ask a driver, with the board's symmetries unless a piece is placed or may not turn.
    pub fn question(&self) -> Result<Question, Error> {
        self.question_under(&mut Budget::default().control())
    }

    pub(crate) fn question_under(&self, control: &mut Control) -> Result<Question, Error> {
        if self.position.is_some() || !self.puzzle().pieces().iter().all(Piece::turns) {
            return self.plain_question_under(control);
        }
        match self.obstacle_under(control)? {
            Some(_) => Ok(unsolvable()?.symmetries([])?),
            None => {
                let question = self.model_under(control)?.question(self.puzzle(), control)?;
                Ok(self.with_former(question, Self::question))
            }
        }
    }

    /// Lets a question resume what was stored when BurrTools files were numbered otherwise. `ask` is how it was made.
    fn with_former(&self, question: Question, ask: fn(&Self) -> Result<Question, Error>) -> Question {
        let packing = self.clone();
        question.formerly(move || {
            let (puzzle, position) = packing.puzzle().as_once_read(packing.position())?;
            let empty = Self::new(puzzle);
            ask(&position.map_or(Ok(empty.clone()), |position| empty.with_position(position)).ok()?).ok()
        })
    }

    /// The same without the symmetries, so that every solution is a class of its own.
    pub fn plain_question(&self) -> Result<Question, Error> {
        self.plain_question_under(&mut Budget::default().control())
    }

    pub(crate) fn plain_question_under(&self, control: &mut Control) -> Result<Question, Error> {
        match self.obstacle_under(control)? {
            Some(_) => unsolvable(),
            None => {
                let question = self.model_under(control)?.plain_question().assume(self.taken()?);
                Ok(self.with_former(question, Self::plain_question))
            }
        }
    }

    /// The plain question in which the cells with these labels stay open. It has no solution if the
    /// position covers one of them.
    pub fn question_leaving_open(
        &self,
        labels: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Question, Error> {
        self.leaving_open(labels)?.map_or_else(unsolvable, |packing| packing.plain_question())
    }

    /// The same puzzle and position with those cells open, unless the position covers one.
    pub(crate) fn leaving_open(
        &self,
        labels: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Option<Self>, Error> {
        let packing = Self::new(self.puzzle().leave_open(labels)?);
        match self.position.clone().map(|position| packing.with_position(position)) {
            None => Ok(Some(packing)),
            Some(Err(Error::Refused(_))) => Ok(None),
            Some(placed) => placed.map(Some),
        }
    }

    /// The pieces that a solution of one of this puzzle's questions lays on the board.
    pub fn arrangement(&self, solution: &[OptionId]) -> Result<Arrangement, Error> {
        let placements = &self.model()?.placements;
        Ok(placements.arrangement(
            solution.iter().map(|option| option.index()).filter(|&option| option < placements.len()),
        ))
    }
}

/// Stands in for a puzzle that is known to have no solution, so that no one searches for one.
fn unsolvable() -> Result<Question, Error> {
    let mut matrix = Matrix::new();
    matrix.add_item(Kind::ONCE)?;
    Ok(Question::new(matrix))
}
