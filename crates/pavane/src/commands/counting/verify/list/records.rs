//! The records of a list, with where each field lies in its text.

use csv_core::{ReadFieldResult, ReaderBuilder};

pub struct Record {
    /// The line that it starts on, from 1.
    pub line: usize,
    /// Its offset in the text.
    pub start: usize,
    /// Without the blanks around them, and with a plain space for a no-break one.
    pub fields: Vec<String>,
    /// The offset of the delimiter or the line's end that follows each field.
    pub ends: Vec<usize>,
}

impl Record {
    /// Those beyond the last are empty.
    pub fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", String::as_str)
    }
}

/// The records from the offset `start` on. Lines end in LF, CRLF or CR.
pub fn records(text: &str, start: usize, delimiter: char) -> Vec<Record> {
    let mut parser = ReaderBuilder::new().delimiter(delimiter as u8).build();
    let mut records = Vec::new();
    let mut field = vec![0; text.len() + 1];
    let mut offset = start;
    let mut line = 1;
    let mut line_offset = 0;
    while let Some(gap) = text[offset..].find(|c| !matches!(c, '\r' | '\n')) {
        let above = &text[line_offset..offset + gap];
        line += above.matches(['\r', '\n']).count() - above.matches("\r\n").count();
        line_offset = offset + gap;
        let mut record = Record { line, start: line_offset, fields: Vec::new(), ends: Vec::new() };
        loop {
            let (result, read, written) = parser.read_field(&text.as_bytes()[offset..], &mut field);
            offset += read;
            let is_closed = read > 0 && matches!(result, ReadFieldResult::Field { .. });
            record.ends.push(offset - usize::from(is_closed));
            record
                .fields
                .push(String::from_utf8_lossy(&field[..written]).trim().replace(['\u{a0}', '\u{202f}'], " "));
            if result != (ReadFieldResult::Field { record_end: false }) {
                break;
            }
        }
        records.push(record);
    }
    records
}
