//! Which piece a shape is.

use crate::{Cell, Lattice, PieceSet, Shape, Spot};

/// What is known of a shape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Identity {
    /// The built-in pieces that it can stand for, the one of its plain set first. There are none if
    /// it is not connected, or is larger than the pieces of any set.
    pub members: Vec<Member>,
    /// The number of its cells.
    pub size: usize,
    /// How many values `x`, `y` and `z` span.
    pub extent: [usize; 3],
    /// The mean of its cells' coordinates.
    pub centroid: [f64; 3],
    /// Whether it is all in one part.
    pub is_connected: bool,
    /// The number of ways that it can lie if it may only be rotated.
    pub orientations: usize,
    /// The number of ways that it can lie if it may be mirrored too.
    pub orientations_with_flips: usize,
    /// Its mirror image, if no rotation gives that.
    pub twin: Option<Shape>,
}

/// A piece of a built-in set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// The set.
    pub set: PieceSet,
    /// The piece's name in it.
    pub name: String,
    /// The name of its mirror twin, if the set holds that as another piece.
    pub twin: Option<String>,
}

impl Shape {
    /// Says which piece this is, and measures it.
    pub fn identify(&self) -> Identity {
        let is_connected = self.is_connected();
        let sets = PieceSet::that_may_hold(self.lattice(), self.size()).filter(|_| is_connected);
        Identity {
            members: sets.filter_map(|set| self.member_of(set)).collect(),
            size: self.size(),
            extent: self.extent(),
            centroid: self.centroid(),
            is_connected,
            orientations: self.orientations(false).len(),
            orientations_with_flips: self.orientations(true).len(),
            twin: self.is_chiral().then(|| self.mirrored()),
        }
    }

    fn member_of(&self, set: PieceSet) -> Option<Member> {
        let pieces = set.pieces();
        let name_of = |shape: &Self| {
            let orientations = shape.orientations(set.flips());
            pieces
                .iter()
                .find(|piece| orientations.contains(piece.shape()))
                .map(|piece| piece.name().to_owned())
        };
        let name = name_of(self)?;
        Some(Member { set, twin: name_of(&self.mirrored()).filter(|twin| *twin != name), name })
    }
}

/// The letter of the one-sided tetrahex that four cells of this honeycomb make, or `None` for any
/// other text.
///
/// ```text
/// a b c d e
///  f g h i
/// j k l m n
///  o p q r
/// s t u v w
/// ```
pub fn honeycomb_letter(letters: &str) -> Option<char> {
    let cell = |letter: char| -> Option<Cell> {
        // Each two rows have nine cells, five and then four.
        let place = ('a'..='w').position(|known| known == letter.to_ascii_lowercase())? as i32;
        let row = place / 9 * 2 + place % 9 / 5;
        let column = place % 9 * 2 % 9;
        Lattice::Hex.cell_at(Spot { column, row, layer: 0 })
    };
    let cells: Vec<Cell> = letters.trim().chars().map(cell).collect::<Option<_>>()?;
    let shape = Shape::new(Lattice::Hex, <[Cell; 4]>::try_from(cells).ok()?).ok()?;
    shape.member_of("one-sided-tetrahexes".parse().ok()?)?.name.chars().next()
}
