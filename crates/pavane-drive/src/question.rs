//! A problem, with all else that decides what is to be counted.

use std::ops::RangeInclusive;
use std::sync::Arc;

use pavane_dlx::walk::Subtree;
use pavane_dlx::{ItemId, Kind, Matrix, OptionId, Problem};

use crate::symmetry::Group;
use crate::{Error, Symmetry};

/// What a [`Driver`](crate::Driver) is asked. A reference to a problem converts to one.
#[derive(Clone, Debug)]
pub struct Question {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) subtree: Subtree,
    group: Option<Arc<Group>>,
    /// Where reflections keep only some solutions: the problem that has just those, and its group.
    mirrored: Option<Arc<(Arc<Matrix>, Group)>>,
    pub(crate) orders: Vec<Vec<ItemId>>,
}

impl Question {
    /// All the solutions of a problem.
    pub fn new(matrix: impl Into<Arc<Matrix>>) -> Self {
        Self {
            matrix: matrix.into(),
            subtree: Subtree::default(),
            group: None,
            mirrored: None,
            orders: Vec::new(),
        }
    }

    /// Only the solutions that hold these options. Symmetries then no longer apply.
    pub fn assume(mut self, options: impl IntoIterator<Item = OptionId>) -> Self {
        self.subtree.taken.extend(options);
        self
    }

    /// Only the solutions that hold none of these options. Symmetries then no longer apply.
    pub fn bar(mut self, options: impl IntoIterator<Item = OptionId>) -> Self {
        self.subtree.barred.extend(options);
        self
    }

    /// Gives the problem's symmetries, or enough of them to generate the rest. Each is checked.
    pub fn symmetries(self, symmetries: impl IntoIterator<Item = Symmetry>) -> Result<Self, Error> {
        let group = Group::generate(&self.matrix, symmetries.into_iter().enumerate())?;
        Ok(Self { group: Some(group.into()), mirrored: None, ..self })
    }

    /// The same, where the reflections map a solution to another only if some primary items are covered
    /// a number of times within narrower bounds. The rotations among the symmetries must generate all
    /// that the reflections do.
    pub fn symmetries_within(
        self,
        symmetries: impl IntoIterator<Item = Symmetry>,
        bounds: impl IntoIterator<Item = (ItemId, RangeInclusive<u32>)>,
    ) -> Result<Self, Error> {
        let mut kinds = self.matrix.kinds().to_vec();
        for (item, range) in bounds {
            let Some(Kind::Primary { lower, upper }) = kinds.get_mut(item.index()) else {
                return Err(pavane_dlx::Error::UnknownItem(item).into());
            };
            (*lower, *upper) = (*range.start().max(lower), *range.end().min(upper));
        }
        if kinds == self.matrix.kinds() {
            return self.symmetries(symmetries);
        }
        let symmetries: Vec<_> = symmetries.into_iter().enumerate().collect();
        let rotations = symmetries.iter().filter(|(_, symmetry)| !symmetry.is_reflection).cloned();
        let group = Group::generate(&self.matrix, rotations.clone())?;
        let mut mirrored = None;
        if kinds.iter().all(|kind| kind.bounds().0 <= kind.bounds().1) {
            let mut narrow = Matrix::new();
            kinds.into_iter().try_for_each(|kind| narrow.add_item(kind).map(drop))?;
            self.matrix
                .options()
                .try_for_each(|(_, entries)| narrow.add_option(entries.iter().copied()).map(drop))?;
            let first_reflection = symmetries.iter().position(|(_, symmetry)| symmetry.is_reflection);
            let whole = Group::generate(&narrow, symmetries.iter().cloned())?;
            if let Some(index) = first_reflection {
                if whole.order() != 2 * Group::generate(&narrow, rotations)?.order() {
                    return Err(Error::NotASymmetry(index));
                }
                mirrored = Some(Arc::new((narrow.into(), whole)));
            }
        }
        Ok(Self { group: Some(group.into()), mirrored, ..self })
    }

    /// Suggests orders of the items for a sweep. Items that options share from far apart, such as a
    /// puzzle's pieces, are best left out.
    pub fn sweep_orders(self, orders: Vec<Vec<ItemId>>) -> Self {
        Self { orders, ..self }
    }

    /// The problem.
    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    pub(crate) fn is_restricted(&self) -> bool {
        self.subtree != Subtree::default()
    }

    /// The symmetries of all solutions.
    pub(crate) fn group(&self) -> Option<&Group> {
        self.group.as_deref().filter(|_| !self.is_restricted())
    }

    pub(crate) fn mirrored(&self) -> Option<&(Arc<Matrix>, Group)> {
        self.mirrored.as_deref().filter(|_| !self.is_restricted())
    }
}

impl From<&Matrix> for Question {
    fn from(matrix: &Matrix) -> Self {
        Self::new(matrix.clone())
    }
}

impl<I, T> From<&Problem<I, T>> for Question {
    fn from(problem: &Problem<I, T>) -> Self {
        problem.matrix().into()
    }
}

impl From<&Question> for Question {
    fn from(question: &Question) -> Self {
        question.clone()
    }
}
