//! Items that differ only in name, such as two pieces of one shape.
//!
//! Such items have options that are the same but for the item itself. One item with the sum of their bounds does for them all, if no
//! solution can hold two options that are the same in that way. Each of its solutions then stands for as many as there are ways to
//! deal its options out among the names.

use std::hash::BuildHasher;

use indexmap::IndexMap;
use num_bigint::BigUint;
use num_traits::One;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Subproblem;
use crate::engines::columns::Columns;
use crate::model::{Entry, ItemId, Kind, Matrix, OptionId};
use crate::run::{Control, Halt, Setup, Stopped, Strategy};

/// A problem in which the items that differ only in name are merged.
pub struct Copies {
    /// The merged problem. It has only the first item of each set, and the options of that.
    pub problem: Subproblem,
    /// How many solutions one stands for.
    pub namings: BigUint,
    /// What each option was.
    originals: Vec<OptionId>,
    sets: Vec<Vec<Name>>,
}

/// One of a set of items.
struct Name {
    item: ItemId,
    copies: u32,
    /// Its options, in an order in which those of the set's other items correspond.
    options: Vec<OptionId>,
}

impl Copies {
    /// Merges such items. `None` unless that spares more than the problem's known symmetries do, since those are lost.
    pub fn of(problem: &Subproblem, setup: &Setup, control: &mut Control) -> Result<Option<Self>, Halt> {
        let matrix = &problem.matrix;
        let suspects = if setup.uses(Strategy::Copies) { suspects(matrix, control)? } else { Vec::new() };
        if suspects.is_empty() {
            return Ok(None);
        }
        let columns = matrix.columns(control)?;
        let mut is_named = vec![false; matrix.option_count()];
        let mut sets = Vec::new();
        for items in suspects {
            // The options of one set must not tell the items of another apart.
            let mut options = items.iter().flat_map(|item| &columns[item.index()]);
            if !options.any(|(option, _)| is_named[option.index()])
                && let Some(set) = names(matrix, &columns, &items, control)?
            {
                set.iter().flat_map(|name| &name.options).for_each(|option| is_named[option.index()] = true);
                sets.push(set);
            }
        }
        let namings: BigUint = sets.iter().map(|set| multinomial(set)).product();
        let symmetries = problem.group.as_ref().map_or(Ok(BigUint::one()), |group| group.order(control))?;
        if namings <= symmetries {
            return Ok(None);
        }
        let (problem, originals) = merged(problem, &sets, control)?;
        Ok(Some(Self { problem, namings, originals, sets }))
    }

    /// One of the solutions that a solution stands for.
    pub fn lift(&self, solution: &[OptionId]) -> Vec<OptionId> {
        let mut lifted: Vec<_> = solution.iter().map(|option| self.originals[option.index()]).collect();
        let places: FxHashMap<_, _> = lifted.iter().copied().zip(0_usize..).collect();
        for set in &self.sets {
            let names = set.iter().flat_map(|name| std::iter::repeat_n(name, name.copies as usize));
            let chosen = set[0].options.iter().enumerate().filter_map(|(at, it)| Some((at, places.get(it)?)));
            names.zip(chosen).for_each(|(name, (at, &place))| lifted[place] = name.options[at]);
        }
        lifted.sort_unstable();
        lifted
    }
}

/// Sets of items with exact bounds, whose options hash alike.
fn suspects(matrix: &Matrix, control: &mut Control) -> Result<Vec<Vec<ItemId>>, Stopped> {
    let scramble = |hash: u64| FxBuildHasher.hash_one(hash ^ (hash >> 29));
    let key = |entry: &Entry| scramble(FxBuildHasher.hash_one(entry));
    let mut hashes = vec![0_u64; matrix.item_count()];
    for (_, entries) in matrix.usable_options() {
        control.handle(entries.len())?;
        let all = entries.iter().fold(0, |sum: u64, entry| sum.wrapping_add(key(entry)));
        for entry in entries {
            let hash = &mut hashes[entry.item().index()];
            *hash = hash.wrapping_add(scramble(all.wrapping_sub(key(entry))));
        }
    }
    let mut sets = IndexMap::<u64, Vec<ItemId>, FxBuildHasher>::default();
    for (item, (kind, hash)) in matrix.kinds().iter().zip(hashes).enumerate() {
        let (lower, upper) = kind.bounds();
        if lower == upper && lower > 0 && hash != 0 {
            sets.entry(hash).or_default().push(ItemId::new(item));
        }
    }
    Ok(sets.into_values().filter(|set| set.len() > 1).collect())
}

/// `None` unless the items can be merged.
fn names(
    matrix: &Matrix,
    columns: &Columns,
    items: &[ItemId],
    control: &mut Control,
) -> Result<Option<Vec<Name>>, Stopped> {
    let excludes_its_like =
        |entry: &Entry| entry.colour().is_none() && matrix.kinds()[entry.item().index()].bounds().1 == 1;
    let mut first_rests = None;
    let mut names = Vec::new();
    for &item in items {
        let mut rests = Vec::new();
        for &(option, own) in &columns[item.index()] {
            control.handle(matrix.option(option).len())?;
            let others = matrix.option(option).iter().filter(|entry| entry.item() != item);
            if own.weight() != 1 || !others.clone().any(excludes_its_like) {
                return Ok(None);
            }
            let mut rest: Vec<_> =
                others.map(|entry| (entry.item(), entry.weight(), entry.colour())).collect();
            rest.sort_unstable();
            rests.push((rest, option));
        }
        rests.sort_unstable();
        let (rests, options): (Vec<_>, Vec<_>) = rests.into_iter().unzip();
        let copies = matrix.kinds()[item.index()].bounds().0;
        if copies as usize > options.len() || *first_rests.get_or_insert_with(|| rests.clone()) != rests {
            return Ok(None);
        }
        names.push(Name { item, copies, options });
    }
    Ok(Some(names))
}

/// The ways to deal out a set's options, so that each name has its number.
fn multinomial(set: &[Name]) -> BigUint {
    let counts = set.iter().flat_map(|name| 1..=name.copies);
    (1_u32..).zip(counts).fold(BigUint::one(), |ways, (dealt, own)| ways * dealt / own)
}

/// The problem with only the first item of each set and its options, and what each option was.
fn merged(
    problem: &Subproblem,
    sets: &[Vec<Name>],
    control: &mut Control,
) -> Result<(Subproblem, Vec<OptionId>), Halt> {
    let mut kinds: Vec<_> = problem.matrix.kinds().iter().copied().map(Some).collect();
    for set in sets {
        let copies = set.iter().map(|name| name.copies).sum();
        set.iter().for_each(|name| kinds[name.item.index()] = None);
        kinds[set[0].item.index()] = Some(Kind::Primary { lower: copies, upper: copies });
    }
    let mut matrix = Matrix::new();
    let ids = kinds.into_iter().map(|kind| kind.map(|kind| matrix.add_item(kind)).transpose());
    let ids = ids.collect::<Result<Vec<_>, _>>()?;
    let mut originals = Vec::new();
    for (option, entries) in problem.matrix.usable_options() {
        control.handle(entries.len())?;
        let renamed = entries.iter().map(|entry| Some(entry.on(ids[entry.item().index()]?)));
        if renamed.clone().all(|entry| entry.is_some()) {
            matrix.add_option(renamed.flatten())?;
            originals.push(option);
        }
    }
    let orders = problem.renamed_orders(|item| *ids.get(item.index())?);
    Ok((Subproblem { matrix: matrix.into(), group: None, orders, ..*problem }, originals))
}
