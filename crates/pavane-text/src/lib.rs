#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// What to say of the place where [`is_lossy`] holds.
pub const NOT_UTF8: &str = "the text is not UTF-8, nor UTF-16 with a byte-order mark; save it as UTF-8";

/// Whether decoded text has the stand-in for a byte that was no character.
pub fn is_lossy(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

/// The text of a file, and whether some of its bytes were no character.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, is_lossy) = UTF_8.decode(bytes);
    (text, is_lossy)
}

/// The text as a stream of UTF-8, for a file that is too long to hold.
pub fn decoding(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).strip_bom(true).build(source)
}

/// Text that a caller has decoded, less the byte-order mark that `read_to_string` leaves in it.
pub fn unmarked(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// Text without its byte-order mark, and without the Ctrl-Z with which DOS programs end a file.
pub fn without_file_marks(text: &str) -> &str {
    unmarked(text).trim_end_matches('\x1a')
}

/// A file with ASCII added to it in its own encoding, and all its bytes kept. The offsets are in its text, ascending, and
/// each is that of an ASCII character or of the end.
pub fn insert(bytes: &[u8], insertions: impl IntoIterator<Item = (usize, String)>) -> Vec<u8> {
    let mut decoder = UTF_8.new_decoder();
    let mut file = Vec::new();
    let mut copied = 0;
    let mut read = 0;
    let mut decoded = 0;
    for (offset, ascii) in insertions {
        while decoded <= offset && read < bytes.len() {
            let (_, _, written, _) = decoder.decode_to_utf8(&bytes[read..=read], &mut [0; 16], false);
            decoded += written;
            read += 1;
        }
        // The bytes that an ASCII character takes, and which of them holds its code.
        let (unit, place) = match decoder.encoding() {
            encoding if encoding == UTF_16LE => (2, 0),
            encoding if encoding == UTF_16BE => (2, 1),
            _ => (1, 0),
        };
        // The character at the offset has just been read.
        let end = if decoded > offset { read - unit } else { read };
        file.extend(&bytes[copied..end]);
        copied = end;
        file.extend(
            ascii.bytes().flat_map(|byte| (0..unit).map(move |at| if at == place { byte } else { 0 })),
        );
    }
    file.extend(&bytes[copied..]);
    file
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_reads_as_the_whole_file_does() {
        let cases: [(&[u8], &str, bool); 6] = [
            ("é█".as_bytes(), "é█", false),
            ("\u{feff}é█".as_bytes(), "é█", false),
            (b"\xff\xfe\xe9\0\x88\x25", "é█", false),
            (b"\xfe\xff\0\xe9\x25\x88", "é█", false),
            (b"caf\xe9,1", "caf\u{fffd},1", true),
            (b"1", "1", false),
        ];
        for (bytes, text, is_lossy) in cases {
            assert_eq!(decode(bytes), (text.into(), is_lossy));
            assert_eq!(std::io::read_to_string(decoding(bytes)).unwrap(), text);
        }
    }
}
