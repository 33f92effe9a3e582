//! `pavane identify`.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use clap::Args;
use pavane_draw::show_shape;
use pavane_place::{Identity, Lattice, Shape, honeycomb_letter, limits};

use super::text_style;

const EXAMPLES: &str = "\
Examples:
  pavane identify RDRdL
  pavane identify '##./.##/.#.'
  pavane identify '0,0 1,0 0,1' --lattice hex
  pavane identify --honeycomb glmq

The honeycomb:
  a b c d e
   f g h i
  j k l m n
   o p q r
  s t u v w";

/// Say which piece a shape is, and measure it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Identify {
    /// A walk, coordinates, a picture with / between its rows, or a file (- for stdin) that holds one
    shape: String,

    /// square, cube, hex, triangle, sphere or prism [default: what the shape implies]
    #[arg(long, conflicts_with = "honeycomb")]
    lattice: Option<Lattice>,

    /// Read four cells of the lettered honeycomb, and print the one-sided tetrahex's letter or -
    #[arg(long)]
    honeycomb: bool,
}

impl Identify {
    pub fn text(&self) -> Result<String> {
        if self.honeycomb {
            return Ok(format!("{}\n", honeycomb_letter(&self.shape).unwrap_or('-')));
        }
        let shape = match Shape::parse(&self.shape, self.lattice) {
            Err(_) if self.shape == "-" => self.read(std::io::stdin()).context("standard input")?,
            Err(_) if Path::new(&self.shape).is_file() => {
                let file = std::fs::File::open(&self.shape).map_err(Into::into);
                file.and_then(|file| self.read(file)).with_context(|| self.shape.clone())?
            }
            shape => shape?,
        };
        Ok(show_shape(&shape, text_style()) + "\n" + &describe(shape.lattice(), &shape.identify()))
    }

    fn read(&self, source: impl Read) -> Result<Shape> {
        let mut bytes = Vec::new();
        source.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Shape::parse(&pavane_text::decode(&bytes).0, self.lattice)?)
    }
}

fn describe(lattice: Lattice, identity: &Identity) -> String {
    let members: Vec<_> =
        identity.members.iter().map(|member| format!("{} of the {}", member.name, member.set)).collect();
    let piece = match (members.is_empty(), identity.is_connected) {
        (false, _) => members.join("; "),
        (true, true) => "none that is built in".to_owned(),
        (true, false) => "none, since it is not connected".to_owned(),
    };
    let named_twin = identity.members.iter().find_map(|member| Some((member.twin.as_ref()?, &member.set)));
    let twin = match (&identity.twin, named_twin) {
        (Some(_), Some((name, set))) => format!("yes: {name} of the {set}"),
        (Some(_), None) => "yes".to_owned(),
        (None, _) => "no".to_owned(),
    };
    let dimensions = lattice.dimensions();
    let extent = identity.extent.map(|span| span.to_string())[..dimensions].join(" x ");
    let centroid =
        identity.centroid.map(|mean| ((mean * 1000.0).round() / 1000.0).to_string())[..dimensions].join(", ");
    let orientations =
        format!("{} with flips, {} without", identity.orientations_with_flips, identity.orientations);
    let facts = [
        ("piece", piece),
        ("lattice", lattice.to_string()),
        ("size", identity.size.to_string()),
        ("extent", extent),
        ("centroid", format!("({centroid})")),
        ("orientations", orientations),
        ("mirror twin", twin),
    ];
    facts.map(|(name, value)| format!("{name:<14}{value}\n")).concat()
}
