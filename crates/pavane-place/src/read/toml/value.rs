//! TOML values that know where they stand in the file.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Result, error};
use crate::read::text::{not_utf8, refuse_lossy};
use crate::{Error, Position};

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    source: &'a str,
    /// The key that it stands under, and where that starts.
    pub key: &'a str,
    key_offset: usize,
    value: &'a Spanned<DeValue<'a>>,
}

pub(super) fn parse(source: &str) -> Result<DeTable<'_>> {
    DeTable::parse(source).map(Spanned::into_inner).map_err(|cause| {
        let position = Position::in_text(source, cause.span().map_or(0, |span| span.start));
        let line = source.lines().nth(position.line - 1).unwrap_or_default();
        let value =
            line.split_once('=').and_then(|(_, rest)| rest.split('#').next()).unwrap_or_default().trim();
        let error = if pavane_text::is_lossy(line.split('#').next().unwrap_or_default()) {
            not_utf8()
        } else if value.starts_with(|c: char| c.is_ascii_digit())
            && (value.contains("..") || crate::looks_like_size(value))
            && value.parse::<f64>().is_err()
        {
            error!(Syntax, "a size or range needs quotes: write \"{value}\"")
        } else if line.contains(['“', '”', '‘', '’']) {
            error!(Syntax, "not valid TOML: {} (quotes must be straight, not curly)", cause.message())
        } else {
            error!(Syntax, "not valid TOML: {}", cause.message())
        };
        error.at(position)
    })
}

/// The values of a table, in the order of the file.
pub(super) fn entries<'a>(source: &'a str, table: &'a DeTable<'a>) -> Vec<Value<'a>> {
    let entry = |(key, value): (&'a Spanned<toml::de::DeString>, _)| Value {
        source,
        key: key.get_ref(),
        key_offset: key.span().start,
        value,
    };
    let mut entries: Vec<_> = table.iter().map(entry).collect();
    entries.sort_by_key(|entry| entry.key_offset);
    entries
}

impl<'a> Value<'a> {
    pub fn as_str(self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    pub fn as_integer(self) -> Option<i64> {
        let integer = self.value.get_ref().as_integer()?;
        Some(i64::from_str_radix(integer.as_str(), integer.radix()).unwrap_or(i64::MAX))
    }

    /// A number with no exponent, in quotes or not. Its digits are taken as written, since a float would round them.
    pub fn as_decimal(self) -> Option<String> {
        let text = match self.value.get_ref() {
            DeValue::Float(float) => float.as_str().to_owned(),
            _ => self.as_word()?.trim().to_owned(),
        };
        (text.parse::<f64>().is_ok() && !text.contains(char::is_alphabetic)).then_some(text)
    }

    /// A string, or an integer written out.
    pub fn as_word(self) -> Option<String> {
        self.as_str().map(str::to_owned).or_else(|| self.as_integer().map(|number| number.to_string()))
    }

    pub fn as_items(self) -> Option<Vec<Self>> {
        Some(self.value.get_ref().as_array()?.iter().map(|value| Self { value, ..self }).collect())
    }

    pub fn as_entries(self) -> Option<Vec<Self>> {
        self.value.get_ref().as_table().map(|table| entries(self.source, table))
    }

    pub fn string(self) -> Result<&'a str> {
        self.as_str().ok_or_else(|| self.should_be("text in quotes"))
    }

    pub fn boolean(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.should_be("true or false, without quotes"))
    }

    /// The items of a list, or a lone value as a list of one.
    pub fn one_or_many(self) -> Vec<Self> {
        self.as_items().unwrap_or_else(|| vec![self])
    }

    /// A string that holds a picture. Its first row may not share a line with the opening quotes,
    /// where its indentation cannot be compared with that of the others.
    pub fn picture_text(self) -> Result<&'a str> {
        let text = self.string()?;
        let mut lines = self.source[self.body()].lines();
        let shares_line = match (lines.next().unwrap_or_default().trim(), lines.next()) {
            ("", _) | (_, None) => false,
            ("\\", Some(next)) => next.starts_with(char::is_whitespace),
            _ => text.trim().contains('\n'),
        };
        if shares_line {
            let error = error!(
                Picture,
                "a picture that starts on the line of its quotes is ambiguous: start a new line"
            );
            return Err(error.at(Position::in_text(self.source, self.body().start)));
        }
        Ok(text)
    }

    /// Refuses it if its key, or any text within it, has lost a character.
    pub fn refuse_lossy(self) -> Result<()> {
        refuse_lossy(self.key).map_err(|error| self.blame_key(error))?;
        refuse_lossy(self.as_str().unwrap_or_default()).map_err(|error| self.blame(error))?;
        self.as_items().or_else(|| self.as_entries()).into_iter().flatten().try_for_each(Self::refuse_lossy)
    }

    pub fn should_be(self, expected: &str) -> Error {
        let found = self.value.get_ref().type_str();
        self.blame(error!(Key, "`{}` should be {expected}, and this is of type {found}", self.key))
    }

    pub fn blame_key(self, error: Error) -> Error {
        error.at(Position::in_text(self.source, self.key_offset))
    }

    /// Places an error in the file: at the value or, if it has a position within this string, there.
    pub fn blame(self, error: Error) -> Error {
        let body = self.body();
        let start = body.start + usize::from(self.source[body.clone()].starts_with('\n'));
        // Escapes make the string differ from its source, and then only its start is known.
        let Some(inner) = error.position().filter(|_| self.as_str() == self.source.get(start..body.end))
        else {
            return error.at(Position::in_text(self.source, self.value.span().start));
        };
        let Position { line, column } = Position::in_text(self.source, start);
        let left = if inner.line == 1 { column - 1 } else { 0 };
        error.at(Position { line: line + inner.line - 1, column: left + inner.column })
    }

    /// The source between a string's quotes, or of the whole value if it is no string.
    fn body(self) -> Range<usize> {
        let span = self.value.span();
        let is_long = ["'''", "\"\"\""].iter().any(|quotes| self.source[span.clone()].starts_with(quotes));
        let quotes = self.as_str().map_or(0, |_| if is_long { 3 } else { 1 });
        span.start + quotes..span.end - quotes
    }
}
