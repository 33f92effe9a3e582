//! Breaking symmetries that keep no item, such as the quarter turns of the queens, which take ranks to files.
//!
//! Each option of a pivot lies in an orbit, its *layer*. Every solution has a first layer that it meets, and some
//! options of that layer. One such set stands for all its images.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::fixed::merge;
use super::{Family, Permutation};
use crate::model::{Matrix, OptionId, Subtree};
use crate::run::TUNING;

/// A pivot is passed over if its layers take more images of sets of options than this, which is some milliseconds.
const MOST_LAYER_IMAGES: usize = 50_000;

/// Disjoint subtrees whose weighted counts add up to the total, unless they would be too many. Every solution must
/// hold one of the options.
pub(super) fn layers(
    matrix: &Matrix,
    symmetries: &[&Permutation],
    options: &[OptionId],
) -> Option<Vec<Family>> {
    let images = |options: &[OptionId]| {
        let mut images: Vec<_> = symmetries.iter().map(|symmetry| symmetry.image_of(options)).collect();
        images.sort_unstable();
        images.dedup();
        images
    };
    let mut layers: Vec<_> = options.iter().map(|&option| images(&[option]).concat()).collect();
    // The longest go first, so that they are barred most often.
    layers.sort_unstable_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
    layers.dedup();

    let mut families = Vec::new();
    let mut barred = Vec::new();
    let mut tried = 0;
    for layer in &layers {
        barred.extend(layer);
        barred.sort_unstable();
        // The least set among its images is still the least without its last option.
        let mut sets = vec![Vec::new()];
        while let Some(set) = sets.pop() {
            for &option in layer.iter().filter(|&option| Some(option) > set.last()) {
                let taken = [&set[..], &[option]].concat();
                let is_no_less = |symmetry: &&Permutation| {
                    tried += 1;
                    symmetry.image_of(&taken) >= taken
                };
                if fit_together(matrix, &taken) && symmetries.iter().all(is_no_less) {
                    let barred = barred.iter().copied().filter(|option| !taken.contains(option)).collect();
                    let share = TUNING.further_option_share.powi(set.len() as i32);
                    families.push(Family {
                        subtree: Subtree { taken: taken.clone(), barred },
                        weight: images(&taken).len() as u64,
                        share,
                    });
                    sets.push(taken);
                }
            }
            tried += layer.len();
            if tried > MOST_LAYER_IMAGES {
                return None;
            }
        }
    }
    Some(families)
}

fn fit_together(matrix: &Matrix, options: &[OptionId]) -> bool {
    let mut sums = FxHashMap::default();
    options.iter().flat_map(|&option| matrix.option(option)).all(|&entry| match sums.entry(entry.item()) {
        Entry::Vacant(first) => {
            first.insert(entry);
            true
        }
        Entry::Occupied(mut sum) => merge(matrix.kinds()[entry.item().index()], *sum.get(), entry)
            .map(|both| sum.insert(both))
            .is_some(),
    })
}
