//! A puzzle, ready to be asked about.

mod position;
mod question;

use std::sync::{Arc, OnceLock};

use pavane_dlx::internal::{Budget, Control, unlimited};
use pavane_dlx::{OptionId, Stopped};
use pavane_place::{Arrangement, Conditions, Offsets, Piece, Puzzle};

use crate::model::Model;
use crate::{Error, Obstacle};

/// The most cells that the placements of a modest puzzle could have.
const MODEST: usize = 1 << 24;
/// The most orientations that a shape has on any flat lattice, and on any solid one.
const FLAT_ORIENTATIONS: usize = 12;
const SOLID_ORIENTATIONS: usize = 48;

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
    conditions: OnceLock<Conditions>,
    model: OnceLock<Model>,
}

impl Shared {
    fn new(puzzle: Puzzle, offsets: OnceLock<Option<Offsets>>) -> Arc<Self> {
        Arc::new(Self { puzzle, offsets, conditions: OnceLock::new(), model: OnceLock::new() })
    }
}

impl Packing {
    /// A packing with an empty board. No placements are worked out until a question needs them.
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

    /// A modest puzzle keeps all its placements, so that what is said of them is true as it reads.
    fn offsets(&self) -> Option<&Offsets> {
        let find = || if self.is_modest() { None } else { Offsets::of(self.puzzle()) };
        self.shared.offsets.get_or_init(find).as_ref()
    }

    pub(crate) fn conditions(&self) -> &Conditions {
        self.shared.conditions.get_or_init(|| Conditions::new(self.puzzle()))
    }

    pub(crate) fn model(&self) -> Result<&Model, Error> {
        self.build_model(&mut Budget::default().control())
    }

    /// A build that is stopped leaves nothing behind, and the next call starts it again.
    pub(crate) fn build_model(&self, control: &mut Control) -> Result<&Model, Error> {
        if let Some(model) = self.shared.model.get() {
            return Ok(model);
        }
        let model = Model::new(self.puzzle(), self.conditions(), self.offsets(), control)?;
        Ok(self.shared.model.get_or_init(|| model))
    }

    /// Whether the placements are few enough to build just for the sake of a note.
    pub(crate) fn is_modest(&self) -> bool {
        let board = self.puzzle().board();
        let pieces = self.puzzle().pieces();
        let orientations = if board.lattice().is_flat() { FLAT_ORIENTATIONS } else { SOLID_ORIENTATIONS };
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

    /// The pieces that a solution of one of this puzzle's questions lays on the board.
    pub fn arrangement(&self, solution: &[OptionId]) -> Result<Arrangement, Error> {
        let model = self.model()?;
        Ok(model.placements.arrangement(model.placements_among(solution)))
    }

    /// The pieces that a solution lays, each as its index and the indices of its cells. Unlike
    /// [`arrangement`](Self::arrangement), it allocates nothing.
    pub fn footprints(&self, solution: &[OptionId]) -> Result<impl Iterator<Item = (usize, &[u32])>, Error> {
        let model = self.model()?;
        let placements = &model.placements;
        Ok(model
            .placements_among(solution)
            .map(|placement| (placements.piece(placement), placements.cells(placement))))
    }
}
