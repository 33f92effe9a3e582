//! Costs, which are decimal numbers and add up exactly.

use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::Add;
use std::{fmt, str::FromStr};

use crate::model::{Error, MAX_OPTIONS, OptionId};

/// A cost has at most so many digits, which always fit 64 bits.
pub(crate) const MOST_COST_DIGITS: u32 = 18;

/// A decimal number, such as `7`, `-3` or `0.25`. Costs add up exactly, with no rounding.
///
/// ```
/// use pavane_dlx::Cost;
///
/// let sum = "0.1".parse::<Cost>()? + "0.9".parse()? + Cost::from(2);
/// assert_eq!(sum, 3);
/// # Ok::<(), pavane_dlx::ParseCostError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cost {
    /// It is `units / 10^decimals`, with as few decimals as will do.
    units: i128,
    decimals: u32,
}

/// The error of parsing a [`Cost`] from text that is not a decimal number, or has too many digits.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a cost is a number of at most {MOST_COST_DIGITS} digits, such as 7, -3 or 0.25")]
#[non_exhaustive]
pub struct ParseCostError;

impl Cost {
    fn new(mut units: i128, mut decimals: u32) -> Self {
        while decimals > 0 && units % 10 == 0 {
            units /= 10;
            decimals -= 1;
        }
        Self { units, decimals }
    }

    /// The number, if it is whole and fits.
    pub fn to_i64(self) -> Option<i64> {
        self.units.try_into().ok().filter(|_| self.decimals == 0)
    }

    /// The number as a float, which may be rounded.
    pub fn to_f64(self) -> f64 {
        self.units as f64 / 10_u64.pow(self.decimals) as f64
    }

    /// The whole number below it, and what is left in units of the finest cost.
    fn parts(self) -> (i128, i128) {
        let one = 10_i128.pow(self.decimals);
        (
            self.units.div_euclid(one),
            self.units.rem_euclid(one) * 10_i128.pow(MOST_COST_DIGITS - self.decimals),
        )
    }
}

macro_rules! from_integers {
    ($($integer:ty),+) => {$(
        impl From<$integer> for Cost {
            fn from(units: $integer) -> Self {
                Self::new(units as i128, 0)
            }
        }
    )+};
}

from_integers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

/// The sum is exact. It panics on overflow, which lies far beyond the cost of any solution.
impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let decimals = self.decimals.max(other.decimals);
        let units = |cost: Self| cost.units.strict_mul(10_i128.pow(decimals - cost.decimals));
        Self::new(units(self).strict_add(units(other)), decimals)
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::default(), Add::add)
    }
}

impl FromStr for Cost {
    type Err = ParseCostError;

    fn from_str(text: &str) -> Result<Self, ParseCostError> {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let is_number = whole.len() + fraction.len() > 0
            && whole.bytes().chain(fraction.bytes()).all(|it| it.is_ascii_digit());
        let whole = whole.trim_start_matches('0');
        let fraction = fraction.trim_end_matches('0');
        if !is_number || whole.len() + fraction.len() > MOST_COST_DIGITS as usize {
            return Err(ParseCostError);
        }
        let units = whole
            .bytes()
            .chain(fraction.bytes())
            .fold(0, |units, digit| 10 * units + i128::from(digit - b'0'));
        Ok(Self::new(if text.starts_with('-') { -units } else { units }, fraction.len() as u32))
    }
}

impl Ord for Cost {
    fn cmp(&self, other: &Self) -> Ordering {
        self.parts().cmp(&other.parts())
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq<i64> for Cost {
    fn eq(&self, other: &i64) -> bool {
        self.to_i64() == Some(*other)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut digits = format!("{:01$}", self.units.unsigned_abs(), self.decimals as usize + 1);
        if self.decimals > 0 {
            digits.insert(digits.len() - self.decimals as usize, '.');
        }
        f.pad_integral(self.units >= 0, "", &digits)
    }
}

impl fmt::Debug for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The cost of each option, which is 0 until it is set.
///
/// All costs are held with as many decimals as the one that has most, and must then fit 18 digits. Their sums cannot overflow.
#[derive(Clone, Debug, Default)]
pub struct Costs {
    units: Vec<i64>,
    decimals: u32,
    /// The largest size that any has had.
    largest: u64,
}

impl Costs {
    /// Sets the cost of an option. It fails, and changes nothing, if some cost would then need more than 18 digits.
    pub fn set(&mut self, option: OptionId, cost: Cost) -> Result<(), Error> {
        if option.index() >= MAX_OPTIONS {
            return Err(Error::UnknownOption(option));
        }
        let decimals = self.decimals.max(cost.decimals);
        let finer = 10_i64.pow(decimals - self.decimals);
        let units = cost.units.saturating_mul(10_i128.pow(decimals - cost.decimals));
        let largest = (u128::from(self.largest) * finer as u128).max(units.unsigned_abs());
        if largest >= 10_u128.pow(MOST_COST_DIGITS) {
            let what = "digits in a cost, if it had as many decimals as the finest";
            return Err(Error::TooLarge { what, limit: MOST_COST_DIGITS as usize });
        }
        if finer > 1 {
            self.units.iter_mut().for_each(|units| *units *= finer);
        }
        if option.index() >= self.units.len() {
            self.units.resize(option.index() + 1, 0);
        }
        self.units[option.index()] = units as i64;
        self.decimals = decimals;
        self.largest = largest as u64;
        Ok(())
    }

    /// The cost of some options together.
    pub fn of(&self, options: &[OptionId]) -> Cost {
        self.cost(options.iter().map(|&option| i128::from(self.units(option))).sum())
    }

    /// Whether every option is free.
    pub fn are_zero(&self) -> bool {
        self.units.iter().all(|&units| units == 0)
    }

    /// Whether no cost has been set, not even to 0.
    pub fn is_empty(&self) -> bool {
        self.units.is_empty()
    }

    /// How many [units](Self::units) make 1.
    #[cfg(feature = "text")]
    pub(crate) fn scale(&self) -> u64 {
        10_u64.pow(self.decimals)
    }

    pub(crate) fn units(&self, option: OptionId) -> i64 {
        self.units.get(option.index()).copied().unwrap_or(0)
    }

    pub(crate) fn cost(&self, units: i128) -> Cost {
        Cost::new(units, self.decimals)
    }
}
