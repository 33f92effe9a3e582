//! The lines of a file, read one at a time.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use super::ReadError;
use super::error::Cause;

/// Room for the most items that a problem may have, at the 25 bytes a cell that numpy writes.
const MOST_BYTES: usize = 1 << 28;

/// Lines end in LF, CRLF or CR.
pub(super) struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    bytes: Vec<u8>,
    is_after_cr: bool,
    /// The number of the latest line, from 1.
    pub number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        let source = BufReader::new(Box::new(pavane_text::decoding(source)) as _);
        Self { source, bytes: Vec::new(), is_after_cr: false, number: 0 }
    }

    /// Puts the next line in `line`, without its end, and says whether there was one.
    pub fn read(&mut self, line: &mut String) -> Result<bool, ReadError> {
        self.bytes.clear();
        let fault = |cause| ReadError::in_line(self.number + 1, 1, cause);
        loop {
            let ahead = match self.source.fill_buf() {
                Ok([]) if self.bytes.is_empty() => return Ok(false),
                Ok([]) => break,
                Ok(ahead) => ahead,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(fault(Cause::Unreadable(error.to_string()))),
            };
            if std::mem::take(&mut self.is_after_cr) && ahead[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', ahead);
            let length = end.unwrap_or(ahead.len());
            if self.bytes.len() + length > MOST_BYTES {
                return Err(fault(Cause::too_large("bytes in a line", MOST_BYTES)));
            }
            self.bytes.extend(&ahead[..length]);
            self.is_after_cr = ahead.get(length) == Some(&b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        self.number += 1;
        line.clear();
        line.push_str(str::from_utf8(&self.bytes).expect("a decoder writes UTF-8"));
        Ok(true)
    }
}
