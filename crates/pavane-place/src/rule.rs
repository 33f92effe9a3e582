//! Rules on how pieces may lie together.

use std::fmt;
use std::str::FromStr;

use crate::error::{Result, error};
use crate::{Error, Lattice, Puzzle, spelling};

/// What a puzzle may ask beyond a fit. Copies of a piece count as different pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// No four pieces meet at a point, as with tatami.
    NoCrossroads,
    /// Every line between two rows or columns, or plane between layers, cuts a piece.
    FaultFree,
    /// Every piece has a side on the board's boundary.
    OnEdge,
    /// No two pieces share a side.
    CornersOnly,
    /// No two pieces share a side or a corner, as with ships.
    NoTouching,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] =
        &[Self::NoCrossroads, Self::FaultFree, Self::OnEdge, Self::CornersOnly, Self::NoTouching];

    /// Its name in a puzzle file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::NoCrossroads => "no-crossroads",
            Self::FaultFree => "fault-free",
            Self::OnEdge => "on-edge",
            Self::CornersOnly => "corners-only",
            Self::NoTouching => "no-touching",
        }
    }

    /// What it asks, as a clause.
    pub const fn meaning(self) -> &'static str {
        match self {
            Self::NoCrossroads => "no four pieces may meet at a point",
            Self::FaultFree => "every straight cut across the board must go through a piece",
            Self::OnEdge => "each piece must have a side on the board's edge",
            Self::CornersOnly => "no two pieces may share a side",
            Self::NoTouching => "no two pieces may touch",
        }
    }

    /// Why it means nothing on a lattice, if it does not.
    fn misfit(self, lattice: Lattice) -> Option<&'static str> {
        let geometry = lattice.geometry();
        match self {
            Self::NoCrossroads if geometry.cells_at_corner < 4 => Some("no four cells meet at a point"),
            Self::FaultFree if geometry.slabs.is_empty() => Some("no straight cut runs between the cells"),
            Self::CornersOnly if geometry.cells_at_corner == 0 => Some("cells have no corners"),
            _ => None,
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a rule's [name](Rule::name), in any letter case.
impl FromStr for Rule {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        spelling::choose("rule", name, Self::ALL, Self::name)
    }
}

impl Puzzle {
    /// Adds a rule, unless it means nothing on the lattice.
    pub fn with_rule(mut self, rule: Rule) -> Result<Self> {
        let lattice = self.lattice();
        if let Some(reason) = rule.misfit(lattice) {
            return Err(error!(
                Lattice,
                "the rule `{rule}` means nothing on the {lattice} lattice, where {reason}"
            ));
        }
        self.rules.insert(rule);
        Ok(self)
    }

    /// The rules for all its pieces. A piece may have [one of its own](crate::Piece::is_on_edge) besides.
    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        self.rules.iter().copied()
    }

    /// Whether it or any of its pieces has a rule.
    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty() || self.pieces.iter().any(|piece| piece.is_on_edge())
    }

    /// Whether the piece with this index must have a side on the board's boundary.
    pub fn keeps_to_edge(&self, piece: usize) -> bool {
        self.rules.contains(&Rule::OnEdge) || self.pieces[piece].is_on_edge()
    }
}
