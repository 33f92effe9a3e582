//! The solutions that can be built: those that come apart by sliding.

mod judge;

use std::ops::ControlFlow;

use pavane_apart::{Building, Verdict, Workbench};
use pavane_dlx::internal::{Budget, Control};
use pavane_dlx::{Count, Limits, OptionId};
use pavane_drive::internal::examine;
use pavane_drive::{Counts, Driver, Question, Report};

use crate::{Error, Mode, Packing, Uniqueness};
use judge::{Ask, HOW, axes, workbench};
pub(crate) use judge::{Judge, WHETHER};

/// The questions about which of a puzzle's solutions come apart. Nothing is turned on the way.
///
/// An answer that an undecided assembly could change is never given: it is [`Error::Undecided`].
#[derive(Clone, Debug)]
pub struct Apart {
    pub(crate) packing: Packing,
    bench: Workbench,
    mode: Mode,
}

/// How many of the assemblies so far came apart, and how many were undecided.
#[derive(Clone, Copy, Default)]
pub(crate) struct Verdicts {
    pub(crate) apart: u64,
    undecided: u64,
}

impl Verdicts {
    pub(crate) fn add<T>(&mut self, verdict: &Verdict<T>) {
        self.apart += u64::from(matches!(verdict, Verdict::Apart(_)));
        self.undecided += u64::from(matches!(verdict, Verdict::Undecided));
    }

    /// How many came apart, if that is known.
    pub(crate) fn decided(self) -> Result<u64, Error> {
        let Self { apart, undecided } = self;
        if undecided == 0 { Ok(apart) } else { Err(Error::Undecided { apart, undecided }) }
    }
}

/// How many solutions a listing has.
pub(crate) fn classes(counts: &Counts) -> &Count {
    counts.distinct.as_ref().unwrap_or(&counts.total)
}

impl Packing {
    /// The questions about taking its solutions apart. It is an error if its pieces have no way to slide.
    pub fn apart(&self) -> Result<Apart, Error> {
        Ok(Apart { packing: self.clone(), bench: workbench(self.puzzle())?, mode: Mode::Usual })
    }

    /// Whether a solution might not come apart, and [`apart`](Self::apart) can tell.
    pub fn may_lock(&self) -> bool {
        !self.puzzle().lattice().is_flat() && axes(self.puzzle()).is_ok()
    }
}

impl Apart {
    /// The limit on the positions in the search for one separation, unless another is set.
    pub const DEFAULT_POSITIONS: u32 = pavane_apart::DEFAULT_POSITIONS;

    /// Sets the limit on the positions in the search for one separation.
    pub fn most_positions(self, positions: u32) -> Self {
        Self { bench: self.bench.with_most_positions(positions), ..self }
    }

    /// Counts and lists the rotations and reflections of a solution as solutions of their own.
    pub fn with_symmetric(self) -> Self {
        Self { mode: Mode::Every, ..self }
    }

    /// The count of the assemblies, and how many of the distinct ones come apart. With no symmetries, all are distinct.
    pub fn count(&self, driver: &Driver) -> Result<(Report, Count), Error> {
        let driver = &driver.started();
        let question = self.question(driver)?;
        let report = driver.count(&question)?;
        let classes = classes(&report.counts).clone();
        if classes == 0 || !self.packing.may_lock() {
            return Ok((report, classes));
        }
        let apart =
            self.visit(&question, Some(&classes), WHETHER, driver, |_, ()| ControlFlow::Continue(()))?;
        Ok((report, u128::from(apart).into()))
    }

    /// Shows `visitor` the distinct solutions that come apart, each with the moves that build it, until it breaks off.
    /// The moves name pieces by their places in [`Packing::arrangement`]. The order does not depend on the threads.
    pub fn each(
        &self,
        driver: &Driver,
        visitor: impl FnMut(Vec<OptionId>, Building) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        let driver = &driver.started();
        self.visit(&self.question(driver)?, None, HOW, driver, visitor).map(drop)
    }

