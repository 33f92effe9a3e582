//! Searching only one of each family of symmetric subtrees.
//!
//! Every solution has exactly one option of a *pivot*, an item that is covered once. If some symmetries
//! keep the pivot, the options in one orbit of theirs have equally many solutions. So one option stands
//! for its orbit, and its solutions count as many times as the orbit is long. Orbits differ in length,
//! because an option may be symmetric itself. The symmetries that keep such an option serve again, on
//! another pivot.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use pavane_dlx::walk::Subtree;
use pavane_dlx::{Kind, Matrix, OptionId};

use super::{Group, Symmetry};

/// Further pivots are not sought once there are this many subtrees.
const ENOUGH_SUBTREES: usize = 256;

struct Pivot {
    options: Vec<OptionId>,
    /// The symmetries that keep it, by index.
    keepers: Vec<usize>,
}

pub(crate) struct Reducer<'a> {
    symmetries: Vec<&'a Symmetry>,
    pivots: Vec<Pivot>,
}

impl<'a> Reducer<'a> {
    pub(crate) fn new(matrix: &Matrix, group: &'a Group) -> Self {
        // A rotation and a reflection may move the options alike. Here one of them is enough.
        let doubled = group.elements[1..].iter().any(Symmetry::moves_nothing);
        let symmetries: Vec<_> =
            group.elements.iter().filter(|element| !(doubled && element.is_reflection)).collect();
        let mut columns = vec![Vec::new(); matrix.item_count()];
        for (option, entries) in matrix.usable_options() {
            let once = entries.iter().filter(|entry| matrix.kinds()[entry.item().index()] == Kind::ONCE);
            once.for_each(|entry| columns[entry.item().index()].push(option));
        }
        let pivot = |options: Vec<OptionId>| {
            let keeps = |&index: &usize| {
                index == 0
                    || options
                        .iter()
                        .all(|&option| options.binary_search(&symmetries[index].image(option)).is_ok())
            };
            let keepers: Vec<_> = (0..symmetries.len()).filter(keeps).collect();
            (keepers.len() > 1 && options.len() > 1).then_some(Pivot { options, keepers })
        };
        let pivots = columns.into_iter().filter_map(pivot).collect();
        Self { symmetries, pivots }
    }

    /// The pivots worth starting with, the most promising first.
    pub(crate) fn candidates(&self) -> Vec<usize> {
        let all: Vec<_> = (0..self.symmetries.len()).collect();
        self.ranked(&all, &[])
    }

    /// The pivots that most of these symmetries keep, and among them first those with the fewest orbits,
    /// since the search branches on those soonest.
    fn ranked(&self, symmetries: &[usize], used: &[usize]) -> Vec<usize> {
        let unused = (0..self.pivots.len()).filter(|pivot| !used.contains(pivot));
        let kept: Vec<_> = unused.map(|pivot| (pivot, self.keepers(pivot, symmetries))).collect();
        let most = kept.iter().map(|(_, keepers)| keepers.len()).max().unwrap_or(0).max(2);
        let mut ranked = Vec::new();
        for (pivot, keepers) in kept.iter().filter(|(_, keepers)| keepers.len() == most) {
            let options = &self.pivots[*pivot].options;
            let is_least = |&&option: &&OptionId| {
                keepers.iter().all(|&index| self.symmetries[index].image(option) >= option)
            };
            let orbits = options.iter().filter(is_least).count();
            if orbits < options.len() {
                ranked.push((orbits, Reverse(options.len()), *pivot));
            }
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(.., pivot)| pivot).collect()
    }

    fn keepers(&self, pivot: usize, symmetries: &[usize]) -> Vec<usize> {
        self.pivots[pivot].keepers.iter().copied().filter(|index| symmetries.contains(index)).collect()
    }

    /// Disjoint subtrees with weights, whose weighted counts add up to the total. Every solution has an
    /// image in one of them.
    pub(crate) fn subtrees(&self, pivot: Option<usize>) -> Vec<(Subtree, u64)> {
        let mut subtrees = Vec::new();
        let all: Vec<_> = (0..self.symmetries.len()).collect();
        self.reduce(pivot, &all, &[], (Subtree::default(), 1), &mut subtrees);
        subtrees
    }

    /// `symmetries` map the subtree onto itself, and its barred options are in order.
    fn reduce(
        &self,
        pivot: Option<usize>,
        symmetries: &[usize],
        used: &[usize],
        (subtree, weight): (Subtree, u64),
        subtrees: &mut Vec<(Subtree, u64)>,
    ) {
        let Some(pivot) = pivot.filter(|_| subtrees.len() < ENOUGH_SUBTREES) else {
            return subtrees.push((subtree, weight));
        };
        let (keepers, options) = (self.keepers(pivot, symmetries), &self.pivots[pivot].options);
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
        let mut families: BTreeMap<Vec<usize>, Vec<OptionId>> = BTreeMap::new();
        for &option in options.iter().filter(|option| subtree.barred.binary_search(option).is_err()) {
            if images(option).all(|image| image >= option) {
                let (own, option) =
                    images(option).map(|image| (stabiliser(image), image)).min().unwrap_or((vec![0], option));
                families.entry(own).or_default().push(option);
            }
        }
        let used = [used, &[pivot]].concat();
        for (stabiliser, mut family) in families {
            family.sort_unstable();
            let mut barred = subtree.barred.clone();
            barred.extend(options.iter().filter(|option| family.binary_search(option).is_err()));
            barred.sort_unstable();
            barred.dedup();
            let weight = weight * (keepers.len() / stabiliser.len()) as u64;
            let next =
                if stabiliser.len() > 1 { self.ranked(&stabiliser, &used).first().copied() } else { None };
            self.reduce(next, &stabiliser, &used, (Subtree { taken: Vec::new(), barred }, weight), subtrees);
        }
    }
}
