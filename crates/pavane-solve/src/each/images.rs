//! Choices of open cells that are images of each other.

use pavane_dlx::internal::Control;
use pavane_place::{Board, Puzzle};

use super::Choice;
use crate::model::Model;
use crate::{Error, Packing};

/// The symmetries that a board has once its groups are settled, and that take every solution to a solution.
pub(super) struct Images<'a> {
    board: &'a Board,
    permutations: Vec<Vec<u32>>,
}

impl<'a> Images<'a> {
    pub(super) fn new(packing: &'a Packing, model: &Model, control: &mut Control) -> Result<Self, Error> {
        let puzzle = packing.puzzle();
        let board = puzzle.board();
        let mut permutations = Vec::new();
        // Under rules, cells that have left the board still bear on its symmetries.
        let is_plain = !puzzle.has_rules() || board.left_open().is_empty();
        if packing.position().is_none() && is_plain {
            let optional = board.optional_cells().map(|cell| board.cells()[cell]);
            let settled = board.part(board.cells().iter().copied())?.with_optional(optional);
            let settled = Puzzle::new(settled, puzzle.pieces().to_vec())?;
            let reflects = puzzle.twins().into_iter().enumerate().all(|(piece, twin)| twin == Some(piece));
            for symmetry in settled.symmetry_generators(&model.placements).into_iter().flatten().skip(1) {
                control.handle(model.placements.len())?;
                if reflects || !symmetry.is_reflection() {
                    permutations.push(symmetry.cells().to_vec());
                }
            }
        }
        Ok(Self { board, permutations })
    }

    /// The least of a choice and those of its images that are choices too, unless it has no other.
    pub(super) fn class(&self, choice: &Choice) -> Option<Choice> {
        let image = |permutation: &Vec<u32>| {
            let mut by_group = vec![None; choice.len()];
            for cell in choice.iter().map(|&cell| permutation[cell as usize]) {
                by_group[self.board.group_of(cell as usize)?] = Some(cell);
            }
            by_group.into_iter().collect::<Option<Choice>>()
        };
        let least = self.permutations.iter().filter_map(image).filter(|image| image != choice).min()?;
        Some(least.min(choice.clone()))
    }
}
