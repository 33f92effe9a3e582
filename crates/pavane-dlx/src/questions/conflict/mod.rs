//! A minimal set of items that conflict.
//!
//! To strike an item only adds solutions. So items are struck on trial, a batch at a time, and stay struck if there is still none. The
//! batch grows after a success and shrinks after a failure, and an item that fails alone is needed. A linear proof strikes at once all
//! the items to which it gives no weight.
//!
//! A trial can be far harder than the whole problem. Each therefore has an allowance, and items that are left in doubt get a
//! larger one in a later round.

mod certificate;
mod struck;

use std::sync::Arc;

use super::{Finding, Verdict};
use crate::model::{Certificate, Conflict, ItemId, Matrix, OptionId};
use crate::reduce::{Lift, Subproblem};
use crate::run::{Control, Executor, Halt, Setup, Stopped};
use certificate::{certify, seek};

/// A trial of the first round has this long, or twice what the whole problem took. Each round has so many times more.
const FIRST_ALLOWANCE: f64 = 2e7;
const ALLOWANCE_GROWTH: f64 = 8.0;
/// The trials that come to nothing may take this long together, and so many times what the whole problem took.
const MOST_WASTE: f64 = 2e10;
const WASTED_REFUTATIONS: f64 = 20.0;

/// A solution, or else the items to blame.
pub type Blame = Result<Vec<OptionId>, Conflict>;

/// A search for a conflict, in progress.
pub struct Explaining {
    matrix: Arc<Matrix>,
    lift: Lift,
    setup: Setup,
    /// The items without which there is a solution.
    needed: Vec<ItemId>,
    /// The items whose trials ran out of time.
    doubtful: Vec<ItemId>,
    /// The items that are yet to be tried, the next one last.
    open: Vec<ItemId>,
    /// Whether the items of those three lists are known to have no solution together.
    is_refuted: bool,
    certificate: Option<Certificate>,
    trial: Option<Trial>,
    /// How many items the next trial strikes.
    batch: usize,
    /// How long a trial may take.
    allowance: f64,
    /// What is left for trials that come to nothing.
    patience: f64,
}

/// A search of the problem without the last few open items.
struct Trial {
    struck: usize,
    /// The items that it has, by their numbers in it.
    items: Vec<ItemId>,
    matrix: Arc<Matrix>,
    finding: Finding,
}

impl Explaining {
    /// Begins on a problem, whose `lift` leads back to the one that was asked about.
    /// If `is_refuted`, the caller knows that it has no solution.
    pub fn new(problem: Subproblem, lift: Lift, is_refuted: bool, setup: &Setup) -> Self {
        let matrix = problem.matrix.clone();
        let items = Vec::from_iter((0..matrix.item_count()).map(ItemId::new));
        // To strike an item that must be covered often frees others, which then go without a trial.
        let mut open = items.clone();
        open.sort_by_key(|item| matrix.kinds()[item.index()].bounds().0 > 0);
        let finding = Finding::new(problem, Lift::default(), setup);
        Self {
            trial: Some(Trial { struck: 0, items, matrix: matrix.clone(), finding }),
            matrix,
            lift,
            setup: *setup,
            needed: Vec::new(),
            doubtful: Vec::new(),
            open,
            is_refuted,
            certificate: None,
            batch: 1,
            allowance: if is_refuted { FIRST_ALLOWANCE * ALLOWANCE_GROWTH } else { f64::INFINITY },
            patience: MOST_WASTE,
        }
    }

