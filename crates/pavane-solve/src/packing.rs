//! A puzzle, ready to be asked about.

use std::sync::{Arc, OnceLock};

use pavane_dlx::internal::{Budget, Control, Subtree, unlimited};
use pavane_dlx::{Kind, Matrix, OptionId, Stopped};
use pavane_drive::internal::{budget, with_former};
use pavane_drive::{Driver, Question};
use pavane_place::{Arrangement, Cell, Offsets, Piece, PlacedPiece, Placements, Puzzle, colour_named};
use rustc_hash::FxHashMap;

use crate::model::Model;
use crate::referee::{Referee, refusal};
use crate::rest::Rest;
use crate::{Error, Mode, Obstacle, Refusal, RefusalKind};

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
    /// The only places that the model has for the pieces, if it leaves some out.
    offsets: OnceLock<Option<Offsets>>,
    model: OnceLock<Model>,
}

impl Shared {
    fn new(puzzle: Puzzle, offsets: OnceLock<Option<Offsets>>) -> Arc<Self> {
        Arc::new(Self { puzzle, offsets, model: OnceLock::new() })
    }
}

impl Packing {
    /// Takes a puzzle. It costs nothing yet.
    pub fn new(puzzle: Puzzle) -> Self {
        Self::of(Shared::new(puzzle, OnceLock::new()))
    }

    fn of(shared: Arc<Shared>) -> Self {
        Self { shared, position: None, is_solved: false, obstacle: OnceLock::new() }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.shared.puzzle
    }

    /// A copy with these pieces on the board, in place of any that were.
    ///
    /// Its solutions are those that hold these pieces, and it has no symmetries. A piece that breaks
    /// a rule gives [`Error::Refused`].
    pub fn with_position(&self, position: Arrangement) -> Result<Self, Error> {
        let is_solved = Referee::after(self.puzzle(), &position)?.is_solved();
        if let Some(widened) = self.offsets().and_then(|offsets| offsets.widened_for(position.pieces())) {
            return Self::of(Shared::new(self.puzzle().clone(), Some(widened).into()))
                .with_position(position);
        }
        // Only the placements know which way round a piece's colours may lie.
        let has_colours = position.pieces().iter().any(|placed| !placed.colours.is_empty());
        let position = match has_colours || self.puzzle().board().has_colours() {
            true => position
                .pieces()
                .iter()
                .map(|placed| self.as_in_solutions(placed))
                .collect::<Result<_, _>>()?,
            false => position,
        };
        Ok(Self {
            shared: self.shared.clone(),
            position: Some(position),
            is_solved,
            obstacle: OnceLock::new(),
        })
    }

    /// The piece without colours that its cells already imply.
    fn as_in_solutions(&self, placed: &PlacedPiece) -> Result<PlacedPiece, Error> {
        Ok(match self.colourings(placed)?[..] {
            [only] => self.model()?.placements.placed(only.index()),
            _ => placed.clone(),
        })
    }

    /// The options that a piece of a position stands for, ascending. There is at least one.
    fn colourings(&self, placed: &PlacedPiece) -> Result<Vec<OptionId>, Error> {
        let placements = self.model()?.placements.matching(placed);
        if placements.is_empty() {
            let name = self.puzzle().pieces()[placed.piece].name();
            return Err(refusal(self.puzzle(), name, &placed.cells, RefusalKind::WrongColour).into());
        }
        Ok(placements.into_iter().map(OptionId::new).collect())
    }

    /// Pieces given by name, as a position. Only the names are checked.
    pub fn arrange(
        &self,
        pieces: impl IntoIterator<Item = (impl AsRef<str>, Vec<Cell>)>,
    ) -> Result<Arrangement, Refusal> {
        pieces.into_iter().map(|(name, cells)| self.placed(name.as_ref(), cells, &[])).collect()
    }

    /// One piece, with the [names of its colours](pavane_place::colour_name) cell by cell, or with none.
    pub fn placed(&self, name: &str, cells: Vec<Cell>, colours: &[String]) -> Result<PlacedPiece, Refusal> {
        let refuse = |kind| refusal(self.puzzle(), name, &cells, kind);
        let piece = self.puzzle().piece_named(name).ok_or_else(|| refuse(RefusalKind::UnknownPiece))?;
        let colours: Option<Vec<_>> = colours.iter().map(|name| colour_named(name)).collect();
        let colours = colours.ok_or_else(|| refuse(RefusalKind::WrongColour))?;
        Ok(PlacedPiece::new(piece, cells, colours))
    }

    /// The pieces on the board, if it starts from a position.
    pub fn position(&self) -> Option<&Arrangement> {
        self.position.as_ref()
    }

    /// Whether it starts from a position that is a solution as it stands.
    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    /// A modest puzzle keeps all its placements, so that what is said of them is true as it reads.
    fn offsets(&self) -> Option<&Offsets> {
        self.shared
            .offsets
            .get_or_init(|| Offsets::of(Some(self.puzzle()).filter(|_| !self.is_modest())?))
            .as_ref()
    }

