//! Pieces taken from built-in sets, as in `pentominoes:F,Y`.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Result, error};
use crate::{Lattice, Piece, PieceSet, limits, spelling};

/// In place of a piece's name, it stands for all that have no hole.
const NO_HOLES: &str = "no-holes";

/// The pieces that a puzzle has taken so far, each with its set.
#[derive(Default)]
pub(crate) struct Selection {
    taken: Vec<(PieceSet, Piece)>,
    seen: FxHashSet<(PieceSet, usize)>,
    generated: FxHashMap<PieceSet, Vec<Piece>>,
}

/// A piece from a set, with the name that it has in its puzzle.
pub(crate) struct SetPiece {
    pub piece: Piece,
    /// Whether its set forbids flips.
    pub is_one_sided: bool,
}

impl Selection {
    /// Takes a set, or some pieces of one. Several sets may be joined by commas or `+`.
    pub fn add(&mut self, text: &str) -> Result<()> {
        let mut open_set = None;
        for word in text.split([',', '+']).map(str::trim) {
            match (word.split_once(':'), open_set) {
                (Some((set, name)), _) => self.add_one(*open_set.insert(set.parse()?), name.trim())?,
                // No piece has so long a name, and no set a shorter one.
                (None, Some(set)) if word.len() < 4 || word.starts_with(|c: char| c.is_ascii_digit()) => {
                    self.add_one(set, word)?;
                }
                (None, _) => {
                    let set: PieceSet = word.parse()?;
                    open_set = None;
                    (0..set.count()).try_for_each(|index| self.take(set, index))?;
                }
            }
        }
        Ok(())
    }

    fn pieces_of(&mut self, set: PieceSet) -> &[Piece] {
        self.generated.entry(set).or_insert_with(|| set.pieces())
    }

    fn add_one(&mut self, set: PieceSet, name: &str) -> Result<()> {
        if name.eq_ignore_ascii_case(NO_HOLES) {
            let is_whole = |(_, piece): &(usize, &Piece)| !piece.shape().has_hole(piece.size());
            let whole: Vec<_> =
                self.pieces_of(set).iter().enumerate().filter(is_whole).map(|(at, _)| at).collect();
            return whole.into_iter().try_for_each(|index| self.take(set, index));
        }
        let names = self.pieces_of(set).iter().map(Piece::name);
        let index = spelling::find(name, names.clone()).ok_or_else(|| {
            spelling::unknown("piece", name, &names.collect::<Vec<_>>()).about(&set.to_string())
        })?;
        self.take(set, index)
    }

    fn take(&mut self, set: PieceSet, index: usize) -> Result<()> {
        limits::check(self.taken.len() + 1, limits::PIECES, "pieces")?;
        let piece = self.pieces_of(set)[index].clone();
        if !self.seen.insert((set, index)) {
            let name = piece.name();
            return Err(error!(
                Duplicate,
                "piece {name} of {set} is listed twice: for more of it, set `copies`"
            ));
        }
        self.taken.push((set, piece));
        Ok(())
    }

    /// The lattice that the sets need. Squares need none, since they serve as cubes too.
    pub fn implied_lattice(&self) -> Option<Lattice> {
        self.taken.iter().map(|(set, _)| set.lattice()).find(|&lattice| lattice != Lattice::Square)
    }

    /// The pieces on this lattice.
    pub fn into_pieces(self, lattice: Lattice) -> Result<Vec<SetPiece>> {
        let names = self.distinct_names();
        let finish = |((set, piece), name): ((PieceSet, Piece), String)| {
            let piece = piece.renamed(name).on(lattice).map_err(|error| error.about(&set.to_string()))?;
            Ok(SetPiece { piece, is_one_sided: set.is_one_sided() })
        };
        self.taken.into_iter().zip(names).map(finish).collect()
    }

    /// Pieces of different sets that share a letter are told apart by their size, as `L4` and `L5`,
    /// and failing that by their set, as `7-hexominoes`.
    fn distinct_names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.taken.iter().map(|(_, piece)| piece.name().to_owned()).collect();
        for place in repeated(&names) {
            let (_, piece) = &self.taken[place];
            if piece.name().chars().all(char::is_alphabetic) {
                names[place] = format!("{}{}", piece.name(), piece.size());
            }
        }
        for place in repeated(&names) {
            let (set, piece) = &self.taken[place];
            names[place] = format!("{}-{set}", piece.name());
        }
        names
    }
}

/// The places of the names that occur more than once.
fn repeated(names: &[String]) -> Vec<usize> {
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    for name in names {
        *uses.entry(name).or_default() += 1;
    }
    (0..names.len()).filter(|&place| uses[names[place].as_str()] > 1).collect()
}
