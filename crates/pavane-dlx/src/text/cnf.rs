//! A problem as a formula for a SAT solver, in the DIMACS format.

use std::io::{BufWriter, Write};

use super::WriteError;
use crate::engines::logic::{Literal, Logic, Sum};
use crate::model::Matrix;
use crate::run::unlimited;
use crate::util::Lists;

/// A group of up to so many has a clause for each pair, which solvers do best with. A larger one has a counter.
const LARGEST_PAIRED: usize = 40;
/// The most variables for all counters together.
const MOST_COUNTERS: i64 = 20_000_000;
/// It stands for a literal that is always true, and its negation for one that never is.
const TRUE: i32 = i32::MAX;

struct Cnf {
    variables: i32,
    counters: i64,
    clauses: Lists<i32>,
}

/// Writes a problem as a formula for a SAT solver, in the DIMACS format.
///
/// Variable `n + 1` says that option `n` is taken. The options decide the other variables, so the formula has as
/// many models as the problem has solutions.
pub fn write_cnf(matrix: &Matrix, output: impl Write) -> Result<(), WriteError> {
    let Logic { variables, groups, sums, clauses } = unlimited(|control| Logic::new(matrix, control));
    let mut formula = Cnf { variables: variables as i32, counters: 0, clauses: Lists::default() };
    clauses.iter().for_each(|clause| formula.clauses.push(clause.iter().map(|&it| number(it))));
    for group in groups.iter() {
        let members: Vec<_> = group.iter().map(|&member| Literal::of(member as usize)).collect();
        if members.len() > LARGEST_PAIRED {
            formula
                .limit(&Sum { terms: members.into_iter().map(|member| (1, member)).collect(), most: 1 })?;
            continue;
        }
        for (at, &a) in members.iter().enumerate() {
            members[..at].iter().for_each(|&b| formula.add([-number(b), -number(a)]));
        }
    }
    sums.iter().try_for_each(|sum| formula.limit(sum))?;

    let mut output = BufWriter::new(output);
    writeln!(output, "c variables 1 to {} are the options, in order", matrix.option_count())?;
    writeln!(output, "p cnf {} {}", formula.variables, formula.clauses.len())?;
    for clause in formula.clauses.iter() {
        clause.iter().try_for_each(|literal| write!(output, "{literal} "))?;
        writeln!(output, "0")?;
    }
    Ok(output.flush()?)
}

fn number(literal: Literal) -> i32 {
    (literal.variable() as i32 + 1) * if literal.is_positive() { 1 } else { -1 }
}

impl Cnf {
    fn add<const N: usize>(&mut self, clause: [i32; N]) {
        if !clause.contains(&TRUE) {
            self.clauses.push(clause.into_iter().filter(|&literal| literal != -TRUE));
        }
    }

    /// Counts either the terms that are true or those that are false, whichever has the nearer bound.
    fn limit(&mut self, Sum { terms, most }: &Sum) -> Result<(), WriteError> {
        let least_false = terms.iter().map(|&(weight, _)| i64::from(weight)).sum::<i64>() - most;
        let (bound, sign) = if least_false <= *most { (least_false.max(0), -1) } else { (most + 1, 1) };
        self.counters = self.counters.saturating_add(bound.saturating_mul(terms.len() as i64));
        if self.counters > MOST_COUNTERS {
            return Err(WriteError::LargeBounds);
        }
        let reached =
            self.reaches(terms.iter().map(|&(weight, it)| (weight, sign * number(it))), bound as usize);
        self.add([-sign * reached]);
        Ok(())
    }

    /// A literal that says whether some terms add up to a bound, by Sinz's sequential counter.
    fn reaches(&mut self, terms: impl Iterator<Item = (u32, i32)>, bound: usize) -> i32 {
        let mut at_least = vec![-TRUE; bound + 1];
        at_least[0] = TRUE;
        for (weight, term) in terms {
            for sum in (1..=bound).rev() {
                let without = at_least[sum];
                let rest = at_least[sum.saturating_sub(weight as usize)];
                if rest != -TRUE {
                    self.variables += 1;
                    let with = self.variables;
                    self.add([-without, with]);
                    self.add([-term, -rest, with]);
                    self.add([-with, without, term]);
                    self.add([-with, rest]);
                    at_least[sum] = with;
                }
            }
        }
        at_least[bound]
    }
}
