//! Keeping to the time limit, and to Ctrl-C, while a puzzle's placements and symmetries are built.
//!
//! That work watches no limits, and takes many seconds on the largest puzzles. It runs in a thread that
//! the command can leave behind, since nothing is lost with it.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::Result;
use pavane_dlx::OptionId;
use pavane_drive::Question;
use pavane_place::Puzzle;
use pavane_solve::{Answer, Error, Input};

use crate::search::SearchArgs;

/// How often the limits are checked, and how long work may take to notice them itself.
const PATIENCE: Duration = Duration::from_millis(200);

/// A puzzle with at most so many cells times pieces is built in a moment, and a thread would only slow it.
const SMALL: usize = 2000;

impl SearchArgs {
    /// [`Input::question`], within the limits.
    pub fn question(&self, input: &Input) -> Result<Question> {
        self.within_limits(input, |input, _| Ok(input.question()?))
    }

    /// [`Input::plain_question`], within the limits.
    pub fn plain_question(&self, input: &Input) -> Result<Question> {
        self.within_limits(input, |input, _| Ok(input.plain_question()?))
    }

    /// [`Input::solve_with`], within the limits.
    pub fn solve(&self, input: &Input) -> Result<Answer<Vec<OptionId>>> {
        self.within_limits(input, |input, search| Ok(input.solve_with(search.driver()?, &search.limits())?))
    }

    /// [`Input::hint_with`], within the limits.
    pub fn hint(&self, input: &Input) -> Result<Answer<Option<OptionId>>> {
        self.within_limits(input, |input, search| Ok(input.hint_with(search.driver()?, &search.limits())?))
    }

    /// The result of `work`, or the limit that it has overrun. The command must then end.
    fn within_limits<T: Send + 'static>(
        &self,
        input: &Input,
        work: fn(&Input, &Self) -> Result<T>,
    ) -> Result<T> {
        let size = |puzzle: &Puzzle| puzzle.board().size().saturating_mul(puzzle.pieces().len());
        if input.packing().map_or(0, |packing| size(packing.puzzle())) <= SMALL {
            return work(input, self);
        }
        let (limits, input, search) = (self.limits(), input.clone(), self.clone());
        let (sender, receiver) = channel();
        let worker = std::thread::Builder::new().spawn(move || drop(sender.send(work(&input, &search))))?;
        loop {
            let allowed = limits.check(0);
            match receiver.recv_timeout(PATIENCE) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => allowed.map_err(Error::from)?,
                Err(RecvTimeoutError::Disconnected) => {
                    std::panic::resume_unwind(worker.join().expect_err("only a panic sends nothing"))
                }
            };
        }
    }
}
