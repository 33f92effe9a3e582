//! Positions as JSON: `{"pieces":[{"name":"F","cells":[[1,0],…]},…]}` or `{"options":[0,3]}`.

use pavane_dlx::OptionId;
use pavane_place::Cell;
use serde::Deserialize;

use super::{with_options, with_pieces};
use crate::{Error, Input};

#[derive(Deserialize)]
struct Position {
    pieces: Option<Vec<Placed>>,
    options: Option<Vec<u32>>,
}

#[derive(Deserialize)]
struct Placed {
    name: String,
    cells: Vec<Coordinates>,
    #[serde(default)]
    colours: Vec<String>,
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<f64>")]
struct Coordinates(Cell);

impl TryFrom<Vec<f64>> for Coordinates {
    type Error = &'static str;

    fn try_from(numbers: Vec<f64>) -> Result<Self, Self::Error> {
        // Numerical libraries write 3 as 3.0.
        let whole = |number: f64| Some(number as i32).filter(|&whole| f64::from(whole) == number);
        let numbers: Vec<_> = numbers
            .into_iter()
            .map(whole)
            .collect::<Option<_>>()
            .ok_or("a coordinate is a whole number of 32 bits")?;
        match numbers[..] {
            [x, y] => Ok(Self(Cell::flat(x, y))),
            [x, y, z] => Ok(Self(Cell::new(x, y, z))),
            _ => Err("a cell is [x, y] or [x, y, z]"),
        }
    }
}

/// Faulty JSON counts too, so that its error speaks of JSON.
pub(super) fn is_json(text: &str) -> bool {
    let opens = text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    opens || text.contains("\"pieces\":") || text.contains("\"options\":")
}

pub(super) fn positions(input: &Input, text: &str) -> impl Iterator<Item = (usize, Result<Input, Error>)> {
    let mut stream = serde_json::Deserializer::from_str(text).into_iter::<Position>();
    let mut line = 1;
    let mut counted = 0;
    std::iter::from_fn(move || {
        let start = text.len() - text.get(stream.byte_offset()..)?.trim_start().len();
        let position = stream.next()?.map_err(|error| Error::Unreadable(error.to_string()));
        line += text[counted..start].matches('\n').count();
        counted = start;
        Some((line, position.and_then(|position| resolve(input, position, line))))
    })
}

fn resolve(input: &Input, position: Position, line: usize) -> Result<Input, Error> {
    let missing = |key| Error::Unreadable(format!("line {line}: a position of this input needs `{key}`"));
    match input {
        Input::Packing(packing) => {
            let pieces = position.pieces.ok_or_else(|| missing("pieces"))?.into_iter();
            let placed = |it: Placed| {
                packing.placed(&it.name, it.cells.iter().map(|cell| cell.0).collect(), &it.colours)
            };
            with_pieces(packing, &pieces.map(placed).collect::<Result<_, _>>()?)
        }
        Input::Problem(problem) => {
            let options = position.options.ok_or_else(|| missing("options"))?;
            with_options(problem, options.into_iter().map(|option| OptionId::new(option as usize)).collect())
        }
    }
}
