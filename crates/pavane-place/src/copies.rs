//! How many times a piece is used.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::error::{Result, error};

/// The least and the most copies of a piece that a solution may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Copies {
    min: u32,
    max: Option<u32>,
}

impl Copies {
    /// Exactly one.
    pub const ONE: Self = Self::exactly(1);
    /// Any number, or none.
    pub const ANY: Self = Self { min: 0, max: None };

    /// Exactly `count`.
    pub const fn exactly(count: u32) -> Self {
        Self { min: count, max: Some(count) }
    }

    /// From `min` to `max`, both included, or with no upper end.
    pub fn new(min: u32, max: Option<u32>) -> Result<Self> {
        match max {
            Some(max) if max < min => {
                Err(error!(Copies, "the range of copies {min}..{max} is backwards: write {max}..{min}"))
            }
            _ => Ok(Self { min, max }),
        }
    }

    pub(crate) const fn or_fewer(self) -> Self {
        Self { min: 0, ..self }
    }

    /// The fewest copies that a solution uses.
    pub const fn min(self) -> u32 {
        self.min
    }

    /// The most copies that a solution may use, or `None` if there is no limit.
    pub const fn max(self) -> Option<u32> {
        self.max
    }

    /// Whether every solution uses the same number of copies.
    pub fn is_fixed(self) -> bool {
        self.max == Some(self.min)
    }

    /// Whether a solution may use `count` copies.
    pub fn allows(self, count: u32) -> bool {
        self.min <= count && self.max.is_none_or(|max| count <= max)
    }
}

/// Reads `2`, `0..1`, `1..` or `any`.
impl FromStr for Copies {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let number = |digits: &str| {
            digits.trim().parse::<u32>().map_err(|cause| match cause.kind() {
                std::num::IntErrorKind::PosOverflow => {
                    error!(Copies, "too many copies: the limit is {}, or write `any`", u32::MAX)
                }
                _ => error!(Copies, "`{text}` is not a number of copies: write it like 2, 0..1 or any"),
            })
        };
        match text.split_once("..=").or_else(|| text.split_once("..")) {
            _ if text.eq_ignore_ascii_case("any") => Ok(Self::ANY),
            Some((min, "")) => Self::new(number(min)?, None),
            Some((min, max)) => Self::new(number(min)?, Some(number(max)?)),
            None => number(text).map(Self::exactly),
        }
    }
}

impl fmt::Display for Copies {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.min, self.max) {
            (0, None) => write!(f, "any"),
            (min, None) => write!(f, "{min}.."),
            (min, Some(max)) if min == max => write!(f, "{min}"),
            (min, Some(max)) => write!(f, "{min}..{max}"),
        }
    }
}
