//! From words to a problem.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::error::{Cause, Fault, Quoted};
use super::words::{Word, Words, starts_comment};
use super::{MAX_BYTES, ReadError};
use crate::api::Problem;
use crate::model::{Cost, Costs, Entry, Error, ItemId, Kind, MOST_COST_DIGITS, Matrix};

/// Reads a problem from [DLX text](crate::text). Each item is its name, and each option's value is its line without the blanks around it.
pub fn read(text: &str) -> Result<Problem<String, String>, ReadError> {
    check_length(text.as_bytes())?;
    read_decoded(text, false)
}

/// Reads a problem as [`read()`] does, from UTF-8, or from UTF-16 with a byte-order mark. Comments may be in any encoding.
pub fn read_bytes(bytes: &[u8]) -> Result<Problem<String, String>, ReadError> {
    check_length(bytes)?;
    let (text, is_lossy) = pavane_text::decode(bytes);
    read_decoded(&text, is_lossy)
}

fn read_decoded(text: &str, is_lossy: bool) -> Result<Problem<String, String>, ReadError> {
    let reader = Reader {
        text,
        is_lossy,
        words: Words::new(text),
        matrix: Matrix::new(),
        costs: Costs::default(),
        items: IndexSet::default(),
        colours: IndexSet::default(),
    };
    reader.problem().map_err(|fault| fault.in_text(text))
}

pub(super) fn check_length(bytes: &[u8]) -> Result<(), ReadError> {
    if bytes.len() <= MAX_BYTES {
        return Ok(());
    }
    Err(ReadError::after("", Cause::too_large("bytes of text", MAX_BYTES)))
}

struct Reader<'t> {
    text: &'t str,
    /// Whether U+FFFD stands for bytes that were lost, so that two names could pass for one.
    is_lossy: bool,
    words: Words<'t>,
    matrix: Matrix,
    costs: Costs,
    items: IndexSet<&'t str, FxBuildHasher>,
    colours: IndexSet<&'t str, FxBuildHasher>,
}

impl<'t> Reader<'t> {
    fn problem(mut self) -> Result<Problem<String, String>, Fault> {
        let first =
            self.words.next_line()?.ok_or(Fault { offset: self.text.len(), cause: Cause::NoItems })?;
        self.item_line(first)?;
        let mut values = Vec::new();
        let mut line = Vec::new();
        while let Some(first) = self.words.next_line()? {
            values.push(self.option_line(first, &mut line)?.to_owned());
        }
        Ok(Problem {
            matrix: self.matrix.into(),
            items: self.items.into_iter().map(str::to_owned).collect(),
            values,
            costs: self.costs,
            colour_names: self.colours.into_iter().map(str::to_owned).collect(),
        })
    }

    fn item_line(&mut self, first: Word<'t>) -> Result<(), Fault> {
        let mut next = Some(first);
        let mut secondary = false;
        while let Some(mut word) = next {
            if let Some(text) = word.text.strip_prefix('|') {
                if std::mem::replace(&mut secondary, true) {
                    return Err(word.fault(Cause::SecondBar));
                }
                word = Word { text, offset: word.offset + 1 };
            }
            if !word.text.is_empty() {
                self.check_encoding(word)?;
                self.declare(word.text, secondary).map_err(|cause| word.fault(cause))?;
            }
            next = self.words.next_word()?;
        }
        Ok(())
    }

    fn check_encoding(&self, word: Word) -> Result<(), Fault> {
        let lost = self.is_lossy.then(|| word.text.find(char::REPLACEMENT_CHARACTER)).flatten();
        lost.map_or(Ok(()), |at| Err(Fault { offset: word.offset + at, cause: Cause::Encoding }))
    }

    fn declare(&mut self, word: &'t str, secondary: bool) -> Result<(), Cause> {
        let (bounds, name) = word.split_once('|').map_or((None, word), |(bounds, name)| (Some(bounds), name));
        if name.is_empty() || name.contains([':', '|']) {
            return Err(bracketed(word).map_or_else(|| Cause::BadItem(Quoted::new(word)), |(_, cause)| cause));
        }
        // An option that began with such a name would silently be skipped.
        if starts_comment(name) {
            return Err(Cause::LateComment(Quoted::new(name)));
        }
        let kind = match bounds {
            Some(bounds) => multiplicity(bounds, name, word)?,
            None if secondary => Kind::Secondary,
            None => Kind::ONCE,
        };
        if secondary && kind.is_primary() {
            return Err(Cause::SecondaryBounds(Quoted::new(name)));
        }
        if !self.items.insert(name) {
            return Err(Cause::Problem(Error::DeclaredTwice(Quoted::new(name))));
        }
        self.matrix.add_item(kind).map_err(|error| Cause::Problem(error.map_item(|_| Quoted::new(name))))?;
        Ok(())
    }

