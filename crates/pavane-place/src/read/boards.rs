//! A board for each n, such as `5xn`, `2nx(2n+1)` or `aztec-n`.

use std::fmt;
use std::str::FromStr;

use super::named::Figure;
use super::size::TIMES;
use crate::Error;
use crate::error::{Result, error};
use crate::spelling::excerpt;

/// A size or a named board with an `n` in it. A side is a number, or is written like `n`, `2n`, `2n+1` or `(n-1)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Boards {
    figure: Option<Figure>,
    sides: Vec<Side>,
}

/// `factor * n + offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Side {
    factor: u32,
    offset: i32,
}

impl Side {
    fn parse(text: &str) -> Option<Self> {
        let text = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')).unwrap_or(text);
        let Some((factor, offset)) = text.split_once(['n', 'N']) else {
            return Some(Self { factor: 0, offset: text.parse().ok().filter(|&length| length > 0)? });
        };
        Some(Self {
            factor: if factor.is_empty() { 1 } else { factor.parse().ok().filter(|&factor| factor > 0)? },
            offset: match offset {
                "" => 0,
                signed => signed.parse().ok().filter(|_| signed.starts_with(['+', '-']))?,
            },
        })
    }

    fn at(self, n: u32) -> i64 {
        i64::from(self.factor).saturating_mul(n.into()).saturating_add(self.offset.into())
    }
}

impl FromStr for Boards {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let compact: String = text.split_whitespace().collect();
        let (figure, sides) =
            Figure::split(&compact).map_or((None, &*compact), |(it, order)| (Some(it), order));
        let counts = if figure.is_some() { 1..=1 } else { 2..=3 };
        let sides = sides.split(TIMES).map(Side::parse).collect::<Option<Vec<_>>>();
        match sides.filter(|sides| counts.contains(&sides.len()) && sides.iter().any(|side| side.factor > 0))
        {
            Some(sides) => Ok(Self { figure, sides }),
            None => Err(error!(
                Size,
                "`{}` is not a board with an n in it, such as 5xn, 2nx2n, 3x3x(n+1) or aztec-n",
                excerpt(text.trim())
            )),
        }
    }
}

impl Boards {
    /// The size or name of the board whose growing sides are all 1. A puzzle can be read on it before any n is chosen.
    pub fn smallest(&self) -> String {
        self.name(self.sides.iter().map(|side| if side.factor > 0 { 1 } else { side.offset }))
    }

    /// The size or name of board `n`, or `None` if a side is 0, so that it has no cells.
    pub fn board(&self, n: u32) -> Result<Option<String>> {
        let sides = self.sides(n)?;
        Ok((!sides.contains(&0)).then(|| self.name(sides.iter())))
    }

    /// The sides of board `n`.
    pub fn sides(&self, n: u32) -> Result<Vec<u64>> {
        let length = |side: &Side| {
            side.at(n).try_into().map_err(|_| error!(Size, "n = {n} gives a side of {}", side.at(n)))
        };
        self.sides.iter().map(length).collect()
    }

    /// Which side grows, if the boards are boxes that differ in only one.
    pub fn growing_side(&self) -> Option<usize> {
        let mut growing = (0..self.sides.len()).filter(|&side| self.sides[side].factor > 0);
        growing.next().filter(|_| growing.next().is_none() && self.figure.is_none())
    }

    fn name(&self, sides: impl Iterator<Item: fmt::Display>) -> String {
        let size = sides.map(|side| side.to_string()).collect::<Vec<_>>().join("x");
        self.figure.map_or_else(|| size.clone(), |figure| format!("{}-{size}", figure.name()))
    }
}
