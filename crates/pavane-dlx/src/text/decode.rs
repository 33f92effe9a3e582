//! From the bytes of a file to its text.

use super::error::Cause;
use super::read::check_length;
use super::{ReadError, read};
use crate::Problem;

/// Like [`read`], from UTF-8, or from UTF-16 with a byte-order mark.
pub fn read_bytes(bytes: &[u8]) -> Result<Problem<String, String>, ReadError> {
    check_length(bytes)?;
    match bytes {
        [0xff, 0xfe, rest @ ..] => read(&utf16(rest, u16::from_le_bytes)?),
        [0xfe, 0xff, rest @ ..] => read(&utf16(rest, u16::from_be_bytes)?),
        _ => read(utf8(bytes)?),
    }
}

fn utf8(bytes: &[u8]) -> Result<&str, ReadError> {
    str::from_utf8(bytes).map_err(|error| {
        ReadError::after(&String::from_utf8_lossy(&bytes[..error.valid_up_to()]), Cause::Encoding)
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, ReadError> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for c in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(c.map_err(|_| ReadError::after(&text, Cause::Encoding))?);
    }
    if odd.is_empty() { Ok(text) } else { Err(ReadError::after(&text, Cause::Encoding)) }
}

#[cfg(test)]
mod tests {
    /// The system hands out zeroed pages lazily, so this takes no memory unless they are read.
    #[test]
    fn a_text_beyond_the_limit_is_refused() {
        let error = super::read_bytes(&vec![0; crate::text::MAX_BYTES + 1]).unwrap_err();
        assert_eq!(error.reason().to_string(), "more than 1073741824 bytes of text");
    }
}
