//! Searching only one of each family of symmetric subtrees.
//!
//! Every solution has exactly one option of a *pivot*, an item that is covered once. If some symmetries
//! keep the pivot, the options in one orbit of theirs have equally many solutions. So one option stands
//! for its orbit, and its solutions count as many times as the orbit is long. Orbits differ in length,
//! because an option may be symmetric itself. The symmetries that keep such an option serve again, on
//! another pivot. Where no pivot is kept by all the symmetries, [`layers`] may use more of them.

use std::collections::BTreeMap;

use super::layers::layers;
use super::{Group, Permutation};
use crate::model::{Kind, Matrix, OptionId, Subtree};
use crate::run::{Control, Stopped, TUNING, Task};

/// So many pivots are rated.
const RATED_PIVOTS: usize = 16;
/// A pivot is rated by so many of its options.
const RATED_OPTIONS: usize = 12;

/// A subtree that stands for its images.
#[derive(Clone, Debug)]
pub(crate) struct Family {
    /// Its barred options are in order.
    pub subtree: Subtree,
    /// How many solutions each of its own stands for.
    pub weight: u64,
    /// Its rough share of the work.
    pub share: f64,
}

impl Family {
    /// Everything, which stands for itself.
    pub(crate) fn whole() -> Self {
        Self { subtree: Subtree::default(), weight: 1, share: 1.0 }
    }

    /// A search of it.
    pub(crate) fn into_task(self) -> Task {
        Task::Search { subtree: self.subtree, weight: self.weight.into() }
    }
}

struct Pivot {
    item: usize,
    /// The symmetries that keep it, by index.
    keepers: Vec<usize>,
}

/// A pivot that is being rated.
struct Rated {
    pivot: usize,
    /// The least option of each of its orbits.
    representatives: Vec<OptionId>,
    /// The rough work of a search on it.
    cost: f64,
}

/// The pivots of a problem under a group.
pub(crate) struct Pivots<'a> {
    matrix: &'a Matrix,
    symmetries: Vec<&'a Permutation>,
    /// The options of each item that is covered once.
    columns: Vec<Vec<OptionId>>,
    pivots: Vec<Pivot>,
}

impl<'a> Pivots<'a> {
    /// Finds the pivots. A group that is too large to list has none.
    pub(crate) fn new(matrix: &'a Matrix, group: &'a Group, control: &mut Control) -> Result<Self, Stopped> {
        // A rotation and a reflection may move the options alike. Here one of them is enough.
        let mut symmetries = group.elements().unwrap_or_default();
        let doubled = symmetries.iter().skip(1).any(|element| element.moves_nothing());
        symmetries.retain(|element| !(doubled && element.is_reflection));
        let mut columns = vec![Vec::new(); matrix.item_count()];
        for (option, entries) in matrix.usable_options() {
            control.handle(entries.len())?;
            let once = entries.iter().filter(|entry| matrix.kinds()[entry.item().index()] == Kind::ONCE);
            once.for_each(|entry| columns[entry.item().index()].push(option));
        }
        let pivot = |(item, options): (usize, &Vec<OptionId>)| {
            let is_in = |option| options.binary_search(&option).is_ok();
            let keeps = |&index: &usize| {
                index == 0 || options.iter().all(|&option| is_in(symmetries[index].image(option)))
            };
            let keepers: Vec<_> = (0..symmetries.len()).filter(keeps).collect();
            (keepers.len() > 1 && options.len() > 1).then_some(Pivot { item, keepers })
        };
        let mut pivots = Vec::new();
        for (item, options) in columns.iter().enumerate() {
            control.handle(options.len() + symmetries.len())?;
            pivots.extend(pivot((item, options)));
        }
        Ok(Self { matrix, symmetries, columns, pivots })
    }

    /// The problem.
    pub(crate) fn matrix(&self) -> &Matrix {
        self.matrix
    }

    /// The pivots worth starting with, the most promising first.
    pub(crate) fn best_first(&self) -> Vec<usize> {
        let all: Vec<_> = (0..self.symmetries.len()).collect();
        self.ranked(&all, &[])
    }

    /// The pivots that most of these symmetries keep. A good one has few orbits, few options that are
    /// symmetric themselves, and options that leave few others.
    fn ranked(&self, symmetries: &[usize], used: &[usize]) -> Vec<usize> {
        let unused = (0..self.pivots.len()).filter(|pivot| !used.contains(pivot));
        let kept: Vec<_> = unused.map(|pivot| (pivot, self.keepers(pivot, symmetries))).collect();
        let most = kept.iter().map(|(_, keepers)| keepers.len()).max().unwrap_or(0).max(2);
        let mut ranked = Vec::new();
        for (pivot, keepers) in kept.iter().filter(|(_, keepers)| keepers.len() == most) {
            let options = &self.columns[self.pivots[*pivot].item];
            let images = |option| keepers.iter().map(move |&index| self.symmetries[index].image(option));
            let least: Vec<_> = options
                .iter()
                .copied()
                .filter(|&option| images(option).all(|image| image >= option))
                .collect();
            let stabiliser =
                |&option: &OptionId| images(option).filter(|&image| image == option).count() as f64;
            if least.len() < options.len() {
                let cost = least.iter().map(stabiliser).map(|size| size * size.sqrt()).sum();
                ranked.push(Rated { pivot: *pivot, representatives: least, cost });
            }
        }
        ranked.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        // What an option leaves cannot make up for many times as many orbits.
        let fewest = ranked.first().map_or(0.0, |first| first.cost);
        ranked.retain(|rated| rated.cost <= TUNING.pivot_orbit_slack * fewest);
        ranked.truncate(RATED_PIVOTS);
        let mut marks = vec![0; self.matrix.option_count()];
        let mut stamp = 0;
        for Rated { cost, representatives, .. } in &mut ranked {
            let sample = representatives.iter().step_by(representatives.len().div_ceil(RATED_OPTIONS));
            let size = sample.len() as f64;
            *cost *=
                sample.map(|&option| self.subtree_share(option, &mut marks, &mut stamp)).sum::<f64>() / size;
        }
        ranked.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        ranked.into_iter().map(|rated| rated.pivot).collect()
    }

