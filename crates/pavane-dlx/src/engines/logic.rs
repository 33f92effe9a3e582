//! A matrix's items as rules on variables that are true or false. The options are the first variables, and
//! decide the others.
//!
//! | Item | Rule |
//! |---|---|
//! | at most once | a *group*, of which at most one is true |
//! | at least once | a clause |
//! | any other bound | a *sum* of weighted literals with a most. A lower bound is a most on the options left out |
//! | colours | a variable for each, in the item's group. It is true just when an option with that colour is |
//!
//! Where an item is in a table's [scope](Matrix::scopes), each of its colours needs an option of that very table.

use std::ops::Not;

use crate::engines::columns::{Columns, colour_in};
use crate::model::{Entry, ItemId, Kind, Matrix, OptionId};
use crate::run::{Control, Stopped};
use crate::util::Lists;

/// A variable or its negation: twice its number, and one more for the negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(pub u32);

impl Literal {
    pub fn of(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    /// The literal that is true if a solution has this option.
    pub fn taken(option: OptionId) -> Self {
        Self::of(option.index())
    }

    pub fn variable(self) -> usize {
        self.index() / 2
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The weights of the true terms add up to at most `most`.
pub(crate) struct Sum {
    /// The heaviest first. None is above the most.
    pub terms: Vec<(u32, Literal)>,
    pub most: i64,
}

#[derive(Default)]
pub(crate) struct Logic {
    pub variables: usize,
    /// By group, its variables.
    pub groups: Lists<u32>,
    pub sums: Vec<Sum>,
    pub clauses: Lists<Literal>,
}

/// Those of some options that have a colour, in the order of the colours.
fn by_colour(options: impl Iterator<Item = (Option<u32>, OptionId)>) -> Vec<(u32, OptionId)> {
    let mut coloured: Vec<_> = options.filter_map(|(colour, option)| Some((colour?, option))).collect();
    coloured.sort_unstable();
    coloured
}

impl Logic {
    pub fn new(matrix: &Matrix, control: &mut Control) -> Result<Self, Stopped> {
        let mut logic = Self { variables: matrix.option_count(), ..Self::default() };
        let columns = matrix.columns(control)?;
        let tables = matrix.scopes(&columns, control)?.transposed(matrix.item_count());
        for (option, entries) in matrix.options() {
            control.handle(entries.len())?;
            if !matrix.is_usable(option) {
                logic.clauses.push([!Literal::taken(option)]);
            }
        }
        for (item, (&kind, column)) in matrix.kinds().iter().zip(columns.iter()).enumerate() {
            control.handle(column.len())?;
            match kind {
                Kind::Primary { lower, upper } => logic.add_bounds(column, lower, upper),
                Kind::Secondary => logic.add_colours(&columns, ItemId::new(item), &tables[item], control)?,
            }
        }
        Ok(logic)
    }

    fn add_bounds(&mut self, column: &[(OptionId, Entry)], lower: u32, upper: u32) {
        let terms = || column.iter().map(|&(option, entry)| (entry.weight(), Literal::taken(option)));
        let total: i64 = terms().map(|(weight, _)| i64::from(weight)).sum();
        if upper == 1 {
            self.add_group(terms().map(|(_, literal)| literal).collect());
        } else if upper < Kind::UNBOUNDED && total > upper.into() {
            self.add_sum(terms().collect(), upper.into());
        }
        if lower == 0 {
            return;
        }
        if terms().all(|(weight, _)| weight >= lower) {
            self.clauses.push(terms().map(|(_, literal)| literal));
        } else {
            self.add_sum(
                terms().map(|(weight, literal)| (weight, !literal)).collect(),
                total - i64::from(lower),
            );
        }
    }

    fn add_group(&mut self, members: Vec<Literal>) {
        if members.len() > 1 {
            self.groups.push(members.iter().map(|member| member.variable() as u32));
        }
    }

    fn add_sum(&mut self, mut terms: Vec<(u32, Literal)>, most: i64) {
        if most < 0 {
            self.clauses.push([]);
            return;
        }
        // A sum is looked at only when a term turns true, so what it rules out from the start is said here.
        let too_heavy = terms.extract_if(.., |&mut (weight, _)| i64::from(weight) > most);
        too_heavy.for_each(|(_, literal)| self.clauses.push([!literal]));
        terms.sort_by_key(|&(weight, _)| std::cmp::Reverse(weight));
        self.sums.push(Sum { terms, most });
    }

    /// `tables` are the items that have this one in their scope.
    fn add_colours(
        &mut self,
        columns: &Columns,
        item: ItemId,
        tables: &[u32],
        control: &mut Control,
    ) -> Result<(), Stopped> {
        let column = &columns[item.index()];
        let coloured = by_colour(column.iter().map(|&(option, entry)| (entry.colour(), option)));
        let mut colours: Vec<_> = coloured.iter().map(|&(colour, _)| colour).collect();
        colours.dedup();
        let variables: Vec<_> = (self.variables..).take(colours.len()).map(Literal::of).collect();
        self.variables += colours.len();

        let plain = column.iter().filter(|(_, entry)| entry.colour().is_none());
        self.add_group(
            plain.map(|&(option, _)| Literal::taken(option)).chain(variables.iter().copied()).collect(),
        );
        for (same, &variable) in coloured.chunk_by(|a, b| a.0 == b.0).zip(&variables) {
            same.iter().for_each(|&(_, option)| self.clauses.push([!Literal::taken(option), variable]));
        }
        let mut support = |mut options: &[(u32, OptionId)]| {
            for (&colour, &variable) in colours.iter().zip(&variables) {
                let same;
                (same, options) = options.split_at(options.partition_point(|&(other, _)| other == colour));
                self.clauses.push(same.iter().map(|&(_, option)| Literal::taken(option)).chain([!variable]));
            }
        };
        // Where most tables lack most colours, a clause for each pair would outgrow the matrix.
        let is_affordable = colours.len() * tables.len() <= column.len() * 2;
        let tables = if is_affordable { tables } else { &[] };
        for &table in tables {
            control.handle(columns[table as usize].len())?;
            let options = columns[table as usize].iter().map(|&(option, _)| option);
            support(&by_colour(options.map(|option| (colour_in(columns, item, option), option))));
        }
        if tables.is_empty() {
            support(&coloured);
        } else {
            self.clauses.push(variables);
        }
        Ok(())
    }
}
