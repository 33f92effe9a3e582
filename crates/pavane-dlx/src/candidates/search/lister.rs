//! The listing in [tracks](crate::engines::tracks), as a candidate.

use std::sync::Arc;

use super::Maker;
use crate::engines::tracks::{Source, Tracks};
use crate::model::Subtree;
use crate::race::{Candidate, Forecast, Found, Status, Traits, Turn};
use crate::reduce::Subproblem;
use crate::run::{Control, Engine, Executor, Halt, Setup, TUNING};
use crate::symmetry::Cover;

/// Which solution a forecast is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Next,
    Last,
}

pub(super) struct Lister {
    tracks: Tracks,
    wanted: Wanted,
    /// The tracks' work when they last handed a solution over.
    last_find: f64,
}

impl Lister {
    /// Makes listers of a cover, or of everything.
    pub(super) fn maker(
        problem: &Subproblem,
        cover: Option<Arc<Cover>>,
        setup: &Setup,
        wanted: Wanted,
    ) -> impl Maker<Found> {
        let matrix = problem.matrix.clone();
        let setup = *setup;
        move |branching| {
            let mut whole = Some(Subtree::default());
            let source: Source = cover.clone().map_or(Box::new(move |_| Ok(whole.take())), Cover::source);
            Box::new(Self {
                tracks: Tracks::new(matrix.clone(), branching, source, &setup),
                wanted,
                last_find: 0.0,
            }) as _
        }
    }
}

impl Candidate<Found> for Lister {
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        let last_work = self.tracks.work + time;
        let mut found = Found::none_yet();
        while found.has_more && found.solutions.len() == 0 {
            if self.tracks.work >= last_work {
                return Ok(Turn::Paused);
            }
            found.has_more =
                self.tracks.round(last_work - self.tracks.work, &mut found.solutions, executor, control)?;
        }
        self.last_find = self.tracks.work;
        Ok(Turn::Answered(found))
    }
}

impl Status for Lister {
    /// It expects the next solution to take as long again as it has waited for one, so its rivals get time only while it has none.
    fn forecast(&self) -> Forecast {
        let spent = self.tracks.work;
        let left = TUNING.search_caution * self.tracks.work_left();
        match self.wanted {
            Wanted::Next => Forecast::guess(spent).expecting(left.min(spent - self.last_find)),
            Wanted::Last => Forecast::of_search(spent, left),
        }
    }

    fn share_listed(&self) -> Option<f64> {
        Some(self.tracks.work / (self.tracks.work + self.tracks.work_left()).max(1.0))
    }

    fn describe(&self) -> String {
        self.tracks.branching.describe().to_owned()
    }

    fn engine(&self) -> Engine {
        self.tracks.engine_used()
    }

    fn traits(&self) -> Traits {
        Traits { has_tracks: true, ..Traits::default() }
    }
}
