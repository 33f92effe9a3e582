//! A designer's questions: what comes apart, which pieces, which cards, and the meshes.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use pavane_solve::{Apart, Building, Move, Packing, Uniqueness};
use pyo3::prelude::*;

use crate::background::run;
use crate::error::Result;
use crate::input::{Input, Placement, plain_placements};
use crate::results::Count;
use crate::search::Search;

/// The parts that slide, those that are held, a step, how many of them, and whether it joins.
type PlainMove = (Vec<usize>, Vec<usize>, [i32; 3], u32, bool);
/// A solution, its level, its moves, and those in words.
type PlainBuilding = (Vec<Placement>, Vec<usize>, Vec<PlainMove>, Vec<String>);
/// The pieces' names, then the total, the distinct solutions, and those that come apart.
type PlainChoice = (Vec<String>, BigUint, Option<BigUint>, Option<BigUint>);
/// The pieces that are given, the solution, the grade and the wrong moves.
type PlainCard = (Vec<Placement>, Vec<Placement>, u8, usize);

fn apart(packing: &Packing, most_positions: Option<u32>) -> Result<Apart> {
    Ok(packing.apart()?.most_positions(most_positions.unwrap_or(Apart::DEFAULT_POSITIONS)))
}

#[pyclass(frozen, module = "pavane._native")]
pub struct Design {
    input: Py<Input>,
    packing: Packing,
    most_positions: Option<u32>,
}

#[pymethods]
impl Design {
    #[new]
    fn new(input: Py<Input>, most_positions: Option<u32>) -> PyResult<Self> {
        Ok(Self { packing: input.get().packing()?.clone(), input, most_positions })
    }

    fn count_apart(&self, py: Python, search: &Search) -> PyResult<(Count, BigUint)> {
        let apart = apart(&self.packing, self.most_positions)?;
        let input = self.input.get().0.clone();
        search.drive(py, move |driver| {
            let (report, comes_apart) = apart.count(driver)?;
            Ok((Count::explained(report, &input), comes_apart.into()))
        })
    }

    fn is_unique_apart(&self, py: Python, search: &Search) -> PyResult<bool> {
        let apart = apart(&self.packing, self.most_positions)?;
        search.drive(py, move |driver| Ok(matches!(apart.uniqueness(driver)?, Uniqueness::Unique(_))))
    }

    /// `limit` is at least 1.
    fn buildings(&self, py: Python, search: &Search, limit: usize) -> PyResult<Vec<PlainBuilding>> {
        let packing = self.packing.clone();
        let apart = apart(&self.packing, self.most_positions)?;
        search.drive(py, move |driver| {
            let mut found = Vec::new();
            apart.each(driver, |solution, building| {
                found.push((solution, building));
                if found.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            let plain = |(solution, building): (Vec<_>, Building)| {
                let arrangement = packing.arrangement(&solution)?;
                let words = pavane_draw::moves_in_words(packing.puzzle(), &arrangement, &building);
                let moves =
                    building.moves.into_iter().map(|it| (it.parts, it.held, it.step, it.steps, it.joins));
                Ok((plain_placements(&packing, &arrangement), building.level, moves.collect(), words))
            };
            found.into_iter().map(plain).collect()
        })
    }

    fn svg_of_moves(&self, py: Python, solution: Vec<Placement>, moves: Vec<PlainMove>) -> PyResult<String> {
        let packing = self.packing.clone();
        let arrangement = self.input.get().arrange(solution)?;
        let mut building = Building::default();
        for plain in moves {
            let mut next = Move::default();
            (next.parts, next.held, next.step, next.steps, next.joins) = plain;
            building.moves.push(next);
        }
        run(py, move || Ok(pavane_draw::svg_of_moves(packing.puzzle(), &[(arrangement, building)])))
    }

    fn count_by_pieces(
        &self,
        py: Python,
        search: &Search,
        with_apart: bool,
        is_total_only: bool,
    ) -> PyResult<Vec<PlainChoice>> {
        let packing = self.packing.clone();
        let most_positions = self.most_positions;
        search.drive(py, move |driver| {
            let packing = packing.with_pieces_to_spare()?.unwrap_or(packing);
            let choices = match with_apart {
                true => apart(&packing, most_positions)?.count_by_pieces(driver)?,
                false if is_total_only => packing.total_by_pieces(driver)?,
                false => packing.count_by_pieces(driver)?,
            };
            let name = |&piece: &usize| packing.puzzle().pieces()[piece].name().to_owned();
            let plain = choices.into_iter().map(|it| {
                let [distinct, comes_apart] =
                    [it.distinct, it.comes_apart].map(|count| count.map(BigUint::from));
                (it.pieces.iter().map(name).collect(), it.total.into(), distinct, comes_apart)
            });
            Ok(plain.collect())
        })
    }

    fn cards(
        &self,
        py: Python,
        search: &Search,
        limit: usize,
        grade: Option<u8>,
        seed: u64,
        with_apart: bool,
    ) -> PyResult<Vec<PlainCard>> {
        let packing = self.packing.clone();
        let most_positions = self.most_positions;
        search.drive(py, move |driver| {
            let deck = match with_apart {
                true => apart(&packing, most_positions)?.cards(grade, seed, driver)?,
                false => packing.cards(grade, seed, driver)?,
            };
            let cards = deck.take(limit).map(|card| {
                let card = card?;
                Ok((
                    plain_placements(&packing, &card.given),
                    plain_placements(&packing, &card.solution),
                    card.grade,
                    card.wrong_moves,
                ))
            });
            cards.collect()
        })
    }

    fn card_sheets(&self, py: Python, cards: Vec<PlainCard>) -> PyResult<[Vec<String>; 2]> {
        let packing = self.packing.clone();
        let input = self.input.get();
        let arranged =
            |(given, solution, grade, _)| Ok((grade, input.arrange(given)?, input.arrange(solution)?));
        let cards: Vec<_> = cards.into_iter().map(arranged).collect::<PyResult<_>>()?;
        run(py, move || {
            let cards =
                Vec::from_iter(cards.iter().map(|(grade, given, solution)| (*grade, given, solution)));
            Ok(pavane_draw::card_sheets(packing.puzzle(), &cards))
        })
    }

    /// Each piece's name and STL file, and the notes.
    #[expect(clippy::type_complexity, reason = "it is a plain value for Python")]
    fn meshes(
        &self,
        py: Python,
        cell_size: f64,
        clearance: f64,
    ) -> PyResult<(Vec<(String, Vec<u8>)>, Vec<String>)> {
        let packing = self.packing.clone();
        run(py, move || {
            let meshes = packing.meshes(cell_size, clearance)?;
            Ok((
                meshes.files().map(|(piece, _, stl)| (piece.name().to_owned(), stl)).collect(),
                [meshes.notes(), meshes.copies_to_print()].concat(),
            ))
        })
    }
}
