//! From a plan or a state to its record.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use pavane_dlx::internal::{Formula, Recipe, Sheet, Task};
use pavane_dlx::{Entry, ItemId, Matrix, OptionId};

use super::v1;
use crate::plan::{Plan, PlannedTerm, State, TermTask};

/// The earliest version of the format that can hold a plan and its tasks.
pub(crate) fn version<'a>(plan: &Plan, mut tasks: impl Iterator<Item = &'a TermTask>) -> u64 {
    let has_large_weight = |TermTask { task, .. }: &TermTask| match task {
        Task::Search { weight, .. } => weight.bits() > 64,
        Task::Passes(_) => false,
    };
    let has_distinct_alone = plan.formulas.distinct.is_some() && plan.formulas.up_to_rotation.is_none();
    if has_distinct_alone || tasks.any(has_large_weight) { 2 } else { 1 }
}

impl v1::Plan {
    pub(crate) fn new(plan: &Plan, question: String) -> Self {
        let classes = plan.formulas.distinct.as_ref().map(|distinct| v1::Classes {
            up_to_rotation: plan.formulas.up_to_rotation.as_ref().map(Into::into),
            distinct: distinct.into(),
        });
        let terms = plan.terms.iter().map(Into::into).collect();
        Self { question, terms, total: (&plan.formulas.total).into(), classes, choices: plan.choices.clone() }
    }
}

impl From<&PlannedTerm> for v1::Term {
    fn from(term: &PlannedTerm) -> Self {
        let matrix: &Matrix = &term.matrix;
        let items = matrix.kinds().iter().map(|kind| kind.is_primary().then(|| kind.bounds().into()));
        let options = matrix.options().map(|(_, entries)| entries.iter().map(Into::into).collect());
        let sweep = term.method.recipe().map(Into::into);
        Self { items: items.collect(), options: options.collect(), sweep, in_total: term.in_total }
    }
}

impl From<&Entry> for v1::Entry {
    fn from(entry: &Entry) -> Self {
        let item = entry.item().index() as u32;
        match (entry.colour(), entry.weight()) {
            (Some(colour), _) => Self::Coloured { item, colour },
            (None, 1) => Self::Plain(item),
            (None, weight) => Self::Weighted { item, weight },
        }
    }
}

impl From<(&Recipe, f64)> for v1::Sweep {
    fn from((recipe, pass_work): (&Recipe, f64)) -> Self {
        let items = |items: &[ItemId]| items.iter().map(|item| item.index() as u32).collect();
        Self {
            order: items(&recipe.order),
            pieces: items(&recipe.pieces),
            leading: recipe.leading as u32,
            mirror: numbers(&recipe.mirror),
            passes: recipe.passes,
            modulus: recipe.modulus.as_ref().map(ToString::to_string),
            pass_work,
        }
    }
}

impl From<&Formula> for v1::Formula {
    fn from(formula: &Formula) -> Self {
        let boxed = |formula: &Formula| Box::new(formula.into());
        match formula {
            Formula::Constant(value) => Self::Constant(value.to_string()),
            Formula::Term(term) => Self::Term(*term),
            Formula::Sum(parts) => Self::Sum(parts.iter().map(Into::into).collect()),
            Formula::Product(parts) => Self::Product(parts.iter().map(Into::into).collect()),
            Formula::Difference(from, less) => Self::Difference(boxed(from), boxed(less)),
            Formula::Quotient(dividend, divisor) => Self::Quotient(boxed(dividend), *divisor),
        }
    }
}

impl From<&State> for v1::State {
    fn from(state: &State) -> Self {
        Self {
            sums: state.sums.iter().map(ToString::to_string).collect(),
            tasks: state.tasks.iter().map(Into::into).collect(),
            nodes: state.nodes,
            work: state.work.min(f64::MAX).round(),
            engine: state.engine.to_string(),
            frontier: state.frontier.as_ref().map(|(term, frontier)| v1::Frontier {
                term: *term,
                layout: format!("{:016x}", frontier.layout),
                sheets: frontier.sheets.iter().map(Into::into).collect(),
            }),
        }
    }
}

impl From<&Sheet> for v1::Sheet {
    fn from(&Sheet { level, limbs, ref rows }: &Sheet) -> Self {
        let bytes: Vec<_> = rows.iter().flat_map(|word| word.to_le_bytes()).collect();
        Self { level, limbs, rows: BASE64_STANDARD.encode(bytes) }
    }
}

impl From<&TermTask> for v1::Task {
    fn from(&TermTask { term, ref task }: &TermTask) -> Self {
        match task {
            Task::Search { subtree, weight } => Self::Search {
                term,
                taken: numbers(&subtree.taken),
                barred: numbers(&subtree.barred),
                weight: weight
                    .try_into()
                    .map_or_else(|_| v1::Weight::Large(weight.to_string()), v1::Weight::Small),
            },
            Task::Passes(passes) => Self::Passes { term, start: passes.start, end: passes.end },
        }
    }
}

fn numbers(options: &[OptionId]) -> Vec<u32> {
    options.iter().map(|option| option.index() as u32).collect()
}
