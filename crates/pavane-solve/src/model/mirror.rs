//! What reflections make of each piece.

use bitvec::prelude::*;
use pavane_place::{Placements, Puzzle, Symmetry};

/// Which piece each piece's mirror images belong to, and which placements have none.
///
/// A piece with no twin may still reflect into itself in some of its placements: one of its shapes may be symmetric,
/// or it may wrap so far that it covers the cells of its mirror image. And a piece whose twin alone keeps to the edge reflects into
/// that only where it lies on the edge too.
#[derive(Clone, Debug)]
pub(super) struct Mirror {
    /// For each piece, the piece that its mirror images are placements of.
    pub(super) twins: Vec<Option<usize>>,
    /// The placements of such pieces that have no mirror image.
    pub(super) one_sided: BitVec,
}

impl Mirror {
    pub(super) fn new(puzzle: &Puzzle, placements: &Placements) -> Self {
        let pieces = puzzle.pieces();
        let wraps = puzzle.board().wrap().is_some();
        let plain = Self { twins: puzzle.twins(), one_sided: bitvec![0; placements.len()] };
        let in_doubt = |&piece: &usize| match plain.twins[piece] {
            None => wraps || pieces[piece].shapes().len() > 1,
            Some(twin) => puzzle.keeps_to_edge(twin) && !puzzle.keeps_to_edge(piece),
        };
        let doubtful: Vec<_> = (0..pieces.len()).filter(in_doubt).collect();
        // Any reflection will do, since they differ by rotations.
        let symmetries = puzzle.symmetry_generators(placements).filter(|_| !doubtful.is_empty());
        let Some(reflection) = symmetries.into_iter().flatten().find(Symmetry::is_reflection) else {
            return plain;
        };

        let mut mirror = plain.clone();
        for piece in doubtful {
            let lacks_image = |&placement: &usize| reflection.image(placement).is_none();
            if plain.twins[piece].is_some()
                || !placements.of_piece(piece).all(|placement| lacks_image(&placement))
            {
                mirror.twins[piece].get_or_insert(piece);
                placements.of_piece(piece).filter(lacks_image).for_each(|it| mirror.one_sided.set(it, true));
            }
        }
        // If some piece spoils the mirror image of every solution, the others need not be watched.
        let is_spoilt =
            mirror.twins.iter().zip(pieces).any(|(twin, piece)| twin.is_none() && piece.copies().min() > 0);
        if is_spoilt { plain } else { mirror }
    }
}
