//! How many solutions hold a position.

use std::time::Duration;

use axum::Json;
use pavane_dlx::{Count, Limits, Stopped};
use pavane_solve::{Answer, Error, Obstacle, Packing};
use serde_json::json;

use super::failure::Reply;
use super::no_answer::explain;
use super::question::Question;
use super::searches::{driver, within};

/// For a count, and failing that as long again to find one solution.
const COUNTING_TIME: Duration = Duration::from_secs(1);

enum Remaining {
    Nothing(Option<Obstacle>),
    Total(Count),
    AtLeast(Count),
}

pub async fn count(question: Question) -> Reply {
    // An empty board has the same total with its symmetries, which make the count quicker.
    let counted = if question.pieces().is_empty() { &question.empty } else { &question.packing }.clone();
    let mut remaining = within(COUNTING_TIME, move |limits| tally(&counted, limits)).await?.flatten();
    if remaining.is_none() {
        let packing = question.packing.clone();
        remaining =
            within(COUNTING_TIME, move |limits| packing.solve(&limits)).await?.map(|answer| match answer {
                Answer::Solved(_) => Remaining::AtLeast(1.into()),
                Answer::Unsolvable(obstacle) => Remaining::Nothing(obstacle),
            });
    }
    let mut reply = json!({ "solved": question.packing.is_solved(), "total": null, "at_least": null });
    match remaining {
        Some(Remaining::Total(count)) => reply["total"] = count.to_string().into(),
        Some(Remaining::AtLeast(count)) => reply["at_least"] = count.to_string().into(),
        Some(Remaining::Nothing(obstacle)) => {
            reply["total"] = "0".into();
            explain(&mut reply, &question, obstacle);
        }
        None => {}
    }
    Ok(Json(reply))
}

fn tally(packing: &Packing, limits: Limits) -> Result<Option<Remaining>, Error> {
    match driver(limits).count(packing.question()?) {
        Ok(report) if report.counts.total == 0 => Ok(Some(Remaining::Nothing(packing.obstacle()))),
        Ok(report) => Ok(Some(Remaining::Total(report.counts.total))),
        Err(pavane_drive::Error::Stopped(partial)) if partial.reason != Stopped::Cancelled => {
            Ok(partial.at_least.filter(|count| *count > 0).map(Remaining::AtLeast))
        }
        Err(error) => Err(error.into()),
    }
}
