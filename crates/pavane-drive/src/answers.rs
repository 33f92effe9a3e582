//! The questions that take turns until they have their answer: one solution or a conflict, summaries of all, and the best.

use std::time::{Duration, Instant};

use pavane_dlx::internal::{
    Blame, ByExponent, ByOption, Draw, Explaining, Finding, Optimising, Summarising, Summary,
};
use pavane_dlx::{Aim, Conflict, Cost, Count, OptionId, Ranked, Shares, Stopped, Verdict};

use crate::run::Run;
use crate::{Driver, Error, Progress, Question};

/// The lead changes too often at first to be worth telling.
const QUIET_TIME: Duration = Duration::from_millis(50);

impl Driver<'_> {
    /// Finds one solution, as its options in ascending order, or `None` if there is none.
    ///
    /// A solution that is found within about half a second is the same in every run. Later ones may differ.
    pub fn first(&self, question: impl Into<Question>) -> Result<Option<Vec<OptionId>>, Error> {
        Ok(self.decide(question)?.ok())
    }

    /// Finds one solution, as [`first`](Self::first) does. If there is none, the verdict holds a short proof of that
    /// wherever the search came upon one.
    pub fn decide(&self, question: impl Into<Question>) -> Result<Verdict, Error> {
        let run = Run::new(self)?;
        let (rest, lift) = run.controlled(|control| question.into().rest(control))?;
        let mut finding = Finding::new(rest, lift, &run.setup);
        run.finish(|executor, control| finding.turn(executor, control))
    }

    /// Finds a few items that cannot all be satisfied, or `None` if there is a solution.
    /// [`Search::conflict`](pavane_dlx::Search::conflict) has an example.
    pub fn conflict(&self, question: impl Into<Question>) -> Result<Option<Conflict>, Error> {
        Ok(blame(self, &question.into(), false)?.err())
    }

    /// Draws `count` solutions independently, each exactly as likely as any other. The question's symmetries play no
    /// part. The result is empty if there is no solution.
    ///
    /// A seed gives the same solutions on every machine whose memory allows the same engine. If the memory allows none
    /// that would end, the error is [`Error::NoUniformSample`].
    pub fn sample(
        &self,
        question: impl Into<Question>,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Vec<OptionId>>, Error> {
        match summarise(self, &question.into(), Draw { count, seed }) {
            Err(Error::Stopped(partial)) if partial.reason == Stopped::Memory => Err(Error::NoUniformSample),
            samples => samples,
        }
    }

    /// For each option, the number of solutions that hold it. The question's symmetries play no part.
    pub fn count_by_option(&self, question: impl Into<Question>) -> Result<Shares, Error> {
        let question = question.into();
        summarise(self, &question, ByOption(question.matrix().option_count()))
    }

    /// Each cost that some solution has, in ascending order, with the number of solutions of that cost.
    pub fn count_by_cost(&self, question: impl Into<Question>) -> Result<Vec<(Cost, Count)>, Error> {
        let question = question.into();
        let polynomial =
            summarise(self, &question, ByExponent::of_costs(question.matrix(), &question.costs))?;
        Ok(ByExponent::by_cost(polynomial, &question.costs))
    }

    /// The `count` cheapest or dearest of all solutions, each as its options in ascending order. A limit that stops
    /// the search gives [`Error::Unproven`], with the best so far and a bound.
    ///
    /// ```
    /// use pavane_dlx::Aim;
    ///
    /// let problem = pavane_dlx::text::read("a b \n a |2 \n b |1.5 \n a b |4")?;
    /// let best = pavane_drive::Driver::new().best(&problem, Aim::Cheapest, 1)?;
    /// assert_eq!(best[0].0.to_string(), "3.5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best(&self, question: impl Into<Question>, aim: Aim, count: usize) -> Result<Ranked, Error> {
        Ok(self.decide_best(question, aim, count)?.unwrap_or_default())
    }

    /// Finds the best solutions, as [`best`](Self::best) does. If there is none, the verdict holds a short proof of
    /// that wherever the search came upon one.
    pub fn decide_best(
        &self,
        question: impl Into<Question>,
        aim: Aim,
        count: usize,
    ) -> Result<Verdict<Ranked>, Error> {
        let question = question.into();
        let run = Run::new(self)?;
        let (rest, lift) = run.controlled(|control| question.rest(control))?;
        let mut optimising = Optimising::new(rest, lift, &question.costs, aim, count, &run.setup);
        let verdict = run.finish(|executor, control| {
            run.refresh_progress(|| {
                let (found, bound) = optimising.standing(1);
                let best = found.first().map(|&(cost, _)| cost);
                Some(Progress { best, bound: Some(bound), ..Progress::default() })
            });
            optimising.turn(executor, control)
        });
        match verdict {
            Err(Error::Stopped(partial)) => Err(optimising.unproven(partial.reason).into()),
            verdict => verdict,
        }
    }
}

/// One solution, or else the items that conflict. If `is_refuted`, the caller knows that there is none.
pub fn blame(driver: &Driver, question: &Question, is_refuted: bool) -> Result<Blame, Error> {
    let run = Run::new(driver)?;
    let (rest, lift) = run.controlled(|control| question.rest(control))?;
    let mut explaining = Explaining::new(rest, lift, is_refuted, &run.setup);
    run.finish(|executor, control| {
        let share = explaining.share();
        if share > 0.0 {
            run.refresh_progress(|| Some(Progress { share, ..Progress::default() }));
        }
        explaining.turn(executor, control)
    })
}

/// Works out a summary of all solutions, such as a sample or the shares of the options.
pub fn summarise<S: Summary>(driver: &Driver, question: &Question, summary: S) -> Result<S::Answer, Error> {
    let run = Run::new(driver)?;
    let (rest, lift) = run.controlled(|control| question.rest(control))?;
    let mut summarising = Summarising::new(rest, lift, summary, &run.setup);
    let started = Instant::now();
    let wants_choices = run.watch().has_choice_callback();
    let mut last_leader = String::new();
    run.finish(|executor, control| {
        run.refresh_progress(|| Some(Progress::at(summarising.share()?, started)));
        if wants_choices
            && let Some((leader, reason)) = summarising.leader()
            && leader != last_leader
            && started.elapsed() > QUIET_TIME
        {
            run.tell(&reason);
            last_leader = leader;
        }
        summarising.turn(executor, control)
    })
}
