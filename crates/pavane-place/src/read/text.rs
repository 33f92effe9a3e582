//! Text as editors save it.

use std::borrow::Cow;

use crate::error::{Result, error};
use crate::{Error, Position, limits};

pub(super) fn not_utf8() -> Error {
    error!(Encoding, "{}", pavane_text::NOT_UTF8)
}

/// Refuses a text that has lost a character, at the first such place.
pub(super) fn refuse_lossy(text: &str) -> Result<()> {
    let lost = text.find(char::REPLACEMENT_CHARACTER);
    lost.map_or(Ok(()), |offset| Err(not_utf8().at(Position::in_text(text, offset))))
}

/// The text without a byte-order mark or an end-of-file mark, with `\n` for every line ending and a
/// plain space for a non-breaking one. Lines and columns stay as an editor shows them.
pub(super) fn tidy(text: &str) -> Result<Cow<'_, str>> {
    limits::check(text.len(), limits::FILE_BYTES, "bytes")?;
    let text = pavane_text::without_file_marks(text);
    Ok(if text.contains(['\r', '\u{a0}']) {
        text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ").into()
    } else {
        text.into()
    })
}