    /// Takes a turn, and returns the answer if that is then known. Once there is known to be no solution, a limit on time or nodes
    /// ends it with the conflict that it has.
    pub fn turn(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Blame>, Halt> {
        match self.step(executor, control) {
            Err(Halt::Stopped(Stopped::Deadline | Stopped::Nodes)) if self.is_refuted => {
                Ok(Some(Err(self.conflict())))
            }
            outcome => outcome,
        }
    }

    /// The part of the items that are struck or needed.
    pub fn share(&self) -> f64 {
        1.0 - (self.open.len() + self.doubtful.len()) as f64 / self.matrix.item_count().max(1) as f64
    }

    fn step(&mut self, executor: &mut dyn Executor, control: &mut Control) -> Result<Option<Blame>, Halt> {
        let Some(mut trial) = self.trial.take() else { return self.begin_trial(control) };
        let verdict = trial.finding.turn(executor, control)?;
        let spent = trial.finding.spent();
        match verdict {
            None if spent < self.allowance => {
                self.trial = Some(trial);
                return Ok(None);
            }
            Some(Ok(solution)) if trial.struck == 0 => return Ok(Some(Ok(self.lift.solution(&solution)))),
            _ => {}
        }
        if trial.struck == 0 {
            self.allowance = FIRST_ALLOWANCE.max(2.0 * spent);
            self.patience += WASTED_REFUTATIONS * spent;
        }
        self.conclude(&trial, verdict, control).map(|()| None)
    }

    fn begin_trial(&mut self, control: &mut Control) -> Result<Option<Blame>, Halt> {
        if self.open.is_empty() {
            std::mem::swap(&mut self.open, &mut self.doubtful);
            self.allowance *= ALLOWANCE_GROWTH;
        }
        if self.open.is_empty() || self.patience < self.allowance {
            self.seek_certificate(control)?;
            return Ok(Some(Err(self.conflict())));
        }
        let struck = self.batch.min(self.open.len());
        let items = self.items_without(struck);
        let matrix = Arc::new(struck::keeping(&self.matrix, &items, control)?);
        let mut finding = Finding::new(Subproblem::new(matrix.clone()), Lift::default(), &self.setup);
        // Most trials end before a race would be set up.
        let verdict = finding.try_alone(control)?;
        let trial = Trial { struck, items, matrix, finding };
        match verdict {
            Some(_) => self.conclude(&trial, verdict, control)?,
            None => self.trial = Some(trial),
        }
        Ok(None)
    }

    /// The items that are left, less the last few open ones, ascending.
    fn items_without(&self, struck: usize) -> Vec<ItemId> {
        let mut items = [&self.needed, &self.doubtful, &self.open[..self.open.len() - struck]].concat();
        items.sort_unstable();
        items
    }

    /// Learns from the end of a trial, which has no verdict if it ran out of time.
    fn conclude(
        &mut self,
        trial: &Trial,
        verdict: Option<Verdict>,
        control: &mut Control,
    ) -> Result<(), Halt> {
        if verdict.is_none() {
            self.patience -= self.allowance;
        }
        match verdict {
            Some(Err(proof)) => {
                self.is_refuted = true;
                self.batch = (2 * trial.struck).max(1);
                let binding =
                    trial.items.iter().zip(struck::can_bind(&trial.matrix)).filter(|(_, binds)| *binds);
                self.keep_only(&Vec::from_iter(binding.map(|(&item, _)| item)));
                if let Some(proof) = proof
                    && let Some(certificate) = certify(&proof, &trial.items, &self.matrix, control)?
                {
                    self.keep_weighted(certificate, control)?;
                }
            }
            _ if trial.struck != 1 => self.batch = (trial.struck / 2).max(1),
            Some(Ok(_)) => self.needed.extend(self.open.pop()),
            None => self.doubtful.extend(self.open.pop()),
        }
        Ok(())
    }

    /// Strikes all other items than these, which ascend and conflict.
    fn keep_only(&mut self, items: &[ItemId]) {
        debug_assert!(
            self.needed.iter().all(|item| items.contains(item)),
            "every conflict here has the needed items"
        );
        for list in [&mut self.open, &mut self.doubtful] {
            list.retain(|item| items.binary_search(item).is_ok());
        }
    }

    /// A proof passes over the options that overfill an item, so that item must stay too.
    fn keep_weighted(&mut self, certificate: Certificate, control: &mut Control) -> Result<(), Stopped> {
        let mut items = Vec::from_iter(certificate.weights.iter().map(|&(item, _)| item));
        control.handle(self.matrix.entry_count())?;
        items.extend(self.matrix.options().filter_map(|(option, _)| self.matrix.overfilled_by(option)));
        items.sort_unstable();
        let left = self.items_without(0);
        if items.iter().all(|item| left.binary_search(item).is_ok()) {
            self.keep_only(&items);
        }
        self.certificate = Some(certificate);
        Ok(())
    }

    /// A proof about the conflict's own items is better than one that was found on the way.
    fn seek_certificate(&mut self, control: &mut Control) -> Result<(), Halt> {
        let items = self.items_without(0);
        if self.certificate.as_ref().is_some_and(|it| it.weights.iter().all(|(item, _)| items.contains(item)))
        {
            return Ok(());
        }
        let part = struck::keeping(&self.matrix, &items, control)?;

        let own = seek(&part, &items, &self.matrix, self.setup.memory, control)?;
        self.certificate = own.or(self.certificate.take());
        Ok(())
    }

    fn conflict(&self) -> Conflict {
        let lifted = |certificate: &Certificate| {
            let mut weights =
                Vec::from_iter(certificate.weights.iter().map(|&(item, it)| (self.lift.item(item), it)));
            weights.sort_unstable();
            Certificate { weights, modulus: certificate.modulus }
        };
        let mut items = Vec::from_iter(self.items_without(0).into_iter().map(|item| self.lift.item(item)));
        items.sort_unstable();
        Conflict {
            items,
            is_minimal: self.open.is_empty() && self.doubtful.is_empty(),
            certificate: self.certificate.as_ref().map(lifted),
        }
    }
}
