//! A problem's [`Logic`], laid out for drawing consequences.

use super::clauses::Clauses;
use super::trail::{Reason, Trail};
use crate::engines::logic::{Literal, Logic, Sum};
use crate::model::Matrix;
use crate::run::{Control, Stopped};
use crate::util::Lists;

pub(super) struct Rules {
    /// The variables of each group, and the groups of each variable.
    pub groups: Lists<u32>,
    pub groups_of: Lists<u32>,
    /// The `most` of each sum is lowered by the weights of its true terms, as they are propagated.
    pub sums: Vec<Sum>,
    /// By literal, each sum that it is in and its weight there. It is empty if there are no sums.
    pub sums_of: Lists<(u32, u32)>,
    /// By literal, what the problem's clauses of two make true with it.
    pub implications: Lists<Literal>,
    pub clauses: Clauses,
}

/// A problem's rules, and a trail with what they say outright.
pub(super) struct Start {
    pub rules: Rules,
    pub trail: Trail,
    pub is_contradictory: bool,
}

impl Start {
    pub fn new(matrix: &Matrix, control: &mut Control) -> Result<Self, Stopped> {
        let Logic { variables, groups, sums, clauses: given } = Logic::new(matrix, control)?;
        let mut clauses = Clauses::new(variables);
        let mut trail = Trail::new(variables);
        let mut is_contradictory = false;
        let mut pairs = Vec::new();
        for clause in given.iter() {
            control.handle(clause.len())?;
            match clause {
                [] => is_contradictory = true,
                &[fact] => is_contradictory |= !trail.require(fact, Reason::Decision),
                &[a, b] => pairs.extend([(!a, b), (!b, a)]),
                _ => clauses.add_given(clause),
            }
        }
        let terms = sums.iter().zip(0..).flat_map(|(sum, number)| {
            sum.terms.iter().map(move |&(weight, literal)| (literal.index(), (number, weight)))
        });
        let sums_of = Lists::grouped(if sums.is_empty() { 0 } else { 2 * variables }, terms);
        let implications =
            Lists::grouped(2 * variables, pairs.iter().map(|&(cause, it)| (cause.index(), it)));
        let groups_of = groups.transposed(variables);
        let rules = Rules { groups, groups_of, sums, sums_of, implications, clauses };
        Ok(Self { rules, trail, is_contradictory })
    }
}
