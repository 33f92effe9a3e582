//! How a run ends: its messages on stderr, and its exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anstyle::{AnsiColor, Style};
use pavane_dlx::Stopped;
use pavane_dlx::text::WriteError;
use pavane_drive::Partial;

/// The answer of a command that ran to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// The answer is printed.
    Done,
    /// The answer is no: there is no solution, or a check failed.
    No,
    /// A limit left work undone, and the command has said what.
    Incomplete,
    /// The input or the output is faulty, and the command has said how.
    Faulty,
    /// Ctrl-C left work undone, and the command has said what.
    Interrupted,
}

const BAD_INPUT: u8 = 2;
const INCOMPLETE: u8 = 3;
pub const INTERRUPTED: u8 = 130;

/// How many rows the table that is being printed will have, which may be more than an integer holds.
pub static ROWS: OnceLock<String> = OnceLock::new();
/// How many of those rows are printed.
pub static ROWS_DONE: AtomicU64 = AtomicU64::new(0);

pub fn note(message: impl Display) {
    say("note", AnsiColor::Cyan, message);
}

pub fn error(message: impl Display) {
    say("error", AnsiColor::Red, message);
}

pub fn incomplete(message: impl Display) {
    say("incomplete", AnsiColor::Yellow, message);
}

fn say(kind: &str, colour: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    // With stderr closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{kind}:{style:#} {message}");
}

/// What is known of the run, if the error is that a limit stopped it.
pub fn partial(error: &anyhow::Error) -> Option<&Partial> {
    let search = match error.downcast_ref() {
        Some(pavane_solve::Error::Search(search)) => search,
        _ => error.downcast_ref()?,
    };
    if let pavane_drive::Error::Stopped(partial) = search { Some(partial) } else { None }
}

/// Whether the error is that `--max-positions` left a solution undecided.
pub fn is_undecided(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(pavane_solve::Error::Undecided { .. }))
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(pavane_solve::Error::Export(WriteError::Io(cause))) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

pub fn exit_code(result: anyhow::Result<Outcome>) -> ExitCode {
    ExitCode::from(match result {
        Ok(Outcome::Done) => 0,
        Ok(Outcome::No) => 1,
        Ok(Outcome::Incomplete) => INCOMPLETE,
        Ok(Outcome::Faulty) => BAD_INPUT,
        Ok(Outcome::Interrupted) => INTERRUPTED,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) if is_undecided(&error) => {
            incomplete(format_args!("{error}; raise --max-positions"));
            INCOMPLETE
        }
        Err(error) => match partial(&error) {
            Some(partial) => report_stop(partial),
            None => {
                self::error(format_args!("{error:#}"));
                BAD_INPUT
            }
        },
    })
}

/// Says why a run is incomplete, and returns its exit status.
pub fn report_stop(partial: &Partial) -> u8 {
    let (why, status) = match partial.reason {
        Stopped::Cancelled => ("interrupted".to_owned(), INTERRUPTED),
        Stopped::Memory => {
            (format!("{}; raise --memory, or start afresh with --engine auto", partial.reason), INCOMPLETE)
        }
        reason => (reason.to_string(), INCOMPLETE),
    };
    let found = match &partial.at_least {
        // What is known is of one row, and would pass for the table's.
        _ if let Some(rows) = ROWS.get() => format!("; {} of {rows} rows are done", ROWS_DONE.load(Relaxed)),
        Some(total) if partial.is_exact => {
            format!(
                "; there are {total} solutions in all, but their classes are not counted yet (--total skips those)"
            )
        }
        Some(count) => format!("; there are at least {count} solutions in all"),
        None => String::new(),
    };
    incomplete(format_args!("{why}{found}"));
    status
}
