//! Text as editors save it.

use std::borrow::Cow;

use crate::error::Result;
use crate::limits;

/// The text of a file in UTF-8, in UTF-16 with a byte-order mark, or failing those in Latin-1.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
        char::decode_utf16(units).map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => {
            let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
            str::from_utf8(bytes)
                .map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Cow::Borrowed)
        }
    }
}

/// The text without a byte-order mark or an end-of-file mark, with `\n` for every line ending and a
/// plain space for a non-breaking one. Lines and columns stay as an editor shows them.
pub(super) fn tidy(text: &str) -> Result<Cow<'_, str>> {
    limits::check(text.len(), limits::FILE_BYTES, "bytes")?;
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    Ok(if text.contains(['\r', '\u{a0}']) {
        text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ").into()
    } else {
        text.into()
    })
}
