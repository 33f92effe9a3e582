//! The choices of a problem, and the order in which to sum them out.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use crate::model::{Entry, Kind, Matrix, OptionId};
use crate::run::{Control, Stopped};
use crate::util::Lists;

/// No rule may bear on more choices, and no table on more: it would have over 2^24 cells.
const WIDEST: usize = 24;

/// An item that is no choice, with each choice that bears on it.
pub(super) struct Rule {
    kind: Kind,
    uses: Vec<Use>,
}

/// What one choice can do to a rule's item.
struct Use {
    choice: usize,
    /// By option of the choice, its entry on the item.
    entries: Vec<Option<Entry>>,
}

impl Rule {
    /// `picked` has an option's number for each choice.
    pub fn holds(&self, picked: &[usize]) -> bool {
        let mut entries = self.uses.iter().filter_map(|it| it.entries[picked[it.choice]]);
        match self.kind {
            Kind::Primary { .. } => self.kind.admits(entries.map(|entry| u64::from(entry.weight())).sum()),
            Kind::Secondary => {
                entries.next().is_none_or(|first| entries.all(|it| it.colour().is_some() && it == first))
            }
        }
    }
}

/// One choice, and all that still bears on it when its turn comes.
pub(super) struct Bucket {
    pub choice: usize,
    /// The later choices that its table is over, and that table's size.
    pub scope: Vec<usize>,
    pub cells: usize,
    pub rules: Vec<Rule>,
    /// The earlier buckets whose tables it uses up.
    pub inputs: Vec<usize>,
}

pub(super) struct Plan {
    /// By choice, how many options it has.
    pub sizes: Vec<usize>,
    /// By choice, those options.
    pub options: Lists<OptionId>,
    pub buckets: Vec<Bucket>,
}

impl Plan {
    /// `None` unless items that are covered once share the options out, and no table has over `most_cells`.
    pub fn new(matrix: &Matrix, most_cells: usize, control: &mut Control) -> Result<Option<Self>, Stopped> {
        let columns = matrix.columns(control)?;
        // By option, its choice and its number there.
        let mut homes = vec![None; matrix.option_count()];
        let mut sizes = Vec::new();
        let mut options = Lists::default();
        let mut others = Vec::new();
        for (&kind, column) in matrix.kinds().iter().zip(columns.iter()) {
            if kind == Kind::ONCE
                && !column.is_empty()
                && column.iter().all(|(option, _)| homes[option.index()].is_none())
            {
                column
                    .iter()
                    .enumerate()
                    .for_each(|(at, (option, _))| homes[option.index()] = Some((sizes.len(), at)));
                sizes.push(column.len());
                options.push(column.iter().map(|&(option, _)| option));
            } else {
                others.push((kind, column));
            }
        }
        let mut rules = Vec::new();
        let mut neighbours = vec![BTreeSet::new(); sizes.len()];
        let mut room = most_cells;
        for (kind, column) in
            others.into_iter().filter(|(kind, column)| kind.bounds().0 > 0 || !column.is_empty())
        {
            control.handle(column.len())?;
            let mut uses: Vec<Use> = Vec::new();
            for &(option, entry) in column {
                let Some((choice, at)) = homes[option.index()] else { return Ok(None) };
                let known = uses.iter().position(|it| it.choice == choice).unwrap_or(uses.len());
                if known == uses.len() {
                    let Some(left) = room.checked_sub(sizes[choice]).filter(|_| known < WIDEST) else {
                        return Ok(None);
                    };
                    room = left;
                    uses.push(Use { choice, entries: vec![None; sizes[choice]] });
                }
                uses[known].entries[at] = Some(entry);
            }
            if uses.is_empty() {
                return Ok(None);
            }
            join(&mut neighbours, &Vec::from_iter(uses.iter().map(|it| it.choice)));
            rules.push(Rule { kind, uses });
        }

        let Some(mut buckets) = order(&sizes, neighbours, most_cells, control)? else { return Ok(None) };
        fill(&mut buckets, rules);
        Ok(Some(Self { sizes, options, buckets }))
    }
}

/// Gives each rule and each table to the first bucket whose choice it bears on.
fn fill(buckets: &mut [Bucket], rules: Vec<Rule>) {
    let mut places = vec![0; buckets.len()];
    buckets.iter().enumerate().for_each(|(place, bucket)| places[bucket.choice] = place);
    for rule in rules {
        let first = rule.uses.iter().map(|it| places[it.choice]).min().expect("a rule has a choice");
        buckets[first].rules.push(rule);
    }
    for place in 0..buckets.len() {
        if let Some(first) = buckets[place].scope.iter().map(|&choice| places[choice]).min() {
            buckets[first].inputs.push(place);
        }
    }
}

/// Makes some choices neighbours of each other.
fn join(neighbours: &mut [BTreeSet<usize>], choices: &[usize]) {
    for &choice in choices {
        neighbours[choice].extend(choices.iter().filter(|&&other| other != choice));
    }
}

/// The buckets, still empty, in the order of elimination. Next is always the choice whose table would be the smallest.
fn order(
    sizes: &[usize],
    mut neighbours: Vec<BTreeSet<usize>>,
    most_cells: usize,
    control: &mut Control,
) -> Result<Option<Vec<Bucket>>, Stopped> {
    let cells = |scope: &BTreeSet<usize>| match scope.len() {
        ..=WIDEST => scope.iter().fold(1, |cells: usize, &choice| cells.saturating_mul(sizes[choice])),
        _ => usize::MAX,
    };
    let mut queue: BinaryHeap<_> = neighbours.iter().map(cells).zip(0_usize..).map(Reverse).collect();
    let mut is_done = vec![false; sizes.len()];
    let mut buckets = Vec::new();
    while let Some(Reverse((size, choice))) = queue.pop() {
        if is_done[choice] || size != cells(&neighbours[choice]) {
            continue;
        }
        if size > most_cells {
            return Ok(None);
        }
        let scope = Vec::from_iter(std::mem::take(&mut neighbours[choice]));
        control.handle(scope.len() * scope.len())?;
        join(&mut neighbours, &scope);
        for &other in &scope {
            neighbours[other].remove(&choice);
            queue.push(Reverse((cells(&neighbours[other]), other)));
        }
        is_done[choice] = true;
        buckets.push(Bucket { choice, scope, cells: size, rules: Vec::new(), inputs: Vec::new() });
    }
    Ok(Some(buckets))
}
