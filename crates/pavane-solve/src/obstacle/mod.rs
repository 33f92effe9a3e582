//! Cheap proofs that a puzzle has no solution.
//!
//! Each argument relaxes the puzzle, and shows that even then there is no solution. Those that need
//! only the shapes come first, so that no placements are built for a board that they rule out.

mod areas;
mod bottleneck;
mod colouring;
mod holes;
mod reach;
mod sums;

use std::fmt;

use pavane_dlx::internal::Control;

use crate::rest::{Area, Rest, Stock};
use crate::{Cells, Packing};

/// A reason why a puzzle has no solution. From a position, it speaks of the open cells and the pieces
/// that are left.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The pieces have too many cells for the board, or too few.
    #[non_exhaustive]
    Area {
        /// The pieces' cells.
        pieces: u64,
        /// The board's cells that may be covered, if the pieces have more, or else that must be.
        board: u64,
    },
    /// No choice of copies has as many cells as are to be covered.
    #[non_exhaustive]
    Sum {
        /// The sizes of the pieces, ascending.
        sizes: Vec<u64>,
        /// The fewest cells that may be covered.
        least: u64,
        /// The most cells that may be covered.
        most: u64,
    },
    /// Every cell of the group with this name is covered, though one must stay open.
    GroupCovered(String),
    /// No choice of pieces fits the size of these cells, which are cut off from the others.
    Region(Cells),
    /// On a chequerboard, the pieces cannot cover the right numbers of the two colours.
    #[non_exhaustive]
    Colouring {
        /// The number of cells of the colour that `[0, 0]` has.
        dark: u64,
        /// The number of cells of the other colour.
        light: u64,
        /// The nearest that the pieces come, as dark cells less light ones.
        nearest: i64,
    },
    /// The piece with this name must be used, and has no placement.
    FitsNowhere(String),
    /// These cells must be covered, and no placement covers them.
    Unreachable(Cells),
    /// Every placement covers one of a few cells, and more pieces are needed than there are such cells.
    #[non_exhaustive]
    Bottleneck {
        /// The piece of whose placements this holds, or `None` if it holds of all.
        piece: Option<String>,
        /// The cells.
        cells: Cells,
        /// The fewest pieces that a solution has.
        needed: u64,
    },
    /// An argument about the items of the exact-cover problem, in words. Only a search gives one.
    Argument(String),
    /// The piece with this name must be used, and has a hole that no piece can fill.
    Hole(String),
}

impl Obstacle {
    pub(crate) fn find(packing: &Packing, control: &mut Control) -> Option<Self> {
        let mut rest = packing.rest();
        if let Some(group) = rest.open_in_group.iter().position(|&open| open == 0) {
            return Some(Self::GroupCovered(rest.puzzle.board().groups()[group].name().to_owned()));
        }
        let area = rest.area_of(rest.open_cells());
        if let Some(obstacle) =
            areas::whole(&rest, area).or_else(|| areas::regions(&rest)).or_else(|| holes::find(&rest))
        {
            return Some(obstacle);
        }
        // Narrowing may rule a piece out, and "no piece can cover" would then be untrue as it reads.
        let stock = rest.stock.clone();
        rest.narrow_to(area);
        colouring::find(&rest, area).or_else(|| Self::by_placements(packing, &rest, &stock, area, control))
    }

    fn by_placements(
        packing: &Packing,
        rest: &Rest,
        stock: &[Stock],
        area: Area,
        control: &mut Control,
    ) -> Option<Self> {
        if !packing.is_modest() {
            return None;
        }
        let placements = &packing.build_model(control).ok()?.placements;
        let fitting = reach::fitting(rest, stock, placements);
        control.check().ok()?;
        reach::find(rest, placements, &fitting).or_else(|| bottleneck::find(rest, area, placements, &fitting))
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Area { pieces, board } => {
                write!(f, "the pieces have {} and the board {board}", counted(*pieces, "cell"))
            }
            Self::Sum { sizes, least, most } => {
                let sizes: Vec<_> = sizes.iter().map(u64::to_string).collect();
                let range = if least == most { String::new() } else { format!("between {least} and ") };
                write!(
                    f,
                    "the pieces, of size {}, cannot add up to an area of {range}{most}",
                    sizes.join(" or ")
                )
            }
            Self::GroupCovered(group) => {
                write!(f, "every cell of `{group}` is covered, but one must stay open")
            }
            Self::Region(cells) => write!(
                f,
                "a separate region has {}, which no choice of the pieces adds up to: {cells}",
                counted(cells.len() as u64, "cell")
            ),
            Self::Colouring { dark, light, nearest } => {
                write!(
                    f,
                    "a chequerboard colouring rules it out: the board has {dark} dark and {light} light "
                )?;
                match nearest {
                    0 => write!(f, "cells, but the pieces at best cover as many of each"),
                    1.. => write!(f, "cells, but the pieces at best cover {nearest} more dark than light"),
                    _ => write!(f, "cells, but the pieces at best cover {} more light than dark", -nearest),
                }
            }
            Self::Argument(words) => f.write_str(words),
            Self::Hole(piece) => write!(f, "piece `{piece}` has a hole that no piece can fill"),
            Self::FitsNowhere(piece) => write!(f, "piece `{piece}` fits nowhere"),
            Self::Unreachable(cells) => write!(f, "no piece can cover {cells}"),
            Self::Bottleneck { piece, cells, needed } => {
                let of = piece.as_ref().map_or(String::new(), |piece| format!(" of `{piece}`"));
                let most = cells.len();
                match most {
                    0 => write!(f, "no placement{of} fits"),
                    1 => write!(f, "every placement{of} covers {cells}, so only 1 fits and not {needed}"),
                    _ => write!(
                        f,
                        "every placement{of} covers one of {most} cells, so at most {most} fit and not \
                         {needed}: {cells}"
                    ),
                }
            }
        }
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
