//! What the readers of 0/1 matrices share: the meaning of a cell, and the problem that the rows make.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::error::{Cause, Quoted};
use super::words::{is_reserved, starts_comment};
use crate::api::{Problem, problem_of};
use crate::model::{Cost, Costs, Entry, Error, ItemId, Kind, MAX_ITEMS, Matrix};

/// Whether a cell is 1, if it is exactly 0 or 1 as people and programs write those: `1`, `1.0`, `1,00`, `1.0e+00`, `TRUE`.
#[inline]
pub(super) fn bit(cell: &str) -> Option<bool> {
    match cell {
        "0" => Some(false),
        "1" => Some(true),
        _ => spelt_bit(cell),
    }
}

fn spelt_bit(cell: &str) -> Option<bool> {
    if cell.eq_ignore_ascii_case("true") {
        return Some(true);
    }
    if cell.eq_ignore_ascii_case("false") {
        return Some(false);
    }
    let are_zeros = |digits: &str| !digits.is_empty() && digits.bytes().all(|digit| digit == b'0');
    let (number, exponent) = cell.split_once(['e', 'E']).unwrap_or((cell, "0"));
    let number = number.strip_suffix('.').unwrap_or(number);
    let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, "0"));
    let value = match whole {
        "0" | "+0" | "-0" => false,
        "1" | "+1" => true,
        _ => return None,
    };
    (are_zeros(fraction) && are_zeros(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))).then_some(value)
}

/// A problem that grows by a row at a time.
pub(super) struct Rows {
    pub matrix: Matrix,
    costs: Costs,
    items: Vec<String>,
    values: Vec<String>,
    /// The values instead, where rows have names. No two may be equal, or a solution could not be read back.
    names: IndexSet<String, FxBuildHasher>,
}

impl Rows {
    /// Takes each column's heading, which may be empty. It is made a name that DLX text can hold.
    pub fn new<'a>(headings: impl ExactSizeIterator<Item = &'a str>) -> Result<Self, Cause> {
        if headings.len() > MAX_ITEMS {
            return Err(Cause::too_large("columns", MAX_ITEMS));
        }
        let mut matrix = Matrix::new();
        let mut items = Vec::new();
        let mut taken = FxHashSet::default();
        for (column, heading) in (1..).zip(headings) {
            let mut name = heading.replace(is_reserved, "_");
            if name.is_empty() || starts_comment(&name) {
                name = format!("c{column}");
            }
            while !taken.insert(name.clone()) {
                name += &format!("_{column}");
            }
            matrix.add_item(Kind::ONCE).expect("the columns are within the limit");
            items.push(name);
        }
        Ok(Self { matrix, costs: Costs::default(), items, values: Vec::new(), names: IndexSet::default() })
    }

    /// Adds the row with its ones in these columns. Either every row has a name, which may be empty, or none has.
    pub fn add(&mut self, name: Option<&str>, ones: &[u32], cost: Option<Cost>) -> Result<(), Cause> {
        let cause =
            |error: Error| Cause::Problem(error.map_item(|item| Quoted::new(&self.items[item.index()])));
        let option =
            self.matrix.add_option(ones.iter().map(|&column| Entry::plain(ItemId(column)))).map_err(cause)?;
        cost.map_or(Ok(()), |cost| self.costs.set(option, cost)).map_err(cause)?;
        let row = self.matrix.option_count();
        let mut value = match name {
            Some(name) if !name.is_empty() => name.replace(char::is_control, " "),
            _ if ones.is_empty() => format!("row {row}"),
            _ => Vec::from_iter(ones.iter().map(|&column| self.items[column as usize].as_str())).join(" "),
        };
        if name.is_none() {
            value.extend(cost.map(|cost| format!(" |{cost}")));
            self.values.push(value);
            return Ok(());
        }
        while self.names.contains(&value) {
            value += &format!(" (row {row})");
        }
        self.names.insert(value);
        Ok(())
    }

    pub fn finish(self) -> Problem<String, String> {
        let values = if self.names.is_empty() { self.values } else { self.names.into_iter().collect() };
        problem_of(self.matrix.into(), self.items, values, self.costs)
    }
}
