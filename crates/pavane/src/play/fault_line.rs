//! Where a position breaks the rule `fault-free`. No one piece breaks it, so no move is ever refused for it.

use std::collections::BTreeSet;

use pavane_place::{Cell, Conditions, PlacedPiece, Puzzle, Rule};

/// The cells along both sides of a straight cut that goes through no piece, and can go through none that is yet to be laid.
pub fn fault_line(puzzle: &Puzzle, pieces: &[PlacedPiece]) -> Option<Vec<Cell>> {
    let board = puzzle.board();
    let conditions = Conditions::new(puzzle);
    let all = conditions.all();
    let mut cuts = BTreeSet::from_iter((0..all.len()).filter(|&index| all[index].rule == Rule::FaultFree));
    let mut rule_out_cuts_through = |cells: &[u32]| {
        for cut in conditions.counting(board, cells) {
            cuts.remove(&cut);
        }
    };

    let mut free = BTreeSet::from_iter(0..board.size() as u32);
    for piece in pieces {
        let indices = piece.cells.iter().filter_map(|&cell| board.index_of(cell));
        let cells = Vec::from_iter(indices.map(|index| index as u32));
        rule_out_cuts_through(&cells);
        free.retain(|cell| !cells.contains(cell));
    }

    let pairs_from = |cell: usize| {
        board.neighbours(cell).filter(move |&next| cell < next).map(move |next| [cell as u32, next as u32])
    };
    let neighbours = Vec::from_iter((0..board.size()).flat_map(pairs_from));
    // A connected piece crosses a cut between two neighbours. Any other may reach from one free cell to any other.
    if puzzle.pieces().iter().all(|piece| piece.shapes().all(|shape| shape.is_connected())) {
        for pair in neighbours.iter().filter(|pair| pair.iter().all(|cell| free.contains(cell))) {
            rule_out_cuts_through(pair);
        }
    } else {
        rule_out_cuts_through(&Vec::from_iter(free));
    }

    let cut = cuts.first()?;
    let across = neighbours.into_iter().filter(|pair| conditions.counting(board, pair).contains(cut));
    let beside = BTreeSet::from_iter(across.flatten());
    (!beside.is_empty()).then(|| beside.iter().map(|&cell| board.cells()[cell as usize]).collect())
}
