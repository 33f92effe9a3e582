//! The commands that describe the command: to a shell, and to `man`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Subcommand;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::outcome::Outcome;

#[derive(Subcommand)]
pub enum Command {
    /// Print the script that completes commands and flags in a shell
    #[command(after_help = "Example:\n  source <(pavane completions bash)")]
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Print the manual page, as roff
    #[command(after_help = "Example:\n  pavane man count | man -l -")]
    Man {
        /// The page of this command, in place of the overview
        #[arg(conflicts_with = "out")]
        command: Option<String>,

        /// Write every page into this folder
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
}

impl Command {
    pub fn run(self, mut cli: clap::Command) -> Result<Outcome> {
        // The generator of completions panics if a write fails, so it never sees a pipe.
        let mut text = Vec::new();
        match self {
            Self::Completions { shell } => clap_complete::generate(shell, &mut cli, "pavane", &mut text),
            Self::Man { out: Some(folder), .. } => std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(cli, &folder))
                .with_context(|| folder.display().to_string())?,
            Self::Man { command, out: None } => {
                cli = cli.disable_help_subcommand(true);
                cli.build();
                if let Some(name) = command {
                    let unknown = || format!("there is no command `{name}`; `pavane help` lists them");
                    cli = cli.find_subcommand(&name).with_context(unknown)?.clone();
                }
                Man::new(cli).render(&mut text)?;
            }
        }
        io::stdout().write_all(&text)?;
        Ok(Outcome::Done)
    }
}
