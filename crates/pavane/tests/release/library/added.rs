//! The public items that release 0.1.1 added.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{ControlFlow, RangeInclusive};
use std::str::FromStr;

use pavane_dlx::text::{self, ReadError, WriteError};
use pavane_dlx::{
    Aim, Builder, Cost, Costs, Count, Engine, Limits, OptionId, ParseCostError, Problem, Ranking, Search,
    Solution, Stopped, Unproven,
};
use pavane_drive::{Driver, Estimate, Partial, Progress, Question, Report};
use pavane_place::{Arrangement, Board, Boards, Lattice, Note, Overrides, Piece, Puzzle, Shape, Wrap};
use pavane_solve::{
    Apart, Building, Card, Cards, CountOf, Error, Export, Format, Goal, Input, Meshes, Move, Obstacle,
    Packing, PieceChoice, Reading, Recurrence, Series, Uniqueness,
};

use super::AutoTraits;

type Text = Problem<String, String>;
type Options = Vec<OptionId>;

fn costs(builder: &mut Builder<u8, char>, problem: &Problem<u8, char>, option: OptionId) {
    implements!(Aim: AutoTraits, Clone, Copy, Debug, PartialEq, Eq);
    implements!(Cost: AutoTraits, Clone, Copy, Debug, Default, Display, Eq, Ord, Hash, From<i64>, PartialEq<i64>);
    implements!(Cost: FromStr<Err = ParseCostError>);
    implements!(Costs: AutoTraits, Clone, Debug, Default);
    implements!(ParseCostError: AutoTraits, Clone, PartialEq, Eq, std::error::Error);
    implements!(Unproven<Options>: AutoTraits, Debug);
    let _ = [Aim::Cheapest, Aim::Dearest];
    let _: fn(Cost) -> (Option<i64>, f64) = |it| (it.to_i64(), it.to_f64());
    let _: fn(&mut Costs, OptionId, Cost) -> Result<(), pavane_dlx::Error> = Costs::set;
    let _: fn(&Costs, &[OptionId]) -> Cost = Costs::of;
    let _: fn(Unproven<u8>) -> (Stopped, Vec<(Cost, u8)>, Cost) = |it| (it.reason, it.found, it.bound);
    let _: fn(Ranking<u8>) -> Result<Vec<(Cost, u8)>, Unproven<u8>> = |it| it;
    let _: Result<&mut Builder<u8, char>, pavane_dlx::Error> = builder.cost(option, 1);
    let _: (&Costs, Option<(Cost, Solution<char>)>) = (problem.costs(), problem.cheapest());
}

fn search<'p>(search: &mut Search<'p, u8, char>) {
    let _ = [Engine::Tries, Engine::Learn];
    let _: &mut Search<'p, u8, char> = search.push().pop();
    let _: [Result<Count, Stopped>; 2] = [search.count_symmetries(), search.count_distinct()];
    let _: Option<Result<Solution<'p, char>, Stopped>> = search.distinct_solutions().next();
    let _: Ranking<Solution<'p, char>> = search.best(Aim::Cheapest, 1_usize);
    let _: Result<ControlFlow<u8>, Stopped> =
        search.visit_pruning(|_: &Solution<'p, char>| true, |_: &Solution<'p, char>| ControlFlow::Break(0));
}

fn matrices() {
    let _: Result<Problem<usize, usize>, pavane_dlx::Error<usize>> = Problem::from_rows([[true]]);
    let _: fn(pavane_dlx::Error) -> bool =
        |it| matches!(it, pavane_dlx::Error::BadCell { row: 0, column: 0, .. });
    let _: [Result<Text, ReadError>; 2] =
        [text::read_matrix(std::io::empty()), text::read_mtx(std::io::empty())];
    let _: [fn(&str) -> Result<Text, ReadError>; 2] = [text::read_spp, text::read_scp];
    let _ = WriteError::LargeBounds;
}

