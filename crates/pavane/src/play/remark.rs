//! What is wrong with a position, for someone who sees the board. It shows no coordinates, so cells are marked instead.

use pavane_place::{Board, Cell, Rule};
use pavane_solve::{Obstacle, Refusal, RefusalKind};

#[derive(Debug)]
pub struct Remark {
    pub words: String,
    pub cells: Vec<[i32; 3]>,
}

impl Remark {
    fn new(words: String, cells: &[Cell]) -> Self {
        Self { words, cells: cells.iter().map(|cell| cell.coordinates()).collect() }
    }

    pub fn wrong_colours(piece: &str, cells: &[Cell]) -> Self {
        Self::new(format!("the colours of `{piece}` do not suit the cells under it"), cells)
    }

    pub fn between_cells(piece: &str) -> Self {
        Self::new(format!("`{piece}` lies between the cells"), &[])
    }

    pub fn on_itself(piece: &str, cell: Cell) -> Self {
        Self::new(format!("`{piece}` goes round the board, and overlaps itself"), &[cell])
    }

    pub fn of_fault_line(beside: &[Cell]) -> Self {
        let rule = Rule::FaultFree.meaning();
        Self::new(format!("{rule}, and the one between the marked cells cannot"), beside)
    }

    pub fn of_refusal(board: &Board, refusal: &Refusal) -> Self {
        let Refusal { piece, cells, kind, .. } = refusal;
        let words = match kind {
            RefusalKind::OffBoard => {
                // The only labelled cells that a board lacks are those that were left open.
                let open = Vec::from_iter(cells.iter().filter_map(|&cell| board.label(cell)));
                if open.is_empty() {
                    format!("part of `{piece}` is off the board")
                } else {
                    format!("`{piece}` covers {}, which must stay open", open.join(" and "))
                }
            }
            RefusalKind::Occupied(other) => format!("`{piece}` overlaps `{other}`"),
            RefusalKind::WrongColour => return Self::wrong_colours(piece, cells),
            RefusalKind::TooManyCopies(most) => format!("the puzzle has only {most} of `{piece}`"),
            RefusalKind::Breaks(rule) => format!("`{piece}` breaks a rule: {}", rule.meaning()),
            _ => format!("`{piece}` cannot lie like that"),
        };
        Self::new(words, cells)
    }

    /// `None` for an argument about the exact-cover problem, which means nothing at the board.
    pub fn of_obstacle(obstacle: &Obstacle, is_begun: bool) -> Option<Self> {
        let marked = |cells: &[Cell]| match cells.len() {
            1 => "the marked cell".to_owned(),
            count => format!("the {count} marked cells"),
        };
        let (words, cells): (_, &[Cell]) = match obstacle {
            Obstacle::Argument(_) => return None,
            Obstacle::Region(cells) => (format!("no choice of the pieces fills {}", marked(cells)), cells),
            Obstacle::Unreachable(cells) => (format!("no piece can cover {}", marked(cells)), cells),
            Obstacle::Bottleneck { piece, cells, needed, .. } if !cells.is_empty() => {
                let of = piece.as_ref().map_or("pieces".to_owned(), |piece| format!("copies of `{piece}`"));
                let which = if cells.len() == 1 { "" } else { "one of " };
                (format!("{needed} {of} are needed, and each would cover {which}{}", marked(cells)), cells)
            }
            Obstacle::Area { .. } | Obstacle::Sum { .. } | Obstacle::Colouring { .. } if is_begun => {
                (format!("in what is left, {obstacle}"), &[])
            }
            _ => (obstacle.to_string(), &[]),
        };
        Some(Self::new(words, cells))
    }
}
