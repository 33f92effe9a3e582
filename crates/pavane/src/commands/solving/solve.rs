//! `pavane solve`.

use anyhow::Result;
use clap::Args;
use pavane_solve::Input;

use super::gallery::{Gallery, GalleryArgs};
use crate::input::InputArgs;
use crate::outcome::{Outcome, note};
use crate::search::SearchArgs;

const EXAMPLES: &str = "\
Examples:
  pavane solve 6x10
  pavane solve 3x3x3 --pieces soma --limit 12 --svg sheet.svg
  pavane solve 3x4x5 --all | head";

/// Print one solution, or more
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// Print up to N distinct solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), group = "amount")]
    limit: Option<u64>,

    /// Print every distinct solution
    #[arg(long, group = "amount")]
    all: bool,

    /// Count rotations and reflections of a solution as further ones
    #[arg(long)]
    with_symmetric: bool,

    #[command(flatten)]
    gallery: GalleryArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

impl Solve {
    pub fn run(self) -> Result<Outcome> {
        let input = self.input.load()?;
        let mut gallery = Gallery::new(&self.gallery, &input)?;
        // What was found before a stop or a closed pipe is still drawn.
        let listed = self.list(&input, &mut gallery);
        gallery.finish()?;
        listed?;
        if gallery.shown == 0 {
            note("there is no solution");
            return Ok(Outcome::No);
        }
        Ok(Outcome::Done)
    }

    fn list(&self, input: &Input, gallery: &mut Gallery) -> Result<()> {
        let limit = if self.all { u64::MAX } else { self.limit.unwrap_or(1) };
        let mut listing = self.search.driver()?.list(input.question()?)?;
        while gallery.shown < limit {
            let Some(solution) = listing.next().transpose().map_err(pavane_drive::Error::from)? else {
                break;
            };
            let class = if self.with_symmetric { listing.class_of(&solution) } else { vec![solution] };
            for member in class.iter().take((limit - gallery.shown).try_into().unwrap_or(usize::MAX)) {
                gallery.show(member)?;
            }
        }
        Ok(())
    }
}
