//! From options of Python's own values to a matrix. Items and colours are numbered as they are met.

use std::fmt;

use pavane_dlx::{Entry, Error, ItemId, Kind, Matrix};
use pavane_drive::internal::FlatLists;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use crate::error::Failure;
use crate::problem::kind_of;

/// Python's signal handlers run once in so many options.
const OPTIONS_BETWEEN_SIGNALS: usize = 4096;

/// The keywords `primary`, `multiplicities` and `secondary`. Without `primary`, every other item that an option has is
/// primary.
#[derive(FromPyObject)]
pub struct Declared<'py>(Option<Bound<'py, PyAny>>, Vec<(Bound<'py, PyAny>, (u32, u32))>, Bound<'py, PyAny>);

pub struct Numbering<'py> {
    pub items: Vec<Bound<'py, PyAny>>,
    numbers: Bound<'py, PyDict>,
    kinds: Vec<Kind>,
    /// By item, whether it was given a multiplicity. A dictionary gives such an item a weight, and any other a colour.
    takes_weights: Vec<bool>,
    declares_by_use: bool,
    colours: Bound<'py, PyDict>,
    options: FlatLists<Entry>,
    /// The entries of the latest option that come from a dictionary, which go last in it.
    from_dictionaries: Vec<Entry>,
}

/// A name that is a Python `repr`, and so needs no further quotes.
struct Unquoted(String);

impl fmt::Debug for Unquoted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn repr(value: &Bound<PyAny>) -> String {
    value.repr().map_or_else(|_| value.get_type().to_string(), |text| text.to_string())
}

fn fault(key: &Bound<PyAny>, cause: Error<&Bound<PyAny>>) -> PyErr {
    Failure::input(format!("option {}: {}", repr(key), cause.map_item(|item| Unquoted(repr(item))))).into()
}

impl<'py> Numbering<'py> {
    pub fn new(Declared(primary, multiplicities, secondary): Declared<'py>) -> PyResult<Self> {
        let mut numbering = Self {
            items: Vec::new(),
            numbers: PyDict::new(secondary.py()),
            kinds: Vec::new(),
            takes_weights: Vec::new(),
            declares_by_use: primary.is_none(),
            colours: PyDict::new(secondary.py()),
            options: FlatLists::default(),
            from_dictionaries: Vec::new(),
        };
        if let Some(primary) = primary {
            numbering.declare_all(&primary, Kind::ONCE)?;
        }
        for (item, bounds) in multiplicities {
            let id = numbering.known(&item)?.map_or_else(|| numbering.declare(&item, Kind::ONCE), Ok)?;
            numbering.kinds[id.index()] = kind_of(Some(bounds));
            numbering.takes_weights[id.index()] = true;
        }
        numbering.declare_all(&secondary, Kind::Secondary)?;
        Ok(numbering)
    }

    fn declare_all(&mut self, items: &Bound<'py, PyAny>, kind: Kind) -> PyResult<()> {
        for item in items.try_iter()? {
            let item = item?;
            if self.numbers.contains(&item)? {
                return Err(Failure::input(Error::DeclaredTwice(Unquoted(repr(&item)))).into());
            }
            self.declare(&item, kind)?;
        }
        Ok(())
    }

    fn declare(&mut self, item: &Bound<'py, PyAny>, kind: Kind) -> PyResult<ItemId> {
        let number = self.items.len();
        self.numbers.set_item(item, number)?;
        self.items.push(item.clone());
        self.kinds.push(kind);
        self.takes_weights.push(false);
        Ok(ItemId::new(number))
    }

    #[inline]
    fn known(&self, item: &Bound<'py, PyAny>) -> PyResult<Option<ItemId>> {
        self.numbers
            .get_item(item)?
            .map(|number| Ok(ItemId::new(number.extract::<u32>()? as usize)))
            .transpose()
    }

    #[inline]
    fn id(&mut self, key: &Bound<'py, PyAny>, item: &Bound<'py, PyAny>) -> PyResult<ItemId> {
        match self.known(item)? {
            Some(id) => Ok(id),
            None if self.declares_by_use => self.declare(item, Kind::ONCE),
            None => Err(fault(key, Error::UnknownItem(item))),
        }
    }

