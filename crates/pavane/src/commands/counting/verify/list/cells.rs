//! What the cells of a list expect.

use std::fmt::{self, Display, Formatter};
use std::ops::Range;

use anyhow::{Result, anyhow, bail};
use pavane_dlx::{Cost, Count};

/// The columns that are checked. The first three are the counts, as JSON names them.
pub const COLUMNS: PerColumn<&str> = ["total", "distinct", "up_to_rotation", "comes_apart", "cost"];
pub const TOTAL: usize = 0;
/// `distinct` and `up_to_rotation`.
pub const CLASSES: Range<usize> = 1..3;
pub const COMES_APART: usize = 3;
pub const COST: usize = 4;

/// One for each of [`COLUMNS`].
pub type PerColumn<T> = [T; 5];

const NO_SOLUTION: &str = "none";

#[derive(Clone, PartialEq, Eq)]
pub enum Value {
    Count(Count),
    /// That of the best solution, if there is one.
    Cost(Option<Cost>),
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => write!(f, "{count}"),
            Self::Cost(Some(cost)) => write!(f, "{cost}"),
            Self::Cost(None) => f.write_str(NO_SOLUTION),
        }
    }
}

#[derive(PartialEq, Eq)]
pub enum Cell {
    /// The list has no such column.
    Absent,
    /// It says `n/a`.
    Waived,
    Empty,
    Known(Value),
}

impl Cell {
    pub fn parse(column: usize, field: &str) -> Result<Self> {
        Ok(match field {
            "" => Self::Empty,
            _ if field.eq_ignore_ascii_case("n/a") => Self::Waived,
            _ if column != COST => Self::Known(Value::Count(parse_count(field)?)),
            _ if field.eq_ignore_ascii_case(NO_SOLUTION) => Self::Known(Value::Cost(None)),
            _ => Self::Known(Value::Cost(Some(parse_cost(field)?))),
        })
    }

    pub fn known(&self) -> Option<&Value> {
        if let Self::Known(value) = self { Some(value) } else { None }
    }

    pub fn is_known(&self) -> bool {
        self.known().is_some()
    }
}

/// Whether a field would do as a count or as a cost.
pub fn is_number(field: &str) -> bool {
    parse_count(field).is_ok() || parse_cost(field).is_ok()
}

fn parse_cost(field: &str) -> Result<Cost> {
    field.parse().map_err(|_| {
        let field = field.escape_debug();
        anyhow!("`{field}` is no cost; write one such as 7, -3 or 0.25, or `none` if there is no solution")
    })
}

/// Digits, perhaps in groups of three. Anything else, such as `1.12E+23`, may have been rounded.
fn parse_count(field: &str) -> Result<Count> {
    // Programs write `8.0` in a column that has gaps. Up to 15 digits, such a float is exact.
    let digits = field.strip_suffix(".0").filter(|digits| digits.len() <= 15).unwrap_or(field);
    let groups: Vec<_> = digits.split([',', ' ', '_', '\'']).collect();
    let is_grouped = groups.len() == 1
        || ((1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3));
    match groups.concat().parse() {
        Ok(count) if is_grouped => Ok(count),
        _ => bail!(
            "`{}` is not a whole number; write every digit, or leave the field empty",
            field.escape_debug()
        ),
    }
}
