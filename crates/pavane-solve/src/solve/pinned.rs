//! A smaller problem for one solution, where boxes lie in a box with room to spare, and yet no more of them could fit.
//!
//! Put a *pin* in every `m`th cell along each axis, where `m` is the shortest side that a piece can have there. No piece can lie between
//! the pins. If the pieces need as many pins as there are, each pin is covered, and no piece covers more than it must. Hoffman's
//! 27 blocks of 4x5x6 have just 27 pins in their cube of side 15.
//!
//! The pieces of a solution can be pushed towards a corner until none moves, so only such placements are kept. Two boxes overlap only
//! if they share a cell at which, along each axis, one of them starts, so only such cells are kept.

use pavane_dlx::internal::Control;
use pavane_dlx::{Entry, ItemId, Kind, Matrix, OptionId};
use pavane_place::{Bounds, Cell, Offsets, Placements, Puzzle};
use rustc_hash::FxHashSet;

use crate::Error;

/// A problem that has a solution just if its puzzle has.
pub(super) struct Pinned {
    pub matrix: Matrix,
    /// By option, its number in the puzzle's own problem. They ascend.
    pub placements: Vec<OptionId>,
}

/// A placement that is pushed into the corner.
struct Pushed<'a> {
    number: usize,
    piece: usize,
    cells: &'a [u32],
    bounds: Bounds,
}

impl Pinned {
    /// `None` if the puzzle is not of this kind.
    pub fn of(
        puzzle: &Puzzle,
        placements: &Placements,
        control: &mut Control,
    ) -> Result<Option<Self>, Error> {
        let Some(offsets) = Offsets::pushed(puzzle) else { return Ok(None) };
        let board = puzzle.board();
        let needed = |piece: usize| puzzle.pieces()[piece].copies().min();
        let mut pushed = Vec::new();
        for (number, (piece, cells)) in placements.iter().enumerate() {
            control.handle(1)?;
            let [min, max] = [cells[0], cells[cells.len() - 1]].map(|cell| board.cells()[cell as usize]);
            let bounds = Bounds { min, max };
            if needed(piece) > 0 && offsets.allows(piece, bounds) {
                pushed.push(Pushed { number, piece, cells, bounds });
            }
        }

        let shortest = |axis| pushed.iter().map(|it| it.bounds.extent()[axis]).min().unwrap_or(1);
        let pitch = [0, 1, 2].map(shortest);
        let pins_within =
            |lengths: [usize; 3]| (0..3).map(|axis| lengths[axis] / pitch[axis]).product::<usize>();
        let mut least_pins = vec![usize::MAX; puzzle.pieces().len()];
        for it in &pushed {
            least_pins[it.piece] = least_pins[it.piece].min(pins_within(it.bounds.extent()));
        }
        let pins_of = |(piece, &least): (usize, &usize)| least.saturating_mul(needed(piece) as usize);
        let needed_pins = least_pins.iter().enumerate().map(pins_of).fold(0, usize::saturating_add);
        let pins = pins_within(board.shape().extent());
        // With a pin in every cell, this would be the puzzle's own problem.
        if needed_pins != pins || pins == board.size() {
            return Ok(None);
        }

        let corner = board.shape().bounds().min;
        let is_pin = |cell: Cell| {
            let place = (cell - corner).coordinates();
            (0..3).all(|axis| (place[axis] as usize + 1).is_multiple_of(pitch[axis]))
        };
        let along_axes = |cell: Cell| cell.coordinates().into_iter().enumerate();
        let starts: FxHashSet<_> = pushed.iter().flat_map(|it| along_axes(it.bounds.min)).collect();
        let kind_of = |&cell: &Cell| match is_pin(cell) {
            true => Some(Kind::ONCE),
            false => along_axes(cell).all(|it| starts.contains(&it)).then_some(Kind::Secondary),
        };
        let cell_kinds: Vec<_> = board.cells().iter().map(kind_of).collect();
        control.handle(placements.len())?;
        pushed.retain(|it| {
            let pins = it.cells.iter().filter(|&&cell| cell_kinds[cell as usize] == Some(Kind::ONCE));
            pins.count() == least_pins[it.piece]
        });
        Ok(Some(Self::with(puzzle, &pushed, &cell_kinds, control)?))
    }

