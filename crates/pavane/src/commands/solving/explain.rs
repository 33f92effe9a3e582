//! `pavane solve --explain`, where there is no solution.

use std::io::{Write, stdout};

use anyhow::Result;
use pavane_draw::TextBoard;
use pavane_solve::{Explanation, Input};
use serde_json::{Map, Value, json};

use crate::commands::inspecting::text_style;
use crate::outcome::note;

pub fn print(input: &Input, explanation: &Explanation, as_json: bool) -> Result<()> {
    let text = if as_json { format!("{}\n", json(input, explanation)) } else { text(input, explanation) };
    stdout().write_all(text.as_bytes())?;
    note(match explanation.conflict.is_minimal {
        true => "these items cannot all be satisfied, and without any one of them the others can",
        false => {
            "these items cannot all be satisfied, though some may play no part: the search for fewer was cut short"
        }
    });
    Ok(())
}

fn json(input: &Input, explanation: &Explanation) -> Value {
    let conflict = &explanation.conflict;
    let names = Vec::from_iter(conflict.items.iter().map(|&item| explanation.name(item)));
    let mut object = json!({ "conflict": names, "minimal": conflict.is_minimal });
    if let Some(certificate) = &conflict.certificate {
        let weights = certificate
            .weights
            .iter()
            .map(|&(item, weight)| (explanation.name(item).to_owned(), weight.into()));
        object["weights"] = Map::from_iter(weights).into();
        certificate.modulus.into_iter().for_each(|modulus| object["modulus"] = modulus.into());
    }
    if let Some(packing) = input.packing() {
        let dimensions = packing.puzzle().lattice().dimensions();
        object["cells"] =
            explanation.cells.iter().map(|cell| json!(cell.coordinates()[..dimensions])).collect();
    }
    object
}

fn text(input: &Input, explanation: &Explanation) -> String {
    let conflict = &explanation.conflict;
    let line = |heading: &str, words: Vec<String>| {
        format!("{heading}: {}\n", words.join(" ").replace(char::is_control, " "))
    };
    let name = |item| explanation.name(item).to_owned();
    let mut text = line("conflict", conflict.items.iter().copied().map(name).collect());
    if let Some(packing) = input.packing().filter(|_| !explanation.cells.is_empty()) {
        let position = packing.position().cloned().unwrap_or_default();
        text += &TextBoard::new(packing.puzzle(), text_style()).marking(&position, &explanation.cells);
    }
    if let Some(certificate) = &conflict.certificate {
        let weights = certificate.weights.iter().map(|&(item, weight)| format!("{}={weight}", name(item)));
        text += &line("weights", weights.collect());
        text.extend(certificate.modulus.map(|modulus| format!("modulus: {modulus}\n")));
    }
    text
}
