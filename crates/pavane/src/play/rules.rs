//! The aim of the game, in a line.

use pavane_draw::{colour_rule, rules_in_words};
use pavane_place::{Piece, Puzzle, Wrap};

/// Whether solutions differ in the cells that they cover, so that the aim is to cover the most.
pub fn has_best_packing(puzzle: &Puzzle) -> bool {
    let varies = |piece: &Piece| {
        piece.copies().max() != Some(piece.copies().min()) || piece.sizes().start() != piece.sizes().end()
    };
    puzzle.board().allows_gaps() && puzzle.pieces().iter().any(varies)
}

pub fn rules(puzzle: &Puzzle) -> String {
    let colours = colour_rule(puzzle).map(|rule| format!("Badges are colours: {rule}."));
    let seams = puzzle
        .board()
        .wrap()
        .filter(|&wrap| wrap != Wrap::Z)
        .map(|_| "What leaves at a dashed edge comes back opposite.".to_owned());
    let shapes = puzzle.pieces().iter().any(|piece| piece.shapes().len() > 1);
    let shapes = shapes.then(|| "Change gives a piece another of its shapes.".to_owned());
    let freedom = Some(freedom(puzzle.pieces()).to_owned());
    let own = puzzle.has_rules().then(|| format!("Rules: {}.", rules_in_words(puzzle).join("; ")));
    let layers = puzzle
        .board()
        .wrap()
        .filter(|wrap| wrap.axes()[2])
        .map(|_| "The last layer joins the first.".to_owned());
    let sentences =
        [Some(aim(puzzle)), own, seams, layers, copies(puzzle.pieces()), freedom, shapes, colours];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

fn aim(puzzle: &Puzzle) -> String {
    let board = puzzle.board();
    let aim = match board.groups() {
        _ if has_best_packing(puzzle) => "Cover as many cells as you can.",
        [only] => return format!("Leave one {} open.", only.name()),
        [first, second] => return format!("Leave one {} and one {} open.", first.name(), second.name()),
        [_, ..] => "Leave one cell of each group open.",
        [] if board.allows_gaps() => "Fit the pieces in. Shaded cells may stay empty.",
        [] if board.cells().iter().any(|&cell| board.label(cell).is_some()) => {
            "Cover all but the open cells."
        }
        [] if puzzle.lattice().is_flat() => "Cover the board.",
        [] => "Fill every layer.",
    };
    aim.to_owned()
}

/// For a range that all pieces share. The tray shows any other.
fn copies(pieces: &[Piece]) -> Option<String> {
    let copies =
        Some(pieces[0].copies()).filter(|&first| pieces.iter().all(|piece| piece.copies() == first))?;
    match (copies.min(), copies.max()) {
        (0, _) => None,
        (least, None) => Some(format!("Use at least {least} of each piece.")),
        (least, Some(most)) => (least < most).then(|| format!("Use {least} to {most} of each piece.")),
    }
}

fn freedom(pieces: &[Piece]) -> &'static str {
    match (pieces.iter().all(Piece::flips), pieces.iter().any(Piece::flips)) {
        _ if !pieces.iter().any(Piece::turns) => "Pieces lie as they are drawn.",
        (true, _) => "Pieces may turn and flip.",
        (false, false) if pieces.iter().all(Piece::turns) => "Pieces may turn, but not flip.",
        _ => "Not every piece may turn or flip.",
    }
}
