//! A problem, with all else that decides what is to be counted.

use std::fmt;
use std::ops::RangeInclusive;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use pavane_dlx::internal::{
    Budget, Control, Counting, Group, Lift, Mirrored, Setup, Subproblem, Subtree, Symmetric,
};
use pavane_dlx::{Costs, ItemId, Kind, Matrix, OptionId, Problem};

use crate::{Error, Symmetry};

/// A problem, with any assumptions, symmetries and costs, as a [`Driver`](crate::Driver) is asked about it.
///
/// Every method of a driver also takes a plain `&Problem` or `&Matrix`, so a question is needed only to add something.
#[derive(Clone, Debug)]
pub struct Question {
    /// The problem, before anything is assumed or barred.
    pub(crate) whole: Subproblem,
    pub(crate) subtree: Subtree,
    /// The solutions that reflections apply to, if that is not all of them.
    mirrored: Option<Mirrored>,
    /// Whether it takes the problem's own symmetries where none are given.
    is_distinct: bool,
    is_total_only: bool,
    pub(crate) costs: Arc<Costs>,
    formerly: Option<Formerly>,
}

/// Makes the question that an earlier release asked in this one's place, if there was one. It is made only on demand, since
/// few runs meet a file of that release.
#[derive(Clone)]
struct Formerly(Arc<dyn Fn() -> Option<Question> + Send + Sync + RefUnwindSafe>);

impl fmt::Debug for Formerly {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Formerly")
    }
}

impl Question {
    /// A question about all the solutions of a matrix.
    pub fn new(matrix: impl Into<Arc<Matrix>>) -> Self {
        Self {
            whole: Subproblem::new(matrix),
            subtree: Subtree::default(),
            mirrored: None,
            is_distinct: false,
            is_total_only: false,
            costs: Arc::default(),
            formerly: None,
        }
    }

    /// Keeps to the solutions that hold all of these options. Any [`symmetries`](Self::symmetries) that were given no
    /// longer apply.
    pub fn assume(mut self, options: impl IntoIterator<Item = OptionId>) -> Self {
        self.subtree.taken.extend(options);
        Self { formerly: None, ..self }
    }

    /// Keeps to the solutions that hold none of these options. Any [`symmetries`](Self::symmetries) that were given no
    /// longer apply.
    pub fn bar(mut self, options: impl IntoIterator<Item = OptionId>) -> Self {
        self.subtree.barred.extend(options);
        Self { formerly: None, ..self }
    }

    /// Gives the problem's symmetries, or enough of them to generate the rest. A count is then quicker, and also gives
    /// the number of classes of symmetric solutions.
    ///
    /// Each is checked, and one that does not map the problem onto itself gives [`Error::NotASymmetry`].
    pub fn symmetries(self, symmetries: impl IntoIterator<Item = Symmetry>) -> Result<Self, Error> {
        with_symmetries(self, symmetries, [], &mut Budget::default().control())
    }

    /// Asks for the solutions up to symmetry: a count then has [`distinct`](crate::Counts::distinct), and a listing has
    /// one solution of each class.
    ///
    /// The symmetries are those that were [given](Self::symmetries), if they apply. Otherwise the driver finds [all
    /// those of the problem](pavane_dlx::Search::count_symmetries), or of what the assumptions leave of it. There is no
    /// need to call this just to speed up a total.
    pub fn distinct(self) -> Self {
        Self { is_distinct: true, ..self }
    }

    pub(crate) fn without_symmetries(mut self) -> Self {
        self.whole.group = None;
        Self { mirrored: None, is_distinct: false, ..self }
    }

    pub(crate) fn with_classes(self) -> Self {
        Self { is_total_only: false, ..self }
    }

    /// Suggests orders of the items for a sweep. Items that options share from far apart, such as a
    /// puzzle's pieces, are best left out.
    pub fn sweep_orders(mut self, orders: Vec<Vec<ItemId>>) -> Self {
        self.whole.orders = orders;
        self
    }

    /// Makes a count give only its [`total`](crate::Counts::total), and skip the work of counting classes. Symmetries
    /// still shorten the search.
    pub fn total_only(self) -> Self {
        Self { is_total_only: true, ..self }
    }

    /// Gives the options costs, for [`Driver::best`](crate::Driver::best). A question that is made from a `Problem` has
    /// its costs already.
    pub fn costs(self, costs: Costs) -> Self {
        Self { costs: costs.into(), formerly: None, ..self }
    }

    /// The question that an earlier release asked in its place, for the same counts as this one.
    pub(crate) fn former(&self) -> Option<Self> {
        let Self { is_distinct, is_total_only, .. } = *self;
        Some(Self { is_distinct, is_total_only, ..self.formerly.as_ref()?.0()? })
    }

    /// The problem's matrix, before anything is assumed or barred.
    pub fn matrix(&self) -> &Matrix {
        &self.whole.matrix
    }

    /// Plans its count.
    pub(crate) fn counting(&self, setup: &Setup, control: &mut Control) -> Result<Counting, Error> {
        let (rest, lift) = self.rest(control)?;
        let classes =
            (!self.is_total_only).then(|| self.symmetric_of(&rest, &lift, setup, control)).transpose()?;
        Ok(Counting::new(&rest, &lift, classes.as_ref(), setup, control)?)
    }

