//! `pavane sample`.

use anyhow::Result;
use clap::Args;
use pavane_solve::Mode;

use super::gallery::{Gallery, GalleryArgs};
use super::seed::Seed;
use crate::input::InputArgs;
use crate::outcome::{Outcome, note};
use crate::search::SearchArgs;

const EXAMPLES: &str = "\
Examples:
  pavane sample 6x10 --limit 3 --seed 7
  pavane sample 12x12 --pieces dominoes --copies any --svg tiling.svg";

/// Print random solutions, each exactly as likely as any other
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Sample {
    /// How many solutions to draw. They are independent, so one may come twice
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    limit: u32,

    /// The same seed gives the same solutions [default: a new one, which a note names]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    gallery: GalleryArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

impl Sample {
    pub fn run(self) -> Result<Outcome> {
        let input = self.search.promptly(|| self.input.load())?;
        let mut gallery = Gallery::new(&self.gallery, &self.input, &input)?;
        let seed = Seed::new(self.seed);
        let samples = self.search.promptly(|| {
            let question = self.search.question(&input, Mode::Usual)?;
            anyhow::Ok(self.search.driver()?.sample(question, self.limit as usize, seed.value))
        })?;
        let samples = match samples {
            Err(error @ pavane_drive::Error::NoUniformSample) => {
                note(format_args!("{error}; `pavane solve` may still find a solution"));
                return Ok(Outcome::Incomplete);
            }
            samples => samples?,
        };
        if samples.is_empty() {
            return Ok(super::no_solution(&input));
        }
        seed.note_if_new();
        let shown = samples.iter().try_for_each(|sample| gallery.show(sample));
        gallery.finish().and(shown).map(|()| Outcome::Done)
    }
}
