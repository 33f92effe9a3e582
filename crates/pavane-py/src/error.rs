//! From the crates' errors to the package's exceptions.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use num_bigint::BigUint;
use pavane_dlx::Stopped;
use pavane_drive::{Error as DriveError, Fault};
use pavane_solve::Error as SolveError;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use strum::VariantArray;

pyo3::import_exception!(pavane._errors, Error);
pyo3::import_exception!(pavane._errors, InputError);
pyo3::import_exception!(pavane._errors, IncompleteError);
pyo3::import_exception!(pavane._errors, TimeLimitError);

/// An exception that is built only when it is raised, so that any thread can make one without the GIL.
pub struct Failure(PyErr);

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn input(message: impl Display) -> Self {
        Self(InputError::new_err(message.to_string()))
    }

    /// Python picks the subclass, such as `FileNotFoundError`, by the number.
    pub fn file(error: std::io::Error, path: PathBuf) -> Self {
        Self(match error.raw_os_error().filter(|_| cfg!(unix)) {
            Some(number) => {
                let reason = error.to_string().replace(&format!(" (os error {number})"), "");
                PyOSError::new_err((number, reason, path.into_os_string()))
            }
            None => std::io::Error::new(error.kind(), format!("{}: {error}", path.display())).into(),
        })
    }
}

/// The variant of an enum that the value of a keyword argument names.
pub fn parse_keyword<T: VariantArray + Display + FromStr>(keyword: &str, value: &str) -> Result<T> {
    value.parse().map_err(|_| {
        let mut names = Vec::from_iter(T::VARIANTS.iter().map(T::to_string));
        let last = names.pop().unwrap_or_default();
        Failure::input(format!("{keyword} must be {} or {last}, not {value:?}", names.join(", ")))
    })
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

impl<E: Into<SolveError>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error = error.into();
        let message = error.to_string();
        Self(match error {
            SolveError::Io(error) => error.into(),
            SolveError::Search(DriveError::Stopped(partial)) => {
                let at_least = partial.at_least.map(BigUint::from);
                let arguments = (message, at_least.clone(), at_least.filter(|_| partial.is_exact));
                match partial.reason {
                    Stopped::Deadline => TimeLimitError::new_err(arguments),
                    _ => IncompleteError::new_err(arguments),
                }
            }
            SolveError::Search(DriveError::Unproven(unproven)) => return unproven.reason.into(),
            SolveError::Undecided { .. }
            | SolveError::Search(DriveError::NoUniformSample | DriveError::MissingShards(_)) => {
                IncompleteError::new_err(message)
            }
            SolveError::Search(DriveError::Stored {
                fault: Fault::Read(cause) | Fault::Write(cause),
                ..
            }) => std::io::Error::new(cause.kind(), message).into(),
            SolveError::Search(DriveError::Threads(_) | DriveError::Sweep(_) | DriveError::Inconsistent) => {
                Error::new_err(message)
            }
            _ => InputError::new_err(with_keywords(&message)),
        })
    }
}

/// A message that advises the command's `--format matrix`, with the keyword `format="matrix"` in its place.
fn with_keywords(message: &str) -> String {
    let mut parts = message.split("--format ");
    let start = parts.next().unwrap_or_default().replace("--pieces", "`pieces`");
    parts.fold(start, |text, part| {
        let (name, rest) = part.split_at(part.find(|c: char| !c.is_alphabetic()).unwrap_or(part.len()));
        format!("{text}format=\"{name}\"{rest}")
    })
}
