//! `pavane pieces`.

use anyhow::Result;
use clap::Args;
use pavane_draw::show_pieces;
use pavane_place::PieceSet;

use super::text_style;

/// List the built-in sets of pieces, or draw one
#[derive(Args)]
#[command(after_help = "Examples:\n  pavane pieces\n  pavane pieces one-sided-tetrahexes")]
pub struct Pieces {
    /// The set to draw
    set: Option<String>,
}

impl Pieces {
    pub fn text(&self) -> Result<String> {
        match &self.set {
            Some(name) => Ok(show_pieces(&name.parse::<PieceSet>()?.pieces(), text_style())),
            None => Ok(catalogue()),
        }
    }
}

fn catalogue() -> String {
    let line = |name: &str, other: &str, lattice: &str, count: &str, one_sided: &str| {
        format!("{name:<16}{other:<16}{lattice:<9}{count:>6}{one_sided:>11}").trim_end().to_owned() + "\n"
    };
    let mut text = line("set", "also", "lattice", "pieces", "one-sided");
    for set in PieceSet::catalogue() {
        let name = set.to_string();
        let other = set.systematic_name().filter(|other| *other != name).unwrap_or_default();
        let one_sided = set.one_sided().map(|set| set.count().to_string()).unwrap_or_default();
        text += &line(&name, &other, set.lattice().name(), &set.count().to_string(), &one_sided);
    }
    text + "\nA flat set with `one-sided-` before its name holds both mirror twins, which may not flip.\n"
}
