//! A puzzle or a problem: reading it, drawing it, and laying pieces on it.

use std::path::PathBuf;
use std::sync::Arc;

use pavane_dlx::OptionId;
use pavane_draw::{TextBoard, TextStyle};
use pavane_place::{Arrangement, Cell, PlacedPiece, colour_name};
use pavane_solve::source::read_text;
use pavane_solve::{Export, Packing, TextProblem};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyWeakrefReference;

use crate::background::{run, run_unless};
use crate::error::{Failure, Result, parse_keyword};

use crate::numbering::{Declared, Numbering};
use crate::problem;
use crate::reading::Rules;
use crate::results::numbers;
use crate::search::is_small;

/// So much of a problem is read in about a millisecond.
const QUICK_BYTES: usize = 1 << 16;
/// So many options of a pickle are read in about as long.
const QUICK_OPTIONS: usize = 1 << 10;

/// A piece's name, the coordinates of its cells, and the names of its colours on them if those are needed.
pub type Placement = (String, Vec<Vec<i32>>, Vec<String>);

#[pyclass(frozen, module = "pavane._native")]
pub struct Input(pub Arc<pavane_solve::Input>);

impl Input {
    fn new(input: impl Into<pavane_solve::Input>) -> Self {
        Self(Arc::new(input.into()))
    }

    pub fn packing(&self) -> PyResult<&Packing> {
        self.0.packing().ok_or_else(|| PyTypeError::new_err("an exact-cover problem has no board"))
    }

    fn problem(&self) -> PyResult<&TextProblem> {
        match &*self.0 {
            pavane_solve::Input::Problem(problem) => Ok(problem),
            pavane_solve::Input::Packing(_) => Err(PyTypeError::new_err("a puzzle has pieces, not options")),
        }
    }

    /// The reverse of [`plain_placements`].
    pub fn arrange(&self, placements: Vec<Placement>) -> PyResult<Arrangement> {
        let packing = self.packing()?;
        let dimensions = packing.puzzle().lattice().dimensions();
        let cell = |coordinates: Vec<i32>| match coordinates[..] {
            [x, y] if dimensions == 2 => Ok(Cell::flat(x, y)),
            [x, y, z] if dimensions == 3 => Ok(Cell::new(x, y, z)),
            _ => Err(Failure::input(format!("a cell has {dimensions} coordinates, not {coordinates:?}"))),
        };
        let placed = |(name, cells, colours): Placement| {
            Ok(packing.placed(&name, cells.into_iter().map(cell).collect::<Result<_>>()?, &colours)?)
        };
        Ok(placements.into_iter().map(placed).collect::<Result<_>>()?)
    }
}

#[pymethods]
impl Input {
    #[staticmethod]
    fn is_size(name: PathBuf) -> bool {
        pavane_solve::Input::is_size(&name)
    }

    #[staticmethod]
    fn is_picture(name: PathBuf) -> bool {
        pavane_solve::Input::is_picture(&name)
    }

    #[staticmethod]
    fn open(py: Python, name: PathBuf, rules: Rules) -> PyResult<(Self, Vec<u8>)> {
        run(py, move || rules.open(name).map(|(input, content)| (Self::new(input), content)))
    }

    #[staticmethod]
    fn read(py: Python, name: PathBuf, content: PyBackedBytes, rules: Rules) -> PyResult<Self> {
        run(py, move || rules.read(&name, &content[..]).map(Self::new))
    }

    #[staticmethod]
    fn of_dlx(py: Python, content: PyBackedBytes, rules: Rules) -> PyResult<Self> {
        let is_quick = content.len() <= QUICK_BYTES;
        run_unless(py, is_quick, move || rules.read("".as_ref(), &content[..]).map(Self::new))
    }

