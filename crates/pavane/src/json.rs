//! Results as JSON. Counts are decimal strings, since most readers round large numbers.

use pavane_dlx::{Count, OptionId};
use pavane_drive::{Counts, Partial, Report};
use pavane_place::{Arrangement, Cell, colour_name};
use pavane_solve::{Building, Input, Move};
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

/// Each count with its name, in JSON and as a column.
pub fn counts(counts: &Counts) -> [(&'static str, Option<&Count>); 3] {
    [
        ("total", Some(&counts.total)),
        ("distinct", counts.distinct.as_ref()),
        ("up_to_rotation", counts.up_to_rotation.as_ref()),
    ]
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
    let names: &[_] = if partial.is_exact { &["at_least", "at_most"] } else { &["at_least"] };
    let bounds = names.iter().filter_map(|&name| Some((name, partial.at_least.as_ref()?.to_string().into())));
    object(bounds.chain([("complete", false.into())]), partial.nodes, seconds)
}

fn object(
    fields: impl Iterator<Item = (&'static str, Value)>,
    nodes: u64,
    seconds: f64,
) -> Map<String, Value> {
    let cost = [("nodes", nodes.into()), ("seconds", self::seconds(seconds))];
    fields.chain(cost).map(|(name, value)| (name.to_owned(), value)).collect()
}

pub fn seconds(seconds: f64) -> Value {
    ((seconds * 1e6).round() / 1e6).into()
}

/// The members that a solution gains by its moves, each with a comma after it.
pub fn building_members(building: &Building) -> String {
    let object = |it: &Move| json!({"slide": it.parts, "by": it.by(), "held": it.held, "joins": it.joins});
    format!(
        "\"level\":{},\"moves\":{},",
        json!(building.level),
        Value::from_iter(building.moves.iter().map(object))
    )
}

/// A solution. It borrows what it writes, since a listing may have millions.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Solution<'a> {
    Options(Vec<usize>),
    Pieces(Vec<Piece<'a>>),
}

#[derive(Serialize)]
pub struct Piece<'a> {
    name: &'a str,
    cells: Cells<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    colours: Vec<String>,
}

struct Cells<'a> {
    cells: &'a [Cell],
    /// How many coordinates of each are written.
    dimensions: usize,
}

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut cells = serializer.serialize_seq(Some(self.cells.len()))?;
        self.cells
            .iter()
            .try_for_each(|cell| cells.serialize_element(&cell.coordinates()[..self.dimensions]))?;
        cells.end()
    }
}

impl<'a> Solution<'a> {
    /// `arrangement` is that of the options, if the input is a puzzle.
    pub fn new(input: &'a Input, options: &[OptionId], arrangement: Option<&'a Arrangement>) -> Self {
        let Some((packing, arrangement)) = input.packing().zip(arrangement) else {
            return Self::Options(options.iter().map(|option| option.index()).collect());
        };
        let puzzle = packing.puzzle();
        let pieces = arrangement.pieces().iter().map(|placed| Piece {
            name: puzzle.pieces()[placed.piece].name(),
            cells: Cells { cells: &placed.cells, dimensions: puzzle.lattice().dimensions() },
            colours: placed.colours.iter().copied().map(colour_name).collect(),
        });
        Self::Pieces(pieces.collect())
    }
}