    /// `in_order` turns an option that is no list or tuple into something to iterate over, or refuses it.
    pub fn add_options(
        &mut self,
        keys: &Bound<'py, PyAny>,
        options: &Bound<'py, PyAny>,
        in_order: &Bound<'py, PyAny>,
    ) -> PyResult<()> {
        for (key, option) in keys.try_iter()?.zip(options.try_iter()?) {
            let (key, option) = (key?, option?);
            if let Ok(list) = option.cast_exact::<PyList>() {
                list.iter().try_for_each(|entry| self.add_entry(&key, &entry))?;
            } else if let Ok(tuple) = option.cast_exact::<PyTuple>() {
                tuple.iter_borrowed().try_for_each(|entry| self.add_entry(&key, &entry))?;
            } else {
                in_order
                    .call1((&key, option))?
                    .try_iter()?
                    .try_for_each(|entry| self.add_entry(&key, &entry?))?;
            }
            self.options.push(self.from_dictionaries.drain(..));
            if self.options.len().is_multiple_of(OPTIONS_BETWEEN_SIGNALS) {
                key.py().check_signals()?;
            }
        }
        Ok(())
    }

    #[inline]
    fn add_entry(&mut self, key: &Bound<'py, PyAny>, entry: &Bound<'py, PyAny>) -> PyResult<()> {
        let Ok(dictionary) = entry.cast::<PyDict>() else {
            let id = self.id(key, entry)?;
            self.options.push_value(Entry::plain(id));
            return Ok(());
        };
        for (item, value) in dictionary.iter() {
            let id = self.id(key, &item)?;
            let entry = match self.takes_weights[id.index()] {
                true => Entry::weighted(id, weight(key, &item, &value)?),
                false => Entry::coloured(id, self.colour(&value)?),
            };
            self.from_dictionaries.push(entry);
        }
        Ok(())
    }

    fn colour(&self, colour: &Bound<'py, PyAny>) -> PyResult<u32> {
        if let Some(number) = self.colours.get_item(colour)? {
            return number.extract();
        }
        let number = self.colours.len() as u32;
        self.colours.set_item(colour, number).map(|()| number)
    }

    /// Whether the options are probably the rows of a matrix: all of one length, with 0 and 1 as their only items. A
    /// very small list is taken at its word, but an array never is.
    pub fn looks_like_matrix(&self, is_array: bool) -> bool {
        let is_bit = |item: &Bound<PyAny>| [0, 1].into_iter().any(|bit| item.eq(bit).unwrap_or(false));
        let Some(width) = self.options.iter().next().map(<[Entry]>::len) else { return false };
        self.declares_by_use
            && self.items.iter().all(is_bit)
            && self
                .options
                .iter()
                .all(|option| option.len() == width && option.iter().all(|it| it.colour().is_none()))
            && (is_array || width > 2 || (width > 1 && self.options.len() > 1))
    }

    pub fn matrix(&self, keys: &Bound<'py, PyAny>) -> PyResult<Matrix> {
        let mut matrix = Matrix::new();
        for (&kind, item) in self.kinds.iter().zip(&self.items) {
            matrix
                .add_item(kind)
                .map_err(|error| Failure::input(error.map_item(|_| Unquoted(repr(item)))))?;
        }
        for (number, entries) in self.options.iter().enumerate() {
            if let Err(error) = matrix.add_option(entries.iter().copied()) {
                return Err(fault(&keys.get_item(number)?, error.map_item(|id| &self.items[id.index()])));
            }
        }
        Ok(matrix)
    }
}

fn weight(key: &Bound<PyAny>, item: &Bound<PyAny>, value: &Bound<PyAny>) -> PyResult<u32> {
    value.extract().map_err(|error: PyErr| match error.is_instance_of::<PyTypeError>(key.py()) {
        true => fault(key, Error::ColourOnPrimary(item)),
        false => fault(key, Error::BadWeight(item)),
    })
}
