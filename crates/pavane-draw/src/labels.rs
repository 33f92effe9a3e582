//! One character for each placement.

use pavane_place::{Notation, PlacedPiece, Puzzle};
use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthChar;

/// What a placement gets when the labels have run out, or its piece is unknown. No reader accepts it.
pub(crate) const NO_LABEL: char = char::REPLACEMENT_CHARACTER;

/// The characters that stand for an open cell.
pub(crate) fn is_open(character: char) -> bool {
    matches!(character, '.' | '#' | '?' | '_' | '^' | '·' | '█')
}

/// Whether a character may label cells: it is one column wide, and means nothing else in a drawing.
pub(crate) fn is_label(character: char) -> bool {
    character.width() == Some(1)
        && !character.is_whitespace()
        && !is_open(character)
        && !matches!(character, '|' | ':' | '=' | ',' | NO_LABEL)
}

/// A letter in the other case, if there is one.
pub(crate) fn other_case(letter: char) -> Option<char> {
    let other: String =
        if letter.is_lowercase() { letter.to_uppercase().collect() } else { letter.to_lowercase().collect() };
    only_character(&other).filter(|&other| other != letter)
}

pub(crate) fn only_character(text: &str) -> Option<char> {
    let mut characters = text.chars();
    characters.next().filter(|_| characters.next().is_none())
}

/// Every spare label, the most legible first. The last ones are for private use, and have no glyphs.
fn supply() -> impl Iterator<Item = char> {
    const UNLIKE_LATIN: &str = "αβγδεζηθλμξπσφψωΓΔΘΛΞΠΣΦΨΩбджзилцчшъэюяБДЖИЛЦЧШЪЭЮЯ";
    let ascii = ('A'..='Z').chain('a'..='z').chain('0'..='9').chain("@$%&+".chars());
    let scripts = ['À'..='ʯ', 'Ḁ'..='ỿ', 'ሀ'..='ፚ', 'ᐁ'..='ᙬ'].into_iter().flatten();
    ascii
        .chain(UNLIKE_LATIN.chars())
        .chain(scripts.filter(|letter| letter.is_alphabetic()))
        .chain(('\u{f0000}'..='\u{ffffd}').chain('\u{100000}'..='\u{10fffd}'))
        .filter(|&character| is_label(character))
}

/// The labels that a puzzle's pieces keep in every drawing, and the spares for further copies.
#[derive(Clone, Debug)]
pub(crate) struct Labels {
    /// By piece, the label of its first copy.
    firsts: Vec<char>,
    /// By piece, the label of its second copy, if its name in the other case is free.
    seconds: Vec<Option<char>>,
    spares: Vec<char>,
}

impl Labels {
    pub fn new(puzzle: &Puzzle) -> Self {
        let pieces = puzzle.pieces();
        let mut taken = FxHashSet::default();
        let mut take = |label: &char| is_label(*label) && taken.insert(*label);
        let named: Vec<_> =
            pieces.iter().map(|piece| only_character(piece.name()).filter(&mut take)).collect();
        // Unless they are names, `l` is too like `I`, and `v` is an open triangle.
        take(&'l');
        if puzzle.lattice().geometry().notation == Notation::Arrows {
            take(&'v');
        }
        // A name in the other case reads as that piece, so it may label no other.
        let seconds: Vec<_> = named.iter().map(|name| name.and_then(other_case).filter(&mut take)).collect();
        let initials: Vec<_> = (pieces.iter().zip(named))
            .map(|(piece, name)| name.or_else(|| piece.name().chars().next().filter(&mut take)))
            .collect();
        let mut free = supply().filter(take);
        let firsts =
            initials.into_iter().map(|label| label.or_else(|| free.next()).unwrap_or(NO_LABEL)).collect();
        Self { firsts, seconds, spares: free.take(puzzle.board().size()).collect() }
    }

    /// The label of a piece's first copy.
    pub fn of_piece(&self, piece: usize) -> char {
        self.firsts.get(piece).copied().unwrap_or(NO_LABEL)
    }

    /// A different label for each placement.
    pub fn assign(&self, placed: &[PlacedPiece]) -> Vec<char> {
        let mut unused: Vec<_> =
            self.firsts.iter().zip(&self.seconds).map(|(&first, &second)| (Some(first), second)).collect();
        let mut spares = self.spares.iter().copied();
        let mut next = |piece: usize| {
            let (first, second) = unused.get_mut(piece)?;
            first.take().or_else(|| second.take()).or_else(|| spares.next())
        };
        placed.iter().map(|placement| next(placement.piece).unwrap_or(NO_LABEL)).collect()
    }
}