    /// A search grows about as the fourth power of its options, and this is what taking one leaves of that.
    fn subtree_share(&self, option: OptionId, marks: &mut [u32], stamp: &mut u32) -> f64 {
        *stamp += 1;
        let rivals = self.matrix.option(option).iter().flat_map(|entry| &self.columns[entry.item().index()]);
        let lost: usize = rivals
            .map(|rival| usize::from(std::mem::replace(&mut marks[rival.index()], *stamp) != *stamp))
            .sum();
        let left = 1.0 - lost as f64 / marks.len() as f64;
        left * left * left * left
    }

    fn keepers(&self, pivot: usize, symmetries: &[usize]) -> Vec<usize> {
        self.pivots[pivot].keepers.iter().copied().filter(|index| symmetries.contains(index)).collect()
    }

    /// The families of the most promising pivot.
    pub(crate) fn best_families(&self) -> Vec<Family> {
        self.families(self.best_first().first().copied())
    }

    /// Disjoint subtrees with weights, whose weighted counts add up to the total. Every solution has an
    /// image in one of them.
    pub(crate) fn families(&self, pivot: Option<usize>) -> Vec<Family> {
        let partly_kept =
            pivot.map(|it| &self.pivots[it]).filter(|it| it.keepers.len() < self.symmetries.len());
        if let Some(layers) =
            partly_kept.and_then(|it| layers(self.matrix, &self.symmetries, &self.columns[it.item]))
        {
            return layers;
        }
        let mut subtrees = Vec::new();
        let all: Vec<_> = (0..self.symmetries.len()).collect();
        self.reduce(pivot, &all, &[], Family::whole(), &mut subtrees);
        subtrees.sort_by_key(|family| std::cmp::Reverse(family.weight));
        subtrees
    }

    /// `symmetries` map the family's subtree onto itself.
    fn reduce(
        &self,
        pivot: Option<usize>,
        symmetries: &[usize],
        used: &[usize],
        family: Family,
        subtrees: &mut Vec<Family>,
    ) {
        let Some(pivot) = pivot else {
            return subtrees.push(family);
        };
        let Family { subtree, weight, share } = family;
        let keepers = self.keepers(pivot, symmetries);
        let options = &self.columns[self.pivots[pivot].item];
        let images = |option| keepers.iter().map(move |&index| self.symmetries[index].image(option));
        let stabiliser = |option| -> Vec<_> {
            keepers
                .iter()
                .zip(images(option))
                .filter(|&(_, image)| image == option)
                .map(|(&index, _)| index)
                .collect()
        };

        // Representatives with one stabiliser share a subtree, which leaves the search free to branch
        // elsewhere first. Taking the least stabiliser in each orbit makes as many as possible agree.
        let mut by_stabiliser: BTreeMap<Vec<usize>, Vec<OptionId>> = BTreeMap::new();
        for &option in options.iter().filter(|option| subtree.barred.binary_search(option).is_err()) {
            if images(option).all(|image| image >= option) {
                let (own, option) =
                    images(option).map(|image| (stabiliser(image), image)).min().unwrap_or((vec![0], option));
                by_stabiliser.entry(own).or_default().push(option);
            }
        }
        let used = [used, &[pivot]].concat();
        let orbits = by_stabiliser.values().map(Vec::len).sum::<usize>();
        let keeping = |mut kept: Vec<OptionId>, weight| {
            kept.sort_unstable();
            let mut barred = subtree.barred.clone();
            barred.extend(options.iter().filter(|option| kept.binary_search(option).is_err()));
            barred.sort_unstable();
            barred.dedup();
            let share = share * kept.len() as f64 / orbits as f64;
            Family { subtree: Subtree { taken: Vec::new(), barred }, weight, share }
        };
        let mut by_weight: BTreeMap<u64, Vec<OptionId>> = BTreeMap::new();
        for (stabiliser, kept) in by_stabiliser {
            let weight = weight * (keepers.len() / stabiliser.len()) as u64;
            let is_worthwhile = stabiliser.len() > 1
                && share * kept.len() as f64 / orbits as f64 >= TUNING.reduce_again_share;
            match is_worthwhile.then(|| self.ranked(&stabiliser, &used).first().copied()).flatten() {
                None => by_weight.entry(weight).or_default().extend(kept),
                next => self.reduce(next, &stabiliser, &used, keeping(kept, weight), subtrees),
            }
        }
        subtrees.extend(by_weight.into_iter().map(|(weight, kept)| keeping(kept, weight)));
    }
}
