//! DLX text within what Knuth's own programs read.
//!
//! | They demand | So |
//! |---|---|
//! | names of at most eight bytes | a longer one is cut and numbered, and a comment says what it was |
//! | colours of one character | an item's colours are numbered, and it becomes one item for each digit of those numbers |
//! | upper bounds from 1 | an item with the bound 0 goes, and its options are idle |
//! | no weights | a heavy option becomes [layers](super::layers), which are further options after the others |
//! | no empty options | an idle option has one secondary item of its own, so it keeps its number and is never chosen |
//! | whole costs from 0 (DLX5) | they are scaled and raised so that solutions keep their order, and a comment says how |
//! | no multiplicities beside costs, and no more items or nodes than their arrays hold | the problem is refused |

use std::fmt::Display;
use std::io::Write;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::error::Quoted;
use super::layers::{in_layers, layer_count};
use super::words::{is_reserved, starts_comment};
use super::write::check;
use super::{WriteError, write};
use crate::api::Problem;
use crate::model::{Costs, Entry, ItemId, Kind, Matrix};

const NAME_BYTES: usize = 8;
const DIGITS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// One of his programs, with its `max_cols` and `max_nodes`.
struct Program {
    name: &'static str,
    items: usize,
    nodes: usize,
}

const DLX3: Program = Program { name: "DLX3", items: 10_000, nodes: 100_000_000 };
const DLX5: Program = Program { name: "DLX5", items: 100_000, nodes: 10_000_000 };

impl Program {
    fn check(&self, items: usize, nodes: usize) -> Result<(), WriteError> {
        let sizes = [("items", items, self.items), ("nodes", nodes, self.nodes)];
        let passed = sizes.into_iter().find(|(_, size, limit)| size >= limit);
        passed.map_or(Ok(()), |(what, _, limit)| {
            Err(WriteError::BeyondKnuth { program: self.name, what, limit })
        })
    }
}

/// Writes a problem so that Knuth's DLX3 reads it, or his DLX5 if it has costs. What is written has the same
/// solutions, by the same option numbers, except that weights add further options at the end.
///
/// DLX5 takes only whole costs from 0. If the costs had to be scaled or raised for that, the result is a sentence that says how.
pub fn write_knuth<I: Display, T>(
    problem: &Problem<I, T>,
    mut output: impl Write,
) -> Result<Option<String>, WriteError> {
    let layers = layer_count(&problem.matrix).try_into().unwrap_or(usize::MAX);
    DLX3.check(layers, 0)?;
    let old = &*in_layers(&problem.matrix).map_err(|_| WriteError::TooLarge)?;
    let layer_names = (0..layers).map(|_| "layer".to_owned());
    let wanted = Vec::from_iter(problem.items.iter().map(I::to_string).chain(layer_names));
    let palettes = palettes(old);
    let mut plain = Plain::new(&wanted);
    // The items that stand for each old one.
    let mut parts = vec![Vec::new(); old.item_count()];
    for (item, (&kind, uses)) in old.kinds().iter().zip(old.column_lengths()).enumerate() {
        let (kind, count) = match kind {
            Kind::Primary { upper: 0, .. } => continue,
            // No more options can cover it than it has, so large bounds mean the same as these.
            Kind::Primary { lower, upper } => {
                let lower = lower.min(uses as u32 + 1);
                (Kind::Primary { lower, upper: upper.min(uses as u32).max(lower).max(1) }, 1)
            }
            Kind::Secondary => (kind, palettes[item].len().saturating_sub(1).max(1).ilog(DIGITS.len()) + 1),
        };
        let is_given = item < problem.items.len();
        parts[item] = (0..count)
            .map(|part| plain.item(&wanted[item], part == 0 && is_given, kind))
            .collect::<Result<_, _>>()?;
    }
    if !plain.matrix.kinds().iter().any(|kind| kind.is_primary()) {
        plain.item("none", false, Kind::Primary { lower: 0, upper: 1 })?;
    }

    let mut idle = None;
    for (option, entries) in old.options() {
        let mut new = Vec::new();
        for entry in entries.iter().filter(|_| old.is_usable(option)) {
            let item = entry.item().index();
            let mut number = entry.colour().and_then(|colour| palettes[item].get_index_of(&colour));
            for &part in &parts[item] {
                new.push(
                    number.map_or(Entry::plain(part), |it| Entry::coloured(part, (it % DIGITS.len()) as u32)),
                );
                number = number.map(|number| number / DIGITS.len());
            }
        }
        if new.is_empty() {
            let item = idle.map_or_else(|| plain.item("idle", false, Kind::Secondary), Ok)?;
            new.push(Entry::plain(*idle.insert(item)));
        }
        plain.matrix.add_option(new).map_err(|_| WriteError::TooLarge)?;
    }

    let (costs, change) = natural_costs(&plain.matrix, &problem.costs)?;
    let program = if costs.are_zero() { DLX3 } else { DLX5 };
    let items = plain.matrix.item_count();
    program.check(items, 1 + items + plain.matrix.option_count() + plain.matrix.entry_count())?;
    if layers > 0 {
        let given = problem.matrix.option_count();
        plain.comments += &format!("| The options after the first {given} stand for weights.\n");
    }
    plain.comments.extend(change.iter().map(|change| format!("| For DLX5, {change}.\n")));
    // The comments must not be written if the rest would then be refused.
    check(&plain.matrix, &plain.names)?;
    output.write_all(plain.comments.as_bytes())?;
    let colour_names = DIGITS.iter().map(|&digit| char::from(digit).into()).collect();
    let values = Vec::<()>::new();
    write(&Problem { matrix: plain.matrix.into(), items: plain.names, values, costs, colour_names }, output)?;
    Ok(change)
}