fn drive(driver: &mut Driver, question: &Question) {
    let _: Result<Ranking<Options>, pavane_drive::Error> = driver.best(question, Aim::Cheapest, 1_usize);
    let _: Result<Count, pavane_drive::Error> = driver.count_symmetries(question);
    let _: fn(Question) -> Question = |it| it.total_only().distinct().costs(Costs::default());
    let _: fn(&Estimate) -> bool = Estimate::is_out_of_reach;
    let _: fn(Partial) -> bool = |it| it.is_exact;
    let _: fn(Progress) -> ([Option<Cost>; 2], Option<u64>) = |it| ([it.best, it.bound], it.examined);
}

fn place(piece: &Piece) {
    type Result<T> = std::result::Result<T, pavane_place::Error>;
    implements!(Wrap: AutoTraits, Clone, Copy, Debug, PartialEq, Eq);
    implements!(Boards: AutoTraits, Clone, Debug, FromStr);
    const _: usize = pavane_place::limits::SHAPES;
    let _ = ([Lattice::Sphere, Lattice::Prism], [Wrap::X, Wrap::Y, Wrap::Xy]);
    let _ = [Note::TwoSymbols(['#', 'X']), Note::VariableCells(String::new())];
    let _: fn(Board, Wrap) -> Result<Board> = Board::with_wrap;
    let _: fn(&Board) -> Option<Wrap> = Board::wrap;
    let _: fn(&Boards) -> String = Boards::smallest;
    let _: fn(&Boards, u32) -> Result<Option<String>> = Boards::board;
    let _: fn(Overrides) -> Option<Wrap> = |it| it.wrap;
    let _: fn(Piece, Shape) -> Piece = |it, shape| it.or_shape(shape).with_cost(1);
    let _: (Option<&str>, usize, Option<&Shape>) =
        (piece.cost(), piece.shapes().len(), piece.shapes().next());
    let _: fn(&Puzzle, &str) -> Result<Puzzle> = Puzzle::on_board;
}

fn input(input: &Input, reading: &mut Reading, error: Error) {
    implements!(Goal: AutoTraits, Clone, Copy, Debug, PartialEq, Eq);
    let _ = [Goal::Cheapest, Goal::Dearest, Goal::MostCells, Goal::MostPieces, Goal::FewestPieces];
    let _ = [Export::Cnf, Export::Lp, Export::Knuth, Export::Xmpuzzle];
    let _ = [Format::Spp, Format::Scp, Format::Matrix, Format::Mtx];
    let _: [fn(String) -> Obstacle; 2] = [Obstacle::Argument, Obstacle::Hole];
    let _: fn(&Input, Goal, usize, Driver) -> Result<Ranking<Options>, Error> = Input::best;
    let _: fn(&Input, &Limits) -> Result<Question, Error> = Input::question_within;
    let _: Result<(), Error> = input.export_to(Export::Dlx, std::io::sink());
    let _: [Result<(), Error>; 2] = [reading.set_board("6x10"), reading.add_pieces("soma")];
    use Error::{Apart, Cost, Encoding, OtherFormat, Undecided};
    let _ = matches!(error, OtherFormat { .. } | Encoding(_) | Cost(_, _) | Apart(_) | Undecided { .. });
}

fn series() {
    implements!(CountOf: AutoTraits, Clone, Copy, Debug, PartialEq, Eq);
    implements!(Series: Send);
    implements!(Recurrence: AutoTraits, Clone, Debug);
    const _: u32 = Series::LAST;
    let _ = [CountOf::Total, CountOf::Distinct, CountOf::UpToRotation];
    let _: fn(&Puzzle, Boards, RangeInclusive<u32>, CountOf) -> Result<Series, Error> = Series::new;
    let _: fn(Series) -> Series = Series::keeping_terms;
    let _: fn(&Series) -> RangeInclusive<u32> = Series::remaining;
    let _: fn(&mut Series, &mut Driver) -> Result<Option<(u32, Count)>, Error> = Series::next_term;
    let _: fn(&mut Series, &mut Driver) -> Result<Option<Recurrence>, Error> = Series::recurrence;
    let _: fn(Recurrence) -> (u32, bool, String) =
        |it| (it.from, it.is_proved, it.coefficients[0].to_string());
    let _: fn(&Recurrence) -> String = Recurrence::generating_function;
}

