//! The best solutions.

use pavane_dlx::internal::{Alone, Crew, Optimising, Refutation, TUNING};
use pavane_dlx::{Aim, OptionId, Ranking};

use crate::run::Pool;
use crate::{Driver, Error, Progress, Question};

impl Driver<'_> {
    /// The `count` cheapest or dearest of all solutions, each as its options in ascending order. A limit that stops
    /// the search gives the inner error, with the best so far and a bound.
    ///
    /// ```
    /// use pavane_dlx::Aim;
    ///
    /// let problem = pavane_dlx::text::read("a b \n a |2 \n b |1.5 \n a b |4")?;
    /// let best = pavane_drive::Driver::new().best(&problem, Aim::Cheapest, 1)??;
    /// assert_eq!(best[0].0.to_string(), "3.5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best(
        &mut self,
        question: impl Into<Question>,
        aim: Aim,
        count: usize,
    ) -> Result<Ranking<Vec<OptionId>>, Error> {
        Ok(self.best_with_reason(question.into(), aim, count)?.0)
    }

    /// The same, with a short proof if there is no solution. It is no part of the stable API.
    #[doc(hidden)]
    pub fn best_with_reason(
        &mut self,
        question: Question,
        aim: Aim,
        count: usize,
    ) -> Result<(Ranking<Vec<OptionId>>, Option<Refutation>), Error> {
        let run = self.start()?;
        run.controlled(|control| {
            let rest = question.whole.at(&question.subtree, control)?;
            let mut optimising = Optimising::new(rest, &question.costs, (aim, count), &run.setup);
            let (mut alone, mut pool) = (Alone(run.setup), Pool::new(&run));
            let outcome = loop {
                let (best, bound) = optimising.standing();
                run.watch().latest =
                    Progress { best, bound: Some(bound), nodes: run.budget.nodes(), ..Progress::default() };
                let crew: &mut dyn Crew =
                    if optimising.spent() < TUNING.lone_optimising { &mut alone } else { &mut pool };
                match optimising.turn(crew, control) {
                    Ok(false) => {}
                    Ok(true) => break Ok(()),
                    Err(halt) => match pool.error(halt) {
                        Error::Stopped(partial) => break Err(partial.reason),
                        error => return Err(error),
                    },
                }
            };
            Ok((optimising.ranking(outcome, |options| options), optimising.refutation))
        })
    }
}
