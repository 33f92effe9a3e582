//! The bytes of a file, gzipped or not.

use std::io::{Cursor, Read};

use flate2::read::MultiGzDecoder;

use crate::Error;

/// The most bytes in any file that is held whole.
pub(super) const MOST_BYTES: u64 = 1 << 30;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Whether a file that starts like this is gzipped.
pub fn is_gzipped(start: &[u8]) -> bool {
    start.starts_with(&GZIP_MAGIC)
}

/// Reads a whole file as bytes, and inflates it if it is gzipped.
pub fn read_whole(source: impl Read) -> Result<Vec<u8>, Error> {
    read_at_most(inflated(source)?, MOST_BYTES)
}

/// Reads a whole file as text, and inflates it if it is gzipped.
pub fn read_text(source: impl Read) -> Result<String, Error> {
    Ok(pavane_text::decode(&read_whole(source)?).0.into_owned())
}

pub(super) fn inflated<'a>(mut source: impl Read + 'a) -> Result<Box<dyn Read + 'a>, Error> {
    let mut start = Vec::new();
    source.by_ref().take(GZIP_MAGIC.len() as u64).read_to_end(&mut start)?;
    let is_gzipped = is_gzipped(&start);
    let whole = Cursor::new(start).chain(source);
    Ok(if is_gzipped { Box::new(MultiGzDecoder::new(whole)) } else { Box::new(whole) })
}

pub(super) fn read_at_most(source: impl Read, most: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    source.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most { Err(Error::FileTooLarge(most)) } else { Ok(bytes) }
}
