//! A problem as an integer program, in CPLEX's LP format.

use std::io::{self, BufWriter, Write};

use super::WriteError;
use crate::engines::logic::{Literal, Logic};
use crate::model::{Costs, Matrix};
use crate::run::unlimited;

/// CPLEX reads no line of over 560 characters.
const TERMS_A_LINE: usize = 16;

/// Writes a problem as an integer program that minimises its cost, in CPLEX's LP format.
///
/// The variable `xN` says that option `N` is taken, and the options decide the variables after theirs.
pub fn write_lp(matrix: &Matrix, costs: &Costs, output: impl Write) -> Result<(), WriteError> {
    let logic = unlimited(|control| Logic::new(matrix, control));
    let output = &mut BufWriter::new(output);
    writeln!(output, "\\ The first {} variables are the options, in order", matrix.option_count())?;
    write!(output, "Minimize\n cost:")?;
    if costs.are_zero() {
        write!(output, " 0 x0")?;
    }
    for (option, cost) in
        matrix.options().map(|(option, _)| (option, costs.of(&[option]))).filter(|&(_, cost)| cost != 0)
    {
        let cost = format!("{cost:+}");
        write!(output, "\n {} {} x{option}", &cost[..1], &cost[1..])?;
    }
    writeln!(output, "\nSubject To")?;
    for clause in logic.clauses.iter() {
        write_row(clause.iter().map(|&literal| (1, literal)), ">=", 1, output)?;
    }
    for group in logic.groups.iter() {
        write_row(group.iter().map(|&member| (1, Literal::of(member as usize))), "<=", 1, output)?;
    }
    for sum in &logic.sums {
        write_row(sum.terms.iter().copied(), "<=", sum.most, output)?;
    }
    if logic.variables == 0 {
        writeln!(output, " x0 = 0")?;
    }
    writeln!(output, "Binary")?;
    (0..logic.variables.max(1)).try_for_each(|variable| writeln!(output, " x{variable}"))?;
    writeln!(output, "End")?;
    Ok(output.flush()?)
}

/// A negated variable is 1 less itself.
fn write_row(
    terms: impl ExactSizeIterator<Item = (u32, Literal)>,
    relation: &str,
    mut bound: i64,
    output: &mut impl Write,
) -> io::Result<()> {
    if terms.len() == 0 {
        write!(output, " 0 x0")?;
    }
    for (at, (weight, literal)) in terms.enumerate() {
        let gap = if at > 0 && at % TERMS_A_LINE == 0 { "\n " } else { " " };
        write!(
            output,
            "{gap}{} {weight} x{}",
            if literal.is_positive() { '+' } else { '-' },
            literal.variable()
        )?;
        bound -= if literal.is_positive() { 0 } else { weight.into() };
    }
    writeln!(output, " {relation} {bound}")
}