fn coming_apart(apart: &Apart, driver: &mut Driver) {
    implements!(Apart: Send, Sync);
    implements!(Building: AutoTraits, Clone, Debug, PartialEq, Eq);
    implements!(Move: AutoTraits, Clone, Debug, PartialEq, Eq);
    const _: u32 = Apart::DEFAULT_POSITIONS;
    let _: fn(&Packing) -> Result<Apart, Error> = Packing::apart;
    let _: fn(Apart, u32) -> Apart = |it, positions| it.most_positions(positions).with_symmetric();
    let _: fn(&Apart, &mut Driver) -> Result<(Report, Count), Error> = Apart::count;
    let _: fn(&Apart, &mut Driver) -> Result<Uniqueness, Error> = Apart::uniqueness;
    let _: fn(&Apart, &[OptionId], &Limits) -> Result<Option<Building>, Error> = Apart::building;
    let _: Result<(), Error> = apart.each(driver, |_: Options, _: Building| ControlFlow::Break(()));
    let _: fn(Building) -> (Vec<usize>, Vec<Move>) = |it| (it.level, it.moves);
    let _: fn(&Building, usize, usize) -> [i32; 3] = Building::offset;
    let _: fn(Move) -> ([Vec<usize>; 2], [i32; 3], u32, bool) =
        |it| ([it.parts, it.held], it.step, it.steps, it.joins);
    let _: fn(&Move) -> [i32; 3] = Move::by;
    let _: fn(&Puzzle, &Arrangement, &Building) -> Vec<String> = pavane_draw::moves_in_words;
    let _: fn(&Puzzle, &[(Arrangement, Building)]) -> String = pavane_draw::svg_of_moves;
}

fn designing(meshes: &Meshes) {
    implements!(Card: AutoTraits, Clone, Debug);
    implements!(Cards: Iterator<Item = Result<Card, Error>>);
    implements!(PieceChoice: AutoTraits, Clone, Debug);
    const _: [f64; 2] = [Meshes::CELL_SIZE, Meshes::CLEARANCE];
    let _: fn(&Packing, Option<u8>, u64, &Driver) -> Result<Cards, Error> = Packing::cards;
    let _: fn(&Apart, Option<u8>, u64, &mut Driver) -> Result<Cards, Error> = Apart::cards;
    let _: fn(&Cards) -> bool = Cards::is_solvable;
    let _: fn(Card) -> ([Arrangement; 2], u8, usize) =
        |it| ([it.given, it.solution], it.grade, it.wrong_moves);
    let _: fn(&Puzzle, &[(u8, &Arrangement, &Arrangement)]) -> [Vec<String>; 2] = pavane_draw::card_sheets;
    let _: fn(&Packing, &mut Driver) -> Result<Vec<PieceChoice>, Error> = Packing::count_by_pieces;
    let _: fn(&Apart, &mut Driver) -> Result<Vec<PieceChoice>, Error> = Apart::count_by_pieces;
    let _: fn(PieceChoice) -> (Vec<usize>, Count, [Option<Count>; 2]) =
        |it| (it.pieces, it.total, [it.distinct, it.comes_apart]);
    let _: fn(&Packing, f64, f64) -> Result<Meshes, Error> = Packing::meshes;
    let _: Option<(&Piece, String, Vec<u8>)> = meshes.files().next();
    let _: (Vec<u8>, Vec<String>) = (meshes.plate(), meshes.notes());
}
