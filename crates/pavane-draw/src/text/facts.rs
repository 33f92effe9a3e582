//! A puzzle's rules and totals in words.

use pavane_place::{Board, Cell, Copies, Piece, Puzzle, Rule, Wrap, colour_letter};

/// One fact about a piece, in words.
pub(super) type Fact = fn(&Piece) -> String;

pub(super) const FACTS: [Fact; 2] = [copies, moves];

fn copies(piece: &Piece) -> String {
    match piece.copies() {
        Copies::ONE => "1 copy".into(),
        Copies::ANY => "any number".into(),
        copies => format!("{copies} copies"),
    }
}

fn moves(piece: &Piece) -> String {
    match (piece.turns(), piece.flips()) {
        (true, true) => "may flip",
        (true, false) => "no flips",
        (false, _) => "no turns",
    }
    .into()
}

/// The fact's wording, if it is the same for all the pieces.
pub(super) fn common(pieces: &[Piece], fact: Fact) -> Option<String> {
    pieces.first().map(fact).filter(|first| pieces.iter().all(|piece| fact(piece) == *first))
}

/// The user's text, unable to break a line or to steer the terminal.
pub(super) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ").trim().to_owned()
}

fn cells(count: u64) -> String {
    format!("{count} cell{}", if count == 1 { "" } else { "s" })
}

/// Which edges of the board join, as a clause.
pub(crate) fn wrap_rule(board: &Board) -> Option<&'static str> {
    Some(match board.wrap()? {
        Wrap::X => "the left edge joins the right",
        Wrap::Y => "the top edge joins the bottom",
        Wrap::Z => "the last layer joins the first",
        Wrap::Xz => "the left edge joins the right, and the last layer the first",
        Wrap::Yz => "the top edge joins the bottom, and the last layer the first",
        Wrap::Xyz => "opposite faces join",
        _ => "opposite edges join",
    })
}

/// Each of the puzzle's rules as a clause, and then those that pieces have alone.
pub fn rules_in_words(puzzle: &Puzzle) -> Vec<String> {
    let is_of_all = puzzle.rules().any(|rule| rule == Rule::OnEdge);
    let own = puzzle.pieces().iter().filter(|piece| piece.is_on_edge() && !is_of_all);
    let own =
        own.map(|piece| format!("piece {} must have a side on the board's edge", one_line(piece.name())));
    puzzle.rules().map(|rule| rule.meaning().to_owned()).chain(own).collect()
}

/// Whether its colours are a puzzle file's letters, and not a BurrTools file's numbers.
pub(super) fn has_letters(board: &Board) -> bool {
    (0..board.size()).any(|index| colour_letter(board.colour(index)).is_some())
}

pub(super) fn board_facts(puzzle: &Puzzle) -> String {
    let board = puzzle.board();
    let mut facts = format!("{} on the {} lattice", cells(board.size() as u64), board.lattice());
    facts.extend(wrap_rule(board).map(|rule| format!("; {rule}")));
    match board.optional_cells().count() {
        0 => {}
        optional => facts += &format!("; {optional} may stay empty (?)"),
    }
    if let Some(holes) = puzzle.max_holes() {
        facts += &format!("; at most {holes} empty");
    }
    facts
}

pub(super) fn label_facts(board: &Board) -> String {
    let label = |&cell: &Cell| board.label(cell).map(one_line);
    let groups = board
        .groups()
        .iter()
        .map(|group| format!("one {} of {} stays open", one_line(group.name()), group.cells().len()));
    let chosen = board.left_open().iter().filter_map(label).map(|label| format!("{label} is left open"));
    let facts: Vec<_> = groups.chain(chosen).collect();
    if facts.is_empty() { "in no group".into() } else { facts.join("; ") }
}

/// Which colour of a piece may lie on which of the board, as a clause. `None` if colours restrict nothing.
pub fn colour_rule(puzzle: &Puzzle) -> Option<String> {
    let pairs = puzzle.colour_pairs().filter(|_| puzzle.board().has_colours())?;
    if has_letters(puzzle.board()) {
        return Some("a piece's coloured cell lies on its own colour, or on a plain cell".to_owned());
    }
    let pairs = pairs.iter().map(|(piece, board)| format!(", {piece} on {board}"));
    Some(pairs.fold("a piece may lie with any colour on a plain cell".to_owned(), |rule, pair| rule + &pair))
}

pub(super) fn piece_facts(pieces: &[Piece]) -> String {
    let most_area = |piece: &Piece| Some(*piece.sizes().end() as u64 * u64::from(piece.copies().max()?));
    let least = pieces.iter().map(Piece::least_area).sum();
    let most: Option<u64> = pieces.iter().map(most_area).sum();
    let total = match most {
        Some(most) if most == least => cells(most),
        Some(most) => format!("{least} to {}", cells(most)),
        None if least == 0 => "any number of cells".into(),
        None => format!("at least {}", cells(least)),
    };
    let mut facts = format!("{}, with {total} in all", pieces.len());
    let shared: Vec<_> = FACTS.iter().filter_map(|&fact| common(pieces, fact)).collect();
    if !shared.is_empty() {
        facts += &format!("; each: {}", shared.join(", "));
    }
    facts
}
