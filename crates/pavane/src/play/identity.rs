//! A short name for a puzzle, by which a page or an address is known to be another's.

use pavane_place::{Piece, Puzzle, Rule};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// Enough that two of anyone's puzzles differ, and short in an address.
const BYTES: usize = 5;

/// It digests what gives a position its meaning, and nothing of how it is drawn, so that addresses outlast a release.
pub fn identity(puzzle: &Puzzle, poses: &[Vec<Piece>]) -> String {
    let board = puzzle.board();
    let cells = board.cells().iter().enumerate().map(|(index, &cell)| {
        let rules = (board.colour(index), board.may_stay_empty(index), board.group_of(index));
        json!([cell.coordinates(), board.label(cell), rules])
    });
    let pose = |pose: &Piece| {
        let cells = pose.shape().cells().iter().enumerate();
        cells.map(|(index, cell)| json!([cell.coordinates(), pose.colour(index)])).collect::<Value>()
    };
    let pieces = puzzle.pieces().iter().zip(poses).map(|(piece, poses)| {
        let copies = (piece.copies().min(), piece.copies().max());
        json!([piece.name(), copies, poses.iter().map(pose).collect::<Value>()])
    });
    let wrap = board.wrap().map(|wrap| wrap.to_string());
    let rules = (puzzle.lattice().name(), wrap, puzzle.max_holes(), puzzle.colour_pairs());
    let mut facts = vec![json!(rules), cells.collect(), pieces.collect()];
    if puzzle.has_rules() {
        let names = Vec::from_iter(puzzle.rules().map(Rule::name));
        facts.push(json!([names, Vec::from_iter(puzzle.pieces().iter().map(Piece::is_on_edge))]));
    }
    shortened(&Sha256::digest(Value::from(facts).to_string()))
}

/// The identity of a jigsaw. Another picture on the same puzzle makes another game.
pub fn with_picture(identity: &str, picture: &[u8]) -> String {
    shortened(&Sha256::new().chain_update(identity).chain_update(picture).finalize())
}

fn shortened(digest: &[u8]) -> String {
    digest[..BYTES].iter().map(|byte| format!("{byte:02x}")).collect()
}
