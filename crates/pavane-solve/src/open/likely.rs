//! The format that a file seems to have, where it was read in another.

use pavane_dlx::text;
use pavane_place::{is_picture, limits};

use super::Format;
use crate::Error;

const MTX_BANNER: &str = "%%MatrixMarket";

/// Adds to the error in a file the format that it seems to have, if that is not the one that was `tried`.
pub(super) fn explain(error: Error, text: &str, tried: Format) -> Error {
    // Only a message is at stake, so a long file is judged by its head.
    let head = &text[..text.floor_char_boundary(limits::FILE_BYTES)];
    let head = if head.len() < text.len() { whole_lines(head) } else { head };
    match (foreign_format(head), other_format(head, tried)) {
        _ if tried == Format::Size => error,
        (Some(name), _) => Error::ForeignFormat(name),
        (None, Some(format)) => Error::OtherFormat { cause: error.into(), format },
        (None, None) => error,
    }
}

/// A text without its last line, which was cut short, unless that is its only one.
pub(super) fn whole_lines(head: &str) -> &str {
    head.rsplit_once(['\n', '\r']).map_or(head, |(lines, _)| lines)
}

/// The format of another kind of solver, by the lines that open its sections.
fn foreign_format(head: &str) -> Option<&'static str> {
    let lines = || head.split(['\n', '\r']).map(str::trim);
    let has = |section: &str| lines().any(|line| line.eq_ignore_ascii_case(section));
    if has("ROWS") && has("COLUMNS") {
        Some("an MPS file")
    } else if has("Subject To") && (has("Minimize") || has("Maximize")) {
        Some("an LP file")
    } else {
        lines().any(|line| line.starts_with("p cnf ")).then_some("a formula in the DIMACS format")
    }
}

/// The first format other than `tried` that the text bears the marks of, or can be read in.
fn other_format(head: &str, tried: Format) -> Option<Format> {
    let start = head.trim_start();
    let has = |format: &Format| match format {
        Format::Mtx => {
            start.get(..MTX_BANNER.len()).is_some_and(|banner| banner.eq_ignore_ascii_case(MTX_BANNER))
        }
        Format::Xmpuzzle => start.starts_with("<?xml") || start.starts_with("<puzzle"),
        Format::Toml => head.split(['\n', '\r']).any(is_of_a_puzzle_file),
        Format::Spp => text::read_spp(head).is_ok_and(|problem| !problem.items().is_empty()),
        Format::Scp => text::read_scp(head).is_ok_and(|problem| !problem.items().is_empty()),
        Format::Matrix => is_table(head),
        Format::Picture => is_picture(head),
        Format::Dlx => text::read(head).is_ok_and(|problem| !problem.values().is_empty()),
        Format::Size => false,
    };
    use Format::*;
    // A file that seems to be what it was read as has a fault of its own.
    let formats = [Mtx, Xmpuzzle, Toml, Spp, Scp, Matrix, Picture, Dlx];
    // A covering file may have the layout of a partitioning one.
    formats.into_iter().find(has).filter(|&format| format != tried && (format, tried) != (Spp, Scp))
}

fn is_of_a_puzzle_file(line: &str) -> bool {
    let key = line.split_once('=').map(|(key, _)| key.trim().to_lowercase());
    line.trim_start().starts_with("[piece.") || matches!(key.as_deref(), Some("board" | "pieces"))
}

/// A matrix with a slip in it counts too, if its separators are such as no other format has.
fn is_table(text: &str) -> bool {
    let is_row =
        |line: &str| line.split([',', ';']).filter(|cell| matches!(cell.trim(), "0" | "1")).count() > 2;
    is_matrix(text) || text.lines().take(10).filter(|line| is_row(line)).count() > 1
}

/// Whether the text is a matrix with at least two columns.
pub(super) fn is_matrix(text: &str) -> bool {
    text::read_matrix(text.as_bytes()).is_ok_and(|matrix| matrix.items().len() > 1)
}
