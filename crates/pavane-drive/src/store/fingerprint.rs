//! A hash of all that decides a question's answer, which is the same in every release.

use std::collections::BTreeMap;

use pavane_dlx::internal::{Group, Mirrored};
use pavane_dlx::{Matrix, OptionId};
use sha2::{Digest, Sha256};

use crate::Question;

/// The word that ends the hash of a count which skips its classes.
const TOTAL_ONLY: u32 = 0;
/// The word before the costs, in the hash of a count under the problem's own symmetries.
const OWN_CLASSES: u32 = 1;

/// Hints are left out, and so is the order in which assumptions and symmetries were given.
pub(crate) fn fingerprint(question: &Question) -> String {
    let mut hash = Hash(Sha256::new());
    hash.matrix(question.matrix());
    for options in [&question.subtree.taken, &question.subtree.barred] {
        let mut options = options.clone();
        options.sort_unstable();
        options.dedup();
        hash.options(&options);
    }
    hash.group(question.group().map(|group| &**group));
    if let Some(Mirrored { matrix, group }) = question.mirrored() {
        hash.matrix(matrix);
        hash.group(Some(group));
    }
    if question.skips_classes() {
        hash.words([TOTAL_ONLY]);
    }
    if question.counts_own_classes() {
        hash.words([OWN_CLASSES]);
        hash.costs(question);
    }
    format!("{:x}", hash.0.finalize())
}

/// Whether work that is stored under a fingerprint answers a question.
pub(crate) fn is_fingerprint_of(stored: &str, question: &Question) -> bool {
    stored == fingerprint(question) || question.former().is_some_and(|former| stored == fingerprint(&former))
}

/// Hashes 32-bit words. Every list starts with its length.
struct Hash(Sha256);

impl Hash {
    fn words<const N: usize>(&mut self, words: [u32; N]) {
        self.0.update(words.map(u32::to_le_bytes).as_flattened());
    }

    fn matrix(&mut self, matrix: &Matrix) {
        self.words([matrix.item_count() as u32]);
        for kind in matrix.kinds() {
            self.words([kind.is_primary().into(), kind.bounds().0, kind.bounds().1]);
        }
        self.words([matrix.option_count() as u32]);
        for (_, entries) in matrix.options() {
            self.words([entries.len() as u32]);
            for entry in entries {
                let item = entry.item().index() as u32;
                let colour = entry.colour();
                self.words([item, colour.is_some().into(), colour.unwrap_or(entry.weight())]);
            }
        }
    }

    fn options(&mut self, options: &[OptionId]) {
        self.words([options.len() as u32]);
        options.iter().for_each(|option| self.words([option.index() as u32]));
    }

    /// Symmetries depend only on which options cost the same.
    fn costs(&mut self, question: &Question) {
        let mut firsts = BTreeMap::new();
        for (option, _) in question.matrix().options() {
            self.words([*firsts.entry(question.costs.of(&[option])).or_insert(option.index() as u32)]);
        }
    }

    /// The generators stand for a group that is too large to list. They never hold the identity, as its elements would.
    fn group(&mut self, group: Option<&Group>) {
        let elements =
            group.iter().flat_map(|it| it.elements().unwrap_or_else(|| it.generators.iter().collect()));
        let mut elements: Vec<_> = elements.map(|element| (element.is_reflection, &element.images)).collect();
        elements.sort_unstable();
        self.words([elements.len() as u32]);
        for (is_reflection, images) in elements {
            self.words([is_reflection.into()]);
            self.options(images);
        }
    }
}