    pub(crate) fn model(&self) -> Result<&Model, Error> {
        self.build_model(&mut Budget::default().control())
    }

    /// A build that is stopped leaves nothing behind, and the next call starts it again.
    pub(crate) fn build_model(&self, control: &mut Control) -> Result<&Model, Error> {
        if let Some(model) = self.shared.model.get() {
            return Ok(model);
        }
        let model = Model::new(self.puzzle(), self.offsets(), control)?;
        Ok(self.shared.model.get_or_init(|| model))
    }

    fn position_pieces(&self) -> &[PlacedPiece] {
        self.position().map_or(&[], Arrangement::pieces)
    }

    /// An option for each of the position's pieces, ascending. Of several colourings it has the first, which can be
    /// finished in just the ways that the others can.
    pub(crate) fn taken(&self) -> Result<Vec<OptionId>, Error> {
        let first = |placed| Ok(self.colourings(placed)?[0]);
        let mut options = self.position_pieces().iter().map(first).collect::<Result<Vec<_>, Error>>()?;
        options.sort_unstable();
        Ok(options)
    }

    /// All solutions that hold the position. A piece with several colourings is not taken: every other option on
    /// its first cell is barred instead.
    pub(crate) fn subtree(&self) -> Result<Subtree, Error> {
        let mut subtree = Subtree::default();
        let mut wanted_on = FxHashMap::default();
        for placed in self.position_pieces() {
            match self.colourings(placed)? {
                only if only.len() == 1 => subtree.taken.extend(only),
                several => {
                    let model = self.model()?;
                    let first_cell = model.placements.cells(several[0].index())[0];
                    wanted_on.insert(model.cell_items[first_cell as usize], several);
                }
            }
        }
        if !wanted_on.is_empty() {
            for (option, entries) in self.model()?.matrix.options() {
                let mut rivals = entries.iter().filter_map(|entry| wanted_on.get(&entry.item()));
                subtree.barred.extend(rivals.any(|wanted| !wanted.contains(&option)).then_some(option));
            }
        }
        subtree.taken.sort_unstable();
        Ok(subtree)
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
        unlimited(|control| self.find_obstacle(control))
    }

    pub(crate) fn find_obstacle(&self, control: &mut Control) -> Result<Option<Obstacle>, Stopped> {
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
        self.ask(Mode::Usual, &Driver::new())
    }

    /// The question of a mode, unless the driver's limits are reached first.
    pub fn ask(&self, mode: Mode, driver: &Driver) -> Result<Question, Error> {
        let budget = budget(driver);
        let control = &mut budget.control();
        let is_symmetric =
            mode != Mode::Every && self.position.is_none() && self.puzzle().pieces().iter().all(Piece::turns);
        if self.find_obstacle(control)?.is_some() {
            return Ok(mode.apply(if is_symmetric { unsolvable()?.symmetries([])? } else { unsolvable()? }));
        }
        let model = self.build_model(control)?;
        let question = if is_symmetric {
            model.question(self.puzzle(), control)?
        } else {
            let Subtree { taken, barred } = self.subtree()?;
            model.plain_question().assume(taken).bar(barred)
        };
        let packing = self.clone();
        Ok(mode.apply(with_former(question, move || packing.as_once_read()?.ask(mode, &Driver::new()).ok())))
    }

    /// The puzzle with all its placements, and with the earlier numbering of a BurrTools file, if that differs. What was stored for it
    /// must resume.
    fn as_once_read(&self) -> Option<Self> {
        let as_it_is = || self.offsets().map(|_| (self.puzzle().clone(), self.position.clone()));
        let (puzzle, position) = self.puzzle().as_once_read(self.position()).or_else(as_it_is)?;
        let empty = Self::of(Shared::new(puzzle, None.into()));
        position.map_or(Some(empty.clone()), |position| empty.with_position(position).ok())
    }

    /// A copy with the cells of these labels open, unless the position covers one.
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
        Ok(placements.arrangement(laid(placements, solution)))
    }

    /// The same pieces as [`arrangement`](Self::arrangement) has, each as its index and those of its cells. It allocates nothing.
    pub fn footprints(&self, solution: &[OptionId]) -> Result<impl Iterator<Item = (usize, &[u32])>, Error> {
        let placements = &self.model()?.placements;
        Ok(laid(placements, solution)
            .map(|placement| (placements.piece(placement), placements.cells(placement))))
    }
}

/// The placements among some options. The others are holes.
fn laid(placements: &Placements, options: &[OptionId]) -> impl Iterator<Item = usize> {
    options.iter().map(|option| option.index()).filter(|&option| option < placements.len())
}

/// Stands in for a puzzle that is known to have no solution, so that no one searches for one.
fn unsolvable() -> Result<Question, Error> {
    let mut matrix = Matrix::new();
    matrix.add_item(Kind::ONCE)?;
    Ok(Question::new(matrix))
}