    /// Adds an option, and returns its text. `line` is scratch.
    fn option_line(&mut self, first: Word<'t>, line: &mut Vec<(Entry, Word<'t>)>) -> Result<&'t str, Fault> {
        line.clear();
        let mut next = Some(first);
        let mut end = first.end();
        let mut cost = None;
        // A line with more words than there are items repeats one, so the rest of it need not be stored.
        while let Some(word) = next.filter(|_| line.len() <= self.items.len()) {
            self.check_encoding(word)?;
            match word.text.strip_prefix('|') {
                None => line.push((self.entry(word.text).map_err(|cause| word.fault(cause))?, word)),
                Some(text) => {
                    let part = text
                        .parse()
                        .map_err(|error| word.fault(Cause::Cost(Quoted::new(word.text), error)))?;
                    let all = cost.map_or(Ok(part), |(earlier, _)| sum(earlier, part));
                    cost = Some((all.map_err(|cause| word.fault(cause))?, word));
                }
            }
            end = word.end();
            next = self.words.next_word()?;
        }
        let mut latest = first;
        let entries = line.iter().inspect(|&&(_, word)| latest = word).map(|&(entry, _)| entry);
        let cause =
            |error: Error| Cause::Problem(error.map_item(|item| Quoted::new(self.items[item.index()])));
        let option = self.matrix.add_option(entries).map_err(|error| latest.fault(cause(error)))?;
        if let Some((cost, word)) = cost {
            self.costs.set(option, cost).map_err(|error| word.fault(cause(error)))?;
        }
        Ok(&self.text[first.offset..end])
    }

    fn entry(&mut self, word: &'t str) -> Result<Entry, Cause> {
        let colon = word.bytes().position(|byte| byte == b':');
        let name = colon.map_or(word, |colon| &word[..colon]);
        let colour = colon.map(|colon| &word[colon + 1..]);
        let (weight, name) = match name.bytes().position(|byte| byte == b'|') {
            None => (1, name),
            Some(bar) => (weight(&name[..bar], &name[bar + 1..], word)?, &name[bar + 1..]),
        };
        let Some(item) = self.items.get_index_of(name).map(ItemId::new) else {
            return Err(self.unknown(name, word));
        };
        match colour {
            None => Ok(Entry::weighted(item, weight)),
            Some("") => Err(Cause::EmptyColour(Quoted::new(name))),
            Some(_) if weight != 1 => Err(Cause::WeightAndColour(Quoted::new(word))),
            Some(colour) => Ok(Entry::coloured(item, self.colours.insert_full(colour).0 as u32)),
        }
    }

    /// Why a word of an option, whose name is not an item's, is wrong.
    fn unknown(&self, name: &str, word: &str) -> Cause {
        if word.split_once('|').is_some_and(|(bounds, _)| bounds.contains(':')) {
            return Cause::BadWeight(Quoted::new(word));
        }
        let shown = Quoted::new(if name.is_empty() { word } else { name });
        // A name may start with `#`, so such a comment at the top was read as the items.
        if word.starts_with('#') || self.items.first().is_some_and(|item| item.starts_with('#')) {
            return Cause::HashComment(shown);
        }
        let meant = self.items.iter().filter_map(|item| bracketed(item)).find(|(item, _)| *item == name);
        meant.map_or(Cause::Problem(Error::UnknownItem(shown)), |(_, cause)| cause)
    }
}

fn is_number(digits: &str) -> bool {
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads the `3` of the entry `word`, which is `3|name`.
fn weight(digits: &str, name: &str, word: &str) -> Result<u32, Cause> {
    if !is_number(digits) {
        return Err(Cause::BadWeight(Quoted::new(word)));
    }
    digits.parse().map_err(|_| Cause::Problem(Error::BadWeight(Quoted::new(name))))
}

/// Reads the `2`, `1:3`, `:3` or `1:` of the declaration `word`.
fn multiplicity(bounds: &str, name: &str, word: &str) -> Result<Kind, Cause> {
    let bound = |digits: &str| {
        if !is_number(digits) {
            return Err(Cause::BadItem(Quoted::new(word)));
        }
        digits.parse().map_err(|_| Cause::Overflow(Quoted::new(name)))
    };
    let (lower, upper) = bounds.split_once(':').unwrap_or((bounds, bounds));
    let lower = if lower.is_empty() && !upper.is_empty() { 0 } else { bound(lower)? };
    Ok(Kind::Primary { lower, upper: if upper.is_empty() { Kind::UNBOUNDED } else { bound(upper)? } })
}

/// The name in a declaration such as `A[2:3]`, as other solvers have it, and what to write instead.
fn bracketed(word: &str) -> Option<(&str, Cause)> {
    let (name, bounds) = word.strip_suffix([']', ')', '}'])?.split_once(['[', '(', '{'])?;
    let bounds = bounds.replace("..", ":").replace([',', ';', '-'], ":");
    multiplicity(&bounds, name, word).ok()?;
    Some((name, Cause::Brackets(Quoted::new(word), Quoted::new(&format!("{bounds}|{name}")))))
}

/// DLX5 adds up the costs in an option, which are whole numbers there.
fn sum(first: Cost, second: Cost) -> Result<Cost, Cause> {
    first.to_i64().zip(second.to_i64()).ok_or(Cause::SecondCost)?;
    // The sum must be a cost that could have been written.
    (first + second)
        .to_string()
        .parse()
        .map_err(|_| Cause::too_large("digits in the sum of an option's costs", MOST_COST_DIGITS as usize))
}

#[cfg(test)]
mod tests {
    /// The system hands out zeroed pages lazily, so this takes no memory unless they are read.
    #[test]
    fn a_text_beyond_the_limit_is_refused() {
        let error = super::read_bytes(&vec![0; super::MAX_BYTES + 1]).unwrap_err();
        assert_eq!(error.reason().to_string(), "more than 1073741824 bytes of text");
    }
}
