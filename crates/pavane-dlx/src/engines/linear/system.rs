//! A problem as linear conditions on numbers from 0 to 1, one for each option.

use rustc_hash::FxHashMap;

use crate::engines::columns::colour_in;
use crate::model::{Argument, ItemId, Kind, Matrix, Refutation, Subject};
use crate::run::{Control, Stopped};
use crate::util::Lists;

/// In every solution, the coefficients of the chosen options in a row add up to a number within its bounds.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub subject: Subject,
    pub lower: i64,
    pub upper: i64,
}

impl Row {
    pub fn is_equation(&self) -> bool {
        self.upper == self.lower
    }
}

/// There is a row for each item, which leaves coloured entries out. Where two tables have an item in their
/// [scope](Matrix::scopes), there is one more for each colour: as many options give it in one table as in the other.
pub(crate) struct System {
    pub rows: Vec<Row>,
    /// By option, its rows and its coefficients there. One that is not usable has none.
    pub columns: Lists<(u32, i64)>,
}

impl System {
    pub fn new(matrix: &Matrix, control: &mut Control) -> Result<Self, Stopped> {
        let supplies = matrix.supplies();
        let row = |(item, kind): (usize, &Kind)| {
            let (lower, upper) = kind.bounds();
            let upper =
                if upper == Kind::UNBOUNDED { supplies[item].max(lower.into()) as i64 } else { upper.into() };
            Row { subject: Subject::Item(ItemId::new(item)), lower: lower.into(), upper }
        };
        let mut rows: Vec<_> = matrix.kinds().iter().enumerate().map(row).collect();
        let agreements =
            if matrix.has_colours() { agreements(matrix, &mut rows, control)? } else { Lists::default() };
        let mut columns = Lists::default();
        for (option, entries) in matrix.options() {
            control.handle(entries.len())?;
            let entries = if matrix.is_usable(option) { entries } else { &[] };
            let plain = entries.iter().filter(|entry| entry.colour().is_none());
            let agreed = if agreements.len() == 0 { &[] } else { &agreements[option.index()] };
            columns.push(
                plain.map(|entry| (entry.item().0, entry.weight().into())).chain(agreed.iter().copied()),
            );
        }
        Ok(Self { rows, columns })
    }

    /// Lets a row have any sum that its options can make.
    pub fn release(&mut self, row: usize) {
        let coefficients = self.columns.values.iter().filter(|&&(other, _)| other as usize == row);
        self.rows[row].lower = 0;
        self.rows[row].upper = coefficients.map(|&(_, it)| it).sum();
    }

    /// The least that a solution can weigh, given a weight for each row.
    pub fn least(&self, weights: &[i64]) -> i128 {
        let least = |(row, &weight): (&Row, &i64)| {
            i128::from(weight) * i128::from(if weight > 0 { row.lower } else { row.upper })
        };
        self.rows.iter().zip(weights).map(least).sum()
    }

    /// Checks in integers whether a weight for each row proves that there is no solution, modulo a number or else
    /// by size. Nothing else can make a linear refutation.
    pub fn check(&self, weights: &[i64], modulus: Option<i64>) -> Option<Refutation> {
        let weigh =
            |&(row, coefficient): &(u32, i64)| i128::from(weights[row as usize]) * i128::from(coefficient);
        let mut options = self.columns.iter().map(|entries| entries.iter().map(weigh).sum::<i128>());
        let weighted = self.rows.iter().zip(weights).filter(|&(_, &weight)| weight != 0);
        let needed = self.least(weights);
        let has_equations = weighted.clone().all(|(row, _)| row.is_equation());
        let argument = match modulus.map(i128::from) {
            Some(modulus) => {
                (has_equations && needed % modulus != 0 && options.all(|weight| weight % modulus == 0))
                    .then(|| Argument::Remainder { modulus, needed: needed.rem_euclid(modulus) })
            }
            None => {
                let most = options.map(|weight| weight.max(0)).sum();
                (most < needed).then_some(Argument::Shortfall { most, needed })
            }
        };
        Some(Refutation::new(argument?, weighted.map(|(row, &weight)| (row.subject, weight)).collect()))
    }
}

/// Adds the rows of the colours, and returns each option's part in them.
fn agreements(
    matrix: &Matrix,
    rows: &mut Vec<Row>,
    control: &mut Control,
) -> Result<Lists<(u32, i64)>, Stopped> {
    let columns = matrix.columns(control)?;
    let tables_of = matrix.scopes(&columns, control)?.transposed(matrix.item_count());
    let mut parts = Vec::new();
    for (item, tables) in (0..).map(ItemId).zip(tables_of.iter()) {
        for pair in tables.windows(2) {
            let mut row_of = FxHashMap::default();
            for (&table, sign) in pair.iter().zip([1, -1]) {
                control.handle(columns[table as usize].len())?;
                for &(option, _) in &columns[table as usize] {
                    let row = *row_of.entry(colour_in(&columns, item, option)).or_insert_with(|| {
                        rows.push(Row { subject: Subject::Colour(item), lower: 0, upper: 0 });
                        rows.len() as u32 - 1
                    });
                    parts.push((option.index(), (row, sign)));
                }
            }
        }
    }
    Ok(Lists::grouped(matrix.option_count(), parts.iter().copied()))
}