    /// How many distinct solutions come apart, up to two.
    pub fn uniqueness(&self, driver: &Driver) -> Result<Uniqueness, Error> {
        let mut found = self.first(2, &driver.started())?.into_iter();
        Ok(match (found.next(), found.next()) {
            (None, _) => Uniqueness::None,
            (Some(only), None) => Uniqueness::Unique(only),
            (Some(first), Some(second)) => Uniqueness::Several(first, second),
        })
    }

    /// The moves that put the pieces of these options together, whether or not they are a whole solution. `None` if
    /// they are locked.
    pub fn building(&self, options: &[OptionId], limits: &Limits) -> Result<Option<Building>, Error> {
        let budget = Budget::new(limits);
        match self.judge()?.first_apart(HOW, vec![options.to_vec()], &mut budget.control())? {
            Verdict::Apart((_, building)) => Ok(Some(building)),
            Verdict::Locked => Ok(None),
            Verdict::Undecided => Err(Error::Undecided { apart: 0, undecided: 1 }),
        }
    }

    /// Whether the pieces of these options come apart. `None` if that is undecided, or if the assembly is too large to
    /// tell.
    pub fn verdict(&self, options: &[OptionId], limits: &Limits) -> Result<Option<bool>, Error> {
        match self.judge()?.first_apart(WHETHER, vec![options.to_vec()], &mut Budget::new(limits).control()) {
            Ok(Verdict::Undecided) | Err(Error::Apart(_)) => Ok(None),
            verdict => Ok(Some(matches!(verdict?, Verdict::Apart(_)))),
        }
    }

    /// Whether a solution is proved to come apart.
    pub(crate) fn is_proved(&self, solution: &[OptionId], control: &mut Control) -> Result<bool, Error> {
        Ok(matches!(self.judge()?.first_apart(WHETHER, vec![solution.to_vec()], control)?, Verdict::Apart(_)))
    }

    /// The first distinct solutions that come apart, up to a limit of at least 1.
    pub(crate) fn first(&self, limit: usize, driver: &Driver) -> Result<Vec<Vec<OptionId>>, Error> {
        let mut found = Vec::new();
        self.visit(&self.question(driver)?, None, WHETHER, driver, |solution, ()| {
            found.push(solution);
            if found.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(found)
    }

    pub(crate) fn question(&self, driver: &Driver) -> Result<Question, Error> {
        self.packing.ask(self.mode, driver)
    }

    /// A judge for one thread.
    pub(crate) fn judge(&self) -> Result<Judge<'_>, Error> {
        Ok(Judge::new(self.packing.puzzle(), self.packing.model()?, self.bench.clone()))
    }

    /// Gives how many solutions the visitor was shown.
    fn visit<T: Send>(
        &self,
        question: &Question,
        classes: Option<&Count>,
        ask: Ask<T>,
        driver: &Driver,
        mut visitor: impl FnMut(Vec<OptionId>, T) -> ControlFlow<()> + Send,
    ) -> Result<u64, Error> {
        let examiner = || {
            let mut kept = None;
            move |solution: Vec<OptionId>, control: &mut Control| {
                let judge = match &mut kept {
                    Some(judge) => judge,
                    None => kept.insert(self.judge()?),
                };
                let members =
                    if judge.tells_mirrors_apart { question.class_of(&solution) } else { vec![solution] };
                judge.first_apart(ask, members, control)
            }
        };
        let mut verdicts = Verdicts::default();
        let mut flow = ControlFlow::Continue(());
        examine(driver, question, classes, examiner, |verdict| {
            verdicts.add(&verdict);
            if let Verdict::Apart((solution, answer)) = verdict {
                flow = visitor(solution, answer);
            }
            flow
        })?;
        // A visitor that has had enough loses nothing by the undecided ones.
        if flow.is_break() { Ok(verdicts.apart) } else { verdicts.decided() }
    }
}