    /// Every solution that the given [`symmetries`](Self::symmetries) map this one to, itself included, once each and
    /// in order.
    pub fn class_of(&self, solution: &[OptionId]) -> Vec<Vec<OptionId>> {
        let problem =
            Subproblem { group: self.group().cloned(), ..Subproblem::new(self.whole.matrix.clone()) };
        Symmetric::given(problem, Lift::default(), self.mirrored().cloned()).class_of(solution)
    }

    /// What the assumptions leave, and the way back from that.
    pub(crate) fn rest(&self, control: &mut Control) -> Result<(Subproblem, Lift), Error> {
        Ok(self.whole.at(&self.subtree, control)?)
    }

    /// What the assumptions leave, with the symmetries that make its classes.
    pub(crate) fn symmetric(&self, setup: &Setup, control: &mut Control) -> Result<Symmetric, Error> {
        let (rest, lift) = self.rest(control)?;
        self.symmetric_of(&rest, &lift, setup, control)
    }

    fn symmetric_of(
        &self,
        rest: &Subproblem,
        lift: &Lift,
        setup: &Setup,
        control: &mut Control,
    ) -> Result<Symmetric, Error> {
        Ok(match self.has_own_symmetries() {
            true => Symmetric::own(rest, lift, &self.costs, setup, control)?,
            false => Symmetric::given(rest.clone(), lift.clone(), self.mirrored().cloned()),
        })
    }

    fn has_own_symmetries(&self) -> bool {
        self.is_distinct && self.group().is_none()
    }

    /// Whether a count gives the classes under the problem's own symmetries.
    pub(crate) fn counts_own_classes(&self) -> bool {
        self.has_own_symmetries() && !self.is_total_only
    }

    /// Whether a count skips classes that it could give.
    pub(crate) fn skips_classes(&self) -> bool {
        self.is_total_only && self.group().is_some()
    }

    fn is_restricted(&self) -> bool {
        self.subtree != Subtree::default()
    }

    /// The symmetries of all solutions.
    pub(crate) fn group(&self) -> Option<&Arc<Group>> {
        self.whole.group.as_ref().filter(|_| !self.is_restricted())
    }

    pub(crate) fn mirrored(&self) -> Option<&Mirrored> {
        self.mirrored.as_ref().filter(|_| !self.is_restricted())
    }
}

/// Gives a question symmetries whose reflections map a solution to another only if some primary items are covered a number of times
/// within narrower bounds. The rotations among them must generate all that the reflections do.
pub fn with_symmetries(
    mut question: Question,
    symmetries: impl IntoIterator<Item = Symmetry>,
    bounds: impl IntoIterator<Item = (ItemId, RangeInclusive<u32>)>,
    control: &mut Control,
) -> Result<Question, Error> {
    let matrix = question.whole.matrix.clone();
    let mut kinds = matrix.kinds().to_vec();
    for (item, range) in bounds {
        let Some(Kind::Primary { lower, upper }) = kinds.get_mut(item.index()) else {
            return Err(pavane_dlx::Error::UnknownItem(item).into());
        };
        *lower = (*lower).max(*range.start());
        *upper = (*upper).min(*range.end());
    }
    let symmetries = symmetries.into_iter().map(|symmetry| symmetry.0).enumerate();
    question.mirrored = None;
    question.formerly = None;
    if kinds == matrix.kinds() {
        question.whole.group = Some(Group::generate(&matrix, symmetries, control)?.into());
        return Ok(question);
    }

    let symmetries: Vec<_> = symmetries.collect();
    let rotations = symmetries.iter().filter(|(_, symmetry)| !symmetry.is_reflection).cloned();
    question.whole.group = Some(Group::generate(&matrix, rotations.clone(), control)?.into());
    if kinds.iter().all(|kind| kind.bounds().0 <= kind.bounds().1) {
        let mut narrow = Matrix::new();
        kinds.into_iter().try_for_each(|kind| narrow.add_item(kind).map(drop))?;
        for (_, entries) in matrix.options() {
            control.handle(entries.len())?;
            narrow.add_option(entries.iter().copied())?;
        }
        let group = Group::generate(&narrow, symmetries.iter().cloned(), control)?;
        if let Some(index) = symmetries.iter().position(|(_, symmetry)| symmetry.is_reflection) {
            if group.order(control)? != 2_u8 * Group::generate(&narrow, rotations, control)?.order(control)? {
                return Err(Error::NotASymmetry(index));
            }
            question.mirrored = Some(Mirrored { matrix: narrow.into(), group: group.into() });
        }
    }
    Ok(question)
}

/// Lets a question take over what was stored for another, which must have the same counts. That holds until it is narrowed.
pub fn with_former(
    question: Question,
    former: impl Fn() -> Option<Question> + Send + Sync + RefUnwindSafe + 'static,
) -> Question {
    Question { formerly: Some(Formerly(Arc::new(former))), ..question }
}

impl From<&Matrix> for Question {
    fn from(matrix: &Matrix) -> Self {
        Self::new(matrix.clone())
    }
}

impl<I, T> From<&Problem<I, T>> for Question {
    fn from(problem: &Problem<I, T>) -> Self {
        Self::new(problem).costs(problem.costs().clone())
    }
}

impl From<&Question> for Question {
    fn from(question: &Question) -> Self {
        question.clone()
    }
}
