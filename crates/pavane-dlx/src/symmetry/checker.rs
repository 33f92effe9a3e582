//! The test of whether a permutation of the options is a symmetry.

use super::Permutation;
use super::columns::{Column, columns};
use crate::model::{Matrix, OptionId};
use crate::run::{Control, Stopped};

/// A permutation is a symmetry if it leaves the set of columns as it was.
pub(super) struct Checker<'a> {
    matrix: &'a Matrix,
    usable: Vec<OptionId>,
    columns: Vec<Column>,
}

impl<'a> Checker<'a> {
    pub(super) fn new(matrix: &'a Matrix, control: &mut Control) -> Result<Self, Stopped> {
        let usable: Vec<_> = matrix.usable_options().map(|(option, _)| option).collect();
        Ok(Self { matrix, columns: sorted(columns(matrix, usable.iter().copied(), control)?), usable })
    }

    pub(super) fn accepts(&self, symmetry: &Permutation, control: &mut Control) -> Result<bool, Stopped> {
        let mut unseen = vec![true; self.matrix.option_count()];
        let is_permutation = symmetry.images.len() == unseen.len()
            && symmetry.images.iter().all(|image| unseen.get_mut(image.index()).is_some_and(std::mem::take));
        let images = self.usable.iter().map(|&option| symmetry.image(option));
        Ok(is_permutation && sorted(columns(self.matrix, images, control)?) == self.columns)
    }
}

fn sorted(mut columns: Vec<Column>) -> Vec<Column> {
    columns.sort_unstable();
    columns
}
