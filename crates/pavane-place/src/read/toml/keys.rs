//! The keys that each table may have.

use std::str::FromStr;

use super::value::Value;
use crate::error::{Result, error};
use crate::read::draft::Freedoms;
use crate::{Copies, Error, Piece, Rule, spelling};

const TOP: [&str; 15] = [
    "title", "lattice", "board", "pieces", "piece", "drawing", "copies", "flips", "turns", "gaps", "labels",
    "groups", "wrap", "colours", "rules",
];
const PIECE: [&str; 9] = ["shape", "shapes", "colours", "walk", "copies", "flips", "turns", "cost", "rules"];

/// A table whose keys are all known, in any letter case.
pub(super) struct Table<'a>(Vec<Value<'a>>);

fn is_among(key: &str, keys: &[&str]) -> bool {
    keys.iter().any(|known| known.eq_ignore_ascii_case(key))
}

/// The error for a top-level key that follows a table's header, and so became part of that table.
pub(super) fn slipped(entry: Value, table: &str) -> Option<Error> {
    is_among(entry.key, &TOP).then(|| {
        entry.blame_key(error!(
            Key,
            "`{}` has slipped under [{table}]: move it above the first [table]", entry.key
        ))
    })
}

impl<'a> Table<'a> {
    pub fn top(entries: Vec<Value<'a>>) -> Result<Self> {
        Self::new(entries, &TOP, |entry| {
            let error = error!(Key, "`{}` belongs to a piece, under a header such as [piece.A]", entry.key);
            is_among(entry.key, &PIECE).then(|| entry.blame_key(error))
        })
    }

    pub fn piece(piece: Value<'a>) -> Result<Self> {
        let Some(entries) = piece.as_entries() else {
            return Err(
                piece.blame_key(error!(Key, "a piece has a name and a table of its own, such as [piece.A]"))
            );
        };
        Self::new(entries, &PIECE, |entry| slipped(entry, &format!("piece.{}", piece.key)))
    }

    fn new(
        entries: Vec<Value<'a>>,
        known: &[&str],
        misplaced: impl Fn(Value) -> Option<Error>,
    ) -> Result<Self> {
        for (place, &entry) in entries.iter().enumerate() {
            if !is_among(entry.key, known) {
                let unknown = || entry.blame_key(spelling::unknown("key", entry.key, known));
                return Err(misplaced(entry).unwrap_or_else(unknown));
            }
            if entries[..place].iter().any(|earlier| earlier.key.eq_ignore_ascii_case(entry.key)) {
                return Err(entry.blame_key(error!(Duplicate, "`{}` is given twice", entry.key)));
            }
        }
        Ok(Self(entries))
    }

    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.0.iter().copied().find(|entry| entry.key.eq_ignore_ascii_case(key))
    }

    pub fn boolean(&self, key: &str) -> Result<Option<bool>> {
        self.get(key).map(Value::boolean).transpose()
    }

    pub fn parsed<T: FromStr<Err = Error>>(&self, key: &str) -> Result<Option<T>> {
        self.get(key).map(|value| value.string()?.parse().map_err(|error| value.blame(error))).transpose()
    }

    /// Each rule that it names, with where it does.
    pub fn rules(&self) -> Result<Vec<(Rule, Value<'a>)>> {
        let rule = |value: Value<'a>| {
            let name =
                value.as_str().ok_or_else(|| value.should_be("names of rules, like [\"no-touching\"]"))?;
            Ok((name.parse().map_err(|error| value.blame(error))?, value))
        };
        self.get("rules").into_iter().flat_map(Value::one_or_many).map(rule).collect()
    }

    /// Gives a piece the table's rule and cost, if it has those.
    pub fn finish(&self, mut piece: Piece) -> Result<Piece> {
        for (rule, value) in self.rules()? {
            if rule != Rule::OnEdge {
                return Err(value.blame(error!(
                    Key,
                    "`{rule}` is a rule of the whole puzzle: move `rules` above the first [table]"
                )));
            }
            piece = piece.on_edge();
        }
        let Some(value) = self.get("cost") else { return Ok(piece) };
        Ok(piece
            .with_cost(value.as_decimal().ok_or_else(|| value.should_be("a number such as 7, -3 or 0.25"))?))
    }

    pub fn freedoms(&self) -> Result<Freedoms> {
        let copies = |value: Value| {
            let text = value
                .as_word()
                .ok_or_else(|| value.should_be("a number, a range like \"0..1\", or \"any\""))?;
            text.parse::<Copies>().map_err(|error| value.blame(error))
        };
        Ok(Freedoms {
            copies: self.get("copies").map(copies).transpose()?,
            flips: self.boolean("flips")?,
            turns: self.boolean("turns")?,
        })
    }
}
