//! From a record to a plan or a state. Nothing in a record is trusted.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use num_bigint::BigUint;
use pavane_dlx::internal::{
    Formula, Formulas, Frontier, Method, Passes, Recipe, Sheet, Subtree, Subtrees, Task,
};
use pavane_dlx::{Entry, ItemId, Kind, Matrix, OptionId};

use super::{Fault, damaged, require, v1};
use crate::plan::{Plan, PlannedTerm, State, TermTask};

type Result<T> = std::result::Result<T, Fault>;

impl v1::Plan {
    pub(crate) fn decode(self) -> Result<Plan> {
        let terms: Vec<_> = self.terms.into_iter().map(v1::Term::decode).collect::<Result<_>>()?;
        let decode = |formula: v1::Formula| formula.decode(terms.len());
        let (up_to_rotation, distinct) = self.classes.map(|it| (it.up_to_rotation, it.distinct)).unzip();
        Ok(Plan {
            formulas: Formulas {
                total: decode(self.total)?,
                up_to_rotation: up_to_rotation.flatten().map(decode).transpose()?,
                distinct: distinct.map(decode).transpose()?,
            },
            terms,
            choices: self.choices,
        })
    }
}

impl v1::Term {
    fn decode(self) -> Result<PlannedTerm> {
        let mut matrix = Matrix::new();
        for bounds in self.items {
            let kind = bounds.map_or(Kind::Secondary, |[lower, upper]| Kind::Primary { lower, upper });
            matrix.add_item(kind).map_err(damaged)?;
        }
        let id = |item: u32| ItemId::new(item as usize);
        for entries in self.options {
            let entries = entries.into_iter().map(|entry| match entry {
                v1::Entry::Plain(item) => Entry::plain(id(item)),
                v1::Entry::Weighted { item, weight } => Entry::weighted(id(item), weight),
                v1::Entry::Coloured { item, colour } => Entry::coloured(id(item), colour),
            });
            matrix.add_option(entries).map_err(damaged)?;
        }
        let matrix = Arc::new(matrix);
        let method: Arc<dyn Method> = match self.sweep {
            Some(sweep) => Arc::new(sweep.decode(&matrix)?),
            None => Arc::new(Subtrees::new(matrix.clone())),
        };
        Ok(PlannedTerm { matrix, method, in_total: self.in_total })
    }
}

impl v1::Sweep {
    /// The recipe's proofs are repeated when the sweep is built.
    fn decode(self, matrix: &Arc<Matrix>) -> Result<Passes> {
        let items = |items| ids(items, matrix.item_count(), ItemId::new);
        let mut recipe = Recipe::default();
        recipe.order = items(self.order)?;
        recipe.pieces = items(self.pieces)?;
        recipe.leading = self.leading as usize;
        recipe.passes = self.passes;
        recipe.mirror = ids(self.mirror, matrix.option_count(), OptionId::new)?;
        recipe.modulus = self.modulus.as_deref().map(number).transpose()?;
        require(self.pass_work >= 0.0, "a pass has negative work")?;
        Ok(Passes::new(matrix.clone(), recipe, self.pass_work))
    }
}

impl v1::Formula {
    /// The JSON reader has bounded the depth.
    fn decode(self, terms: usize) -> Result<Formula> {
        let all = |parts: Vec<Self>| parts.into_iter().map(|part| part.decode(terms)).collect::<Result<_>>();
        Ok(match self {
            Self::Constant(value) => Formula::Constant(number(&value)?),
            Self::Term(term) if term < terms => Formula::Term(term),
            Self::Term(_) => return Err(damaged("a formula has an unknown term")),
            Self::Sum(parts) => Formula::Sum(all(parts)?),
            Self::Product(parts) => Formula::Product(all(parts)?),
            Self::Difference(from, less) => {
                Formula::Difference(from.decode(terms)?.into(), less.decode(terms)?.into())
            }
            Self::Quotient(_, 0) => return Err(damaged("a formula divides by 0")),
            Self::Quotient(dividend, divisor) => Formula::Quotient(dividend.decode(terms)?.into(), divisor),
        })
    }
}

impl v1::State {
    pub(crate) fn decode(mut self, plan: &Plan) -> Result<State> {
        require(self.sums.len() == plan.terms.len(), "the sums do not match the terms")?;
        let tasks = std::mem::take(&mut self.tasks).into_iter().map(|task| task.decode(plan));
        Ok(State { tasks: tasks.collect::<Result<_>>()?, ..self.decode_finished()? })
    }

    /// A state with no tasks makes sense without its plan.
    pub(crate) fn decode_finished(self) -> Result<State> {
        require(self.tasks.is_empty(), "a result has tasks left")?;
        require(self.work >= 0.0, "the work done is negative")?;
        Ok(State {
            sums: self.sums.iter().map(|sum| number(sum)).collect::<Result<_>>()?,
            tasks: Vec::new(),
            nodes: self.nodes,
            work: self.work,
            engine: self.engine.parse().unwrap_or_default(),
            frontier: self.frontier.map(v1::Frontier::decode).transpose()?,
        })
    }
}

impl v1::Frontier {
    /// The sweep checks it against its own layout.
    fn decode(self) -> Result<(usize, Arc<Frontier>)> {
        let sheet = |v1::Sheet { level, limbs, rows }| {
            let bytes = BASE64_STANDARD.decode(rows).map_err(damaged)?;
            let (words, rest) = bytes.as_chunks();
            require(rest.is_empty(), "a frontier ends within a word")?;
            Ok(Sheet { level, limbs, rows: words.iter().copied().map(u64::from_le_bytes).collect() })
        };
        let layout = u64::from_str_radix(&self.layout, 16).map_err(damaged)?;
        Ok((
            self.term,
            Frontier { layout, sheets: self.sheets.into_iter().map(sheet).collect::<Result<_>>()? }.into(),
        ))
    }
}

impl v1::Task {
    pub(crate) fn decode(self, plan: &Plan) -> Result<TermTask> {
        let (Self::Search { term, .. } | Self::Passes { term, .. }) = self;
        let PlannedTerm { matrix, method, .. } =
            plan.terms.get(term).ok_or_else(|| damaged("a task has no term"))?;
        let options = |options| ids(options, matrix.option_count(), OptionId::new);
        let task = match (self, method.recipe()) {
            (Self::Search { taken, barred, weight, .. }, None) => {
                let weight = match weight {
                    v1::Weight::Small(weight) => weight.into(),
                    v1::Weight::Large(digits) => number(&digits)?,
                };
                require(weight != BigUint::ZERO, "a task has no weight")?;
                Task::Search { subtree: Subtree { taken: options(taken)?, barred: options(barred)? }, weight }
            }
            (Self::Passes { start, end, .. }, Some((recipe, _))) if start < end && end <= recipe.passes => {
                Task::Passes(start..end)
            }
            _ => return Err(damaged("a task does not fit its term")),
        };
        Ok(TermTask { term, task })
    }
}

fn ids<T>(numbers: Vec<u32>, count: usize, id: fn(usize) -> T) -> Result<Vec<T>> {
    require(numbers.iter().all(|&number| (number as usize) < count), "an item or an option is unknown")?;
    Ok(numbers.into_iter().map(|number| id(number as usize)).collect())
}

fn number(digits: &str) -> Result<BigUint> {
    let value = digits.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()));
    value.ok_or_else(|| damaged("a count is not a decimal number"))
}
