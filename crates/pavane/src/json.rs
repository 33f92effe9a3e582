//! Results as JSON. Counts are decimal strings, since most readers round large numbers.

use pavane_dlx::{Count, OptionId};
use pavane_drive::{Counts, Partial, Report};
use pavane_solve::{Error, Input};
use serde_json::{Map, Value, json};

/// The names of the counts, in JSON and as columns.
pub const COUNT_NAMES: [&str; 3] = ["total", "distinct", "up_to_rotation"];

/// Each count with its name.
pub fn counts(counts: &Counts) -> [(&'static str, Option<&Count>); 3] {
    let values = [Some(&counts.total), counts.distinct.as_ref(), counts.up_to_rotation.as_ref()];
    [0, 1, 2].map(|which| (COUNT_NAMES[which], values[which]))
}

/// A finished count.
pub fn report(report: &Report, seconds: f64) -> Map<String, Value> {
    let counts = counts(&report.counts)
        .into_iter()
        .filter_map(|(name, count)| Some((name, count?.to_string().into())));
    let rest = [("complete", true.into()), ("engine", report.engine.to_string().into())];
    object(counts.chain(rest), report.nodes, seconds)
}

/// A count that was stopped. It has none of the keys that a finished one gives its counts under.
pub fn partial(partial: &Partial, seconds: f64) -> Map<String, Value> {
    let bounds = ["at_least", "at_most"].into_iter().take(1 + usize::from(partial.is_exact));
    let bounds = bounds.filter_map(|name| Some((name, partial.at_least.as_ref()?.to_string().into())));
    object(bounds.chain([("complete", false.into())]), partial.nodes, seconds)
}

fn object(
    fields: impl Iterator<Item = (&'static str, Value)>,
    nodes: u64,
    seconds: f64,
) -> Map<String, Value> {
    let cost = [("nodes", nodes.into()), ("seconds", ((seconds * 1e6).round() / 1e6).into())];
    fields.chain(cost).map(|(name, value)| (name.to_owned(), value)).collect()
}

pub fn solution(input: &Input, options: &[OptionId]) -> Result<Value, Error> {
    let Some(packing) = input.packing() else {
        return Ok(json!({ "options": options.iter().map(|option| option.index()).collect::<Vec<_>>() }));
    };
    let (puzzle, arrangement) = (packing.puzzle(), packing.arrangement(options)?);
    let dimensions = puzzle.lattice().dimensions();
    let pieces = arrangement.pieces().iter().map(|placed| {
        let cells: Vec<_> =
            placed.cells.iter().map(|cell| cell.coordinates()[..dimensions].to_vec()).collect();
        json!({ "name": puzzle.pieces()[placed.piece].name(), "cells": cells })
    });
    Ok(json!({ "pieces": pieces.collect::<Vec<_>>() }))
}