/// Whole costs from 0 that rank the solutions as these do, and how a solution's cost changes if it does.
fn natural_costs(matrix: &Matrix, costs: &Costs) -> Result<(Costs, Option<String>), WriteError> {
    if costs.are_zero() {
        return Ok((Costs::default(), None));
    }
    if matrix.kinds().iter().any(|&kind| kind.is_primary() && kind != Kind::ONCE) {
        return Err(WriteError::CostsForKnuth("it has no multiplicities"));
    }
    // Every solution covers each primary item once, so a tax on those adds the same to all.
    let is_primary = |entry: &&Entry| matrix.kinds()[entry.item().index()].is_primary();
    let primaries = |entries: &[Entry]| entries.iter().filter(is_primary).count() as u64;
    let debt = |(option, entries)| costs.units(option).min(0).unsigned_abs().div_ceil(primaries(entries));
    let tax = i128::from(matrix.usable_options().map(debt).max().unwrap_or(0));
    let too_large = || WriteError::CostsForKnuth("as whole numbers from 0, their sums might not fit 64 bits");

    let mut natural = Costs::default();
    let mut dearest = 0;
    for (option, entries) in matrix.usable_options() {
        let units = i128::from(costs.units(option)) + tax * i128::from(primaries(entries));
        let cost = i64::try_from(units).map_err(|_| too_large())?;
        natural.set(option, cost.into()).map_err(|_| too_large())?;
        dearest = dearest.max(units);
    }
    let items = matrix.kinds().iter().filter(|kind| kind.is_primary()).count() as i128;
    if dearest * items >= u64::MAX.into() {
        return Err(too_large());
    }
    let scaled = (costs.scale() > 1).then(|| format!("multiplied by {}", costs.scale()));
    let raised = (tax > 0).then(|| format!("raised by {}", tax * items));
    let steps = Vec::from_iter(scaled.into_iter().chain(raised));
    Ok((
        natural,
        (!steps.is_empty()).then(|| format!("each solution's cost is {}", steps.join(" and then "))),
    ))
}

/// The colours that each item is given.
fn palettes(matrix: &Matrix) -> Vec<IndexSet<u32>> {
    let mut palettes = vec![IndexSet::new(); matrix.item_count()];
    for entry in matrix.options().flat_map(|(_, entries)| entries) {
        palettes[entry.item().index()].extend(entry.colour());
    }
    palettes
}

/// The problem that is written.
struct Plain<'a> {
    matrix: Matrix,
    names: Vec<String>,
    /// The old names that can stay.
    kept: FxHashSet<&'a str>,
    /// How many names have been made up. Each ends in `#` and its own number.
    made: usize,
    comments: String,
}

impl<'a> Plain<'a> {
    fn new(wanted: &'a [String]) -> Self {
        let fits = |name: &&str| {
            (1..=NAME_BYTES).contains(&name.len())
                && name.is_ascii()
                && !name.contains(is_reserved)
                && !starts_comment(name)
        };
        let kept = wanted.iter().map(String::as_str).filter(fits).collect();
        Self { matrix: Matrix::new(), names: Vec::new(), kept, made: 0, comments: String::new() }
    }

    /// Declares an item. `is_own` says that no other has a better claim to the name.
    fn item(&mut self, wanted: &str, is_own: bool, kind: Kind) -> Result<ItemId, WriteError> {
        let name =
            if is_own && self.kept.contains(wanted) { wanted.to_owned() } else { self.make_up(wanted) };
        self.names.push(name);
        self.matrix.add_item(kind).map_err(|_| WriteError::TooLarge)
    }

    fn make_up(&mut self, wanted: &str) -> String {
        loop {
            self.made += 1;
            let number = format!("#{:x}", self.made);
            let start = wanted.chars().filter(char::is_ascii_alphanumeric).take(NAME_BYTES - number.len());
            let name = String::from_iter(start) + &number;
            if !self.kept.contains(name.as_str()) {
                self.comments += &format!("| {name} is {:?}\n", Quoted::new(wanted));
                return name;
            }
        }
    }
}