    /// The problem of Python's own options. It fills `names` in. `None` if they look like the rows of a matrix.
    #[staticmethod]
    fn of_options<'py>(
        options: &Bound<'py, PyAny>,
        declared: Declared<'py>,
        costs: Vec<String>,
        names: &Bound<'py, PyAny>,
        in_order: &Bound<'py, PyAny>,
        is_array: bool,
    ) -> PyResult<Option<Self>> {
        let py = names.py();
        let keys = names.getattr(intern!(py, "keys"))?;
        let mut numbering = Numbering::new(declared)?;
        numbering.add_options(&keys, options, in_order)?;
        if numbering.looks_like_matrix(is_array) {
            return Ok(None);
        }
        let matrix = numbering.matrix(&keys)?;
        names.setattr(intern!(py, "items"), numbering.items)?;
        Ok(Some(Self::new(problem::named_later(matrix, &costs, weakly(names)?)?)))
    }

    #[staticmethod]
    fn of_rows(
        bounds: Vec<problem::Bounds>,
        lengths: PyBackedBytes,
        columns: PyBackedBytes,
        costs: Vec<String>,
        names: &Bound<PyAny>,
    ) -> PyResult<Self> {
        let py = names.py();
        let names = weakly(names)?;
        run_unless(py, lengths.len() + columns.len() <= QUICK_BYTES, move || {
            problem::named_later(problem::of_rows(&bounds, &lengths, &columns)?, &costs, names).map(Self::new)
        })
    }

    #[staticmethod]
    fn of_parts(py: Python, parts: problem::Parts) -> PyResult<Self> {
        let (_, options, ..) = &parts;
        run_unless(py, options.len() <= QUICK_OPTIONS, move || problem::of_parts(parts).map(Self::new))
    }

    fn parts(&self) -> PyResult<problem::Parts> {
        Ok(problem::parts(self.problem()?))
    }

    /// The text, and a note if it cannot hold all of the problem.
    fn export(&self, py: Python, format: &str) -> PyResult<(String, Option<String>)> {
        let format = parse_keyword("`to`", format)?;
        let input = self.0.clone();
        run_unless(py, is_small(&input) && format == Export::Dlx, move || {
            let mut text = Vec::new();
            let note = input.export_to(format, &mut text)?;
            Ok((String::from_utf8(text).expect("an export is written from strings"), note))
        })
    }

    fn is_puzzle(&self) -> bool {
        self.0.packing().is_some()
    }

    fn notes(&self, py: Python) -> PyResult<Vec<String>> {
        let input = self.0.clone();
        run_unless(py, is_small(&input), move || Ok(input.notes()))
    }

    fn option_count(&self) -> usize {
        match &*self.0 {
            pavane_solve::Input::Problem(problem) => problem.matrix().option_count(),
            pavane_solve::Input::Packing(_) => 0,
        }
    }

    // Each of the `with_` methods adds to what is given, and lets that be repeated.
    fn with_options(&self, options: Vec<usize>) -> PyResult<Self> {
        let problem = self.problem()?;
        let taken = problem.taken();
        let added =
            options.into_iter().map(OptionId::new).filter(|option| taken.binary_search(option).is_err());
        let problem = problem.with_options(added.chain(taken.iter().copied())).map_err(Failure::from)?;
        Ok(Self::new(problem))
    }

    fn without_options(&self, options: Vec<usize>) -> PyResult<Self> {
        let problem = self.problem()?.without_options(options.into_iter().map(OptionId::new));
        Ok(Self::new(problem.map_err(Failure::from)?))
    }

    fn barred(&self) -> PyResult<Vec<usize>> {
        Ok(numbers(self.problem()?.barred()))
    }

    fn with_position(&self, py: Python, placements: Vec<Placement>) -> PyResult<Self> {
        let packing = self.packing()?.clone();
        let added = self.arrange(placements)?;
        run(py, move || {
            let position = packing.position().cloned().unwrap_or_default().merged(&added);
            Ok(Self::new(packing.with_position(position)?))
        })
    }

    fn with_text(&self, py: Python, text: Vec<u8>) -> PyResult<Self> {
        let input = self.0.clone();
        run(py, move || Ok(Self::new(input.starting_from(&read_text(&text[..])?)?)))
    }

    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    fn placements(&self, solution: Vec<usize>) -> PyResult<Vec<Placement>> {
        let packing = self.packing()?;
        let solution: Vec<_> = solution.into_iter().map(OptionId::new).collect();
        Ok(plain_placements(packing, &packing.arrangement(&solution).map_err(Failure::from)?))
    }

    fn cells(&self) -> PyResult<Vec<Vec<i32>>> {
        let puzzle = self.packing()?.puzzle();
        Ok(puzzle.board().cells().iter().map(|&cell| puzzle.lattice().coordinates(cell)).collect())
    }

    fn piece_names(&self) -> PyResult<Vec<&str>> {
        Ok(self.packing()?.puzzle().pieces().iter().map(|piece| piece.name()).collect())
    }

    fn position(&self) -> PyResult<Vec<Placement>> {
        let packing = self.packing()?;
        Ok(packing.position().map_or(Vec::new(), |position| plain_placements(packing, position)))
    }

    fn show(&self) -> PyResult<String> {
        Ok(pavane_draw::show_puzzle(self.packing()?.puzzle(), TextStyle::default()))
    }

    fn text(&self, placements: Vec<Placement>) -> PyResult<String> {
        Ok(TextBoard::new(self.packing()?.puzzle(), TextStyle::default()).draw(&self.arrange(placements)?))
    }

    fn svg(&self, py: Python, sheet: Vec<Vec<Placement>>) -> PyResult<String> {
        let sheet: Vec<_> = sheet.into_iter().map(|one| self.arrange(one)).collect::<PyResult<_>>()?;
        let packing = self.packing()?.clone();
        run(py, move || Ok(pavane_draw::svg(packing.puzzle(), &sheet)))
    }
}

fn weakly(value: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
    Ok(PyWeakrefReference::new(value)?.into_any().unbind())
}

/// An arrangement as plain values for Python.
pub fn plain_placements(packing: &Packing, arrangement: &Arrangement) -> Vec<Placement> {
    let puzzle = packing.puzzle();
    let placement = |placed: &PlacedPiece| {
        let colours = placed.colours.iter().copied().map(colour_name).collect();
        (
            puzzle.pieces()[placed.piece].name().to_owned(),
            placed.cells.iter().map(|&cell| puzzle.lattice().coordinates(cell)).collect(),
            colours,
        )
    };
    arrangement.pieces().iter().map(placement).collect()
}
