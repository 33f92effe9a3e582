//! `pavane count --apart`.

use std::io::{Write, stdout};

use anyhow::Result;
use pavane_solve::{Apart, Error};
use serde_json::{Value, json};

use super::report::{explain, print, sentence};
use crate::json;
use crate::outcome::Outcome;
use crate::search::SearchArgs;
use crate::stopping::{STARTED, promptly};

pub fn count(apart: &Apart, search: &SearchArgs, as_json: bool) -> Result<Outcome> {
    let counted = promptly(search.limits(), as_json, || anyhow::Ok(apart.count(&search.driver()?)))?;
    let seconds = STARTED.elapsed().as_secs_f64();
    let (report, comes_apart) = match counted {
        Ok(counted) => counted,
        Err(error @ Error::Undecided { apart, undecided, .. }) if as_json => {
            let apart = apart.to_string();
            let undecided = undecided.to_string();
            let seconds = json::seconds(seconds);
            let known =
                json!({"known_apart": apart, "undecided": undecided, "complete": false, "seconds": seconds});
            writeln!(stdout(), "{known}")?;
            return Err(error.into());
        }
        Err(error) => return print(Err(error.into()), as_json, search.verbose),
    };
    if search.verbose {
        explain(&report, seconds);
    }
    if as_json {
        let mut object = json::report(&report, seconds);
        object.insert("comes_apart".to_owned(), comes_apart.to_string().into());
        writeln!(stdout(), "{}", Value::from(object))?;
    } else {
        let verb = if comes_apart == 1 { "comes" } else { "come" };
        writeln!(stdout(), "{}, of which {comes_apart} {verb} apart", sentence(&report.counts))?;
    }
    Ok(Outcome::Done)
}