    /// Each piece is used as few times as it may be. A cell with no kind gets no item.
    fn with(
        puzzle: &Puzzle,
        pushed: &[Pushed],
        cell_kinds: &[Option<Kind>],
        control: &mut Control,
    ) -> Result<Self, Error> {
        let mut matrix = Matrix::new();
        let mut add_item = |kind: Option<Kind>| kind.map(|kind| matrix.add_item(kind)).transpose();
        let exactly = |copies| (copies > 0).then_some(Kind::Primary { lower: copies, upper: copies });
        let piece_kinds = puzzle.pieces().iter().map(|piece| exactly(piece.copies().min()));
        let piece_items: Vec<Option<ItemId>> = piece_kinds.map(&mut add_item).collect::<Result<_, _>>()?;
        let cell_items: Vec<_> = cell_kinds.iter().copied().map(add_item).collect::<Result<_, _>>()?;
        for it in pushed {
            control.handle(it.cells.len())?;
            let cells = it.cells.iter().filter_map(|&cell| cell_items[cell as usize]);
            matrix.add_option(piece_items[it.piece].into_iter().chain(cells).map(Entry::plain))?;
        }
        Ok(Self { matrix, placements: pushed.iter().map(|it| OptionId::new(it.number)).collect() })
    }
}

#[cfg(test)]
mod tests {
    use pavane_drive::Driver;
    use pavane_place::Puzzle;
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64;

    use crate::Packing;

    type Size = [usize; 3];

    /// Tries every turn and place of each piece, by comparing corners.
    fn fit(board: Size, pieces: &[Size], laid: &mut Vec<(Size, Size)>) -> bool {
        let Some((&[a, b, c], others)) = pieces.split_first() else { return true };
        let mut turns = vec![[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]];
        turns.sort_unstable();
        turns.dedup();
        let [x, y, z] = board;
        let corners = (0..x * y * z).map(|n| [n % x, n / x % y, n / x / y]);
        corners.flat_map(|from| turns.iter().map(move |size| (from, *size))).any(|(from, size)| {
            let to = [0, 1, 2].map(|k| from[k] + size[k]);
            let is_apart =
                |&(low, high): &(Size, Size)| (0..3).any(|k| to[k] <= low[k] || high[k] <= from[k]);
            if (0..3).any(|k| to[k] > board[k]) || !laid.iter().all(is_apart) {
                return false;
            }
            laid.push((from, to));
            let fits = fit(board, others, laid);
            laid.pop();
            fits
        })
    }

    #[test]
    fn the_smaller_problem_has_a_solution_just_if_the_boxes_fit() {
        let flat = [[2, 3, 1], [2, 3, 1], [3, 3, 1], [2, 2, 1], [2, 4, 1], [2, 5, 1], [3, 4, 1]];
        let solid = [[2, 2, 3], [2, 3, 3], [2, 3, 3], [3, 3, 3], [2, 3, 4]];
        let mut verdicts = [0, 0];
        for seed in 0..1500 {
            let rng = &mut Pcg64::seed_from_u64(seed);
            let board = *[[5, 5, 1], [4, 5, 1], [5, 7, 1], [3, 9, 1], [5, 5, 3]].choose(rng).unwrap();
            let (shapes, axes) = if board[2] == 1 { (&flat[..], 2) } else { (&solid[..], 3) };
            let name = |size: Size| Vec::from_iter(size[..axes].iter().map(usize::to_string)).join("x");
            let mut toml = format!("board='{}'\ngaps=true", name(board));
            let mut pieces = Vec::new();
            for number in 0..rng.random_range(1..4) {
                let shape = *shapes.choose(rng).unwrap();
                let least = rng.random_range(0..3);
                let most = rng.random_range(least.max(1)..4);
                toml += &format!("\n[piece.p{number}]\nshape='{}'\ncopies='{least}..{most}'", name(shape));
                pieces.extend(vec![shape; least]);
            }
            let packing = Packing::new(Puzzle::from_toml(&toml, &Default::default()).unwrap());
            let Some(answer) = packing.solve_pinned(&Driver::new()).unwrap() else { continue };
            let solution = answer.solved().map(|options| packing.arrangement(&options).unwrap());
            assert_eq!(solution.is_some(), fit(board, &pieces, &mut Vec::new()), "{toml}");
            verdicts[usize::from(solution.is_some())] += 1;
            assert!(solution.is_none_or(|it| packing.with_position(it).unwrap().is_solved()), "{toml}");
        }
        assert!(verdicts.iter().all(|&count| count >= 20), "{verdicts:?}");
    }
}
