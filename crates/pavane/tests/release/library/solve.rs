//! The public items of `pavane-solve`.

use std::fmt::{Debug, Display};
use std::io::Write;
use std::ops::Deref;
use std::path::Path;

use pavane_solve::{
    Answer, Cells, Error, Format, Input, Obstacle, Packing, Reading, Refusal, RefusalKind, TextProblem,
    Uniqueness,
};

use super::AutoTraits;

fn answer() {
    implements!(Answer<String>: AutoTraits, Clone, Debug, PartialEq, Eq);
    let _: fn(String) -> Answer<String> = Answer::Solved;
    let _: fn(Option<Obstacle>) -> Answer<String> = Answer::Unsolvable;
    let _ = |(Answer::Solved(..) | Answer::Unsolvable(..)): Answer<String>| ();
    fn solved<T>(it: Answer<T>) -> Option<T> {
        Answer::solved(it)
    }
}

fn cells() {
    implements!(Cells: AutoTraits, Clone, Debug, PartialEq, Eq, Deref<Target = [pavane_place::Cell]>);
    implements!(Cells: Display);
}

fn error() {
    implements!(Error: Send, Sync, Unpin, Debug, std::error::Error, Display, From<std::io::Error>);
    implements!(Error: From<pavane_place::Error>, From<pavane_dlx::text::ReadError>);
    implements!(Error: From<pavane_dlx::text::WriteError>, From<pavane_draw::ReadError>, From<Refusal>);
    implements!(Error: From<pavane_drive::Error>, From<pavane_dlx::Error>, From<pavane_dlx::Stopped>);
    let _: fn(std::io::Error) -> Error = Error::Io;
    let _: fn(u64) -> Error = Error::FileTooLarge;
    let _: Error = Error::Empty;
    let _: fn(&'static str) -> Error = Error::Inapplicable;
    let _: fn(pavane_place::Error) -> Error = Error::Puzzle;
    let _: fn(pavane_dlx::text::ReadError) -> Error = Error::Text;
    let _: fn(pavane_dlx::text::WriteError) -> Error = Error::Export;
    let _: fn(pavane_draw::ReadError) -> Error = Error::Drawing;
    let _: fn(String) -> Error = Error::Unreadable;
    let _: fn(usize) -> Error = Error::SeveralPositions;
    let _: fn(Refusal) -> Error = Error::Refused;
    let _: fn(String) -> Error = Error::Clash;
    let _: fn(pavane_drive::Error) -> Error = Error::Search;
    let _: fn(&Error) -> bool = Error::is_refusal;
    let _: fn(&Error) -> Option<pavane_dlx::Stopped> = Error::stopped;
}

fn format() {
    implements!(Format: AutoTraits, Clone, Copy, Debug, PartialEq, Eq);
    let _: Format = Format::Size;
    let _: Format = Format::Toml;
    let _: Format = Format::Picture;
    let _: Format = Format::Xmpuzzle;
    let _: Format = Format::Dlx;
}

fn input() {
    implements!(Input: AutoTraits, Clone, Debug, From<pavane_place::Puzzle>);
    implements!(Input: From<pavane_dlx::Problem<String, String>>, From<Packing>);
    let _: fn(Box<Packing>) -> Input = Input::Packing;
    let _: fn(TextProblem) -> Input = Input::Problem;
    let _ = |(Input::Packing(..) | Input::Problem(..)): Input| ();
    fn export(it: &Input, out: impl Write) -> Result<(), Error> {
        Input::export(it, out)
    }
    let _: fn(&Input) -> Option<&Packing> = Input::packing;
    let _: fn(&Input) -> Result<pavane_drive::Question, Error> = Input::question;
    let _: fn(&Input) -> Result<pavane_drive::Question, Error> = Input::plain_question;
    let _: fn(&Input) -> Vec<String> = Input::notes;
    let _: fn(&Input) -> Result<Vec<pavane_dlx::OptionId>, Error> = Input::taken;
    let _: fn(&Input, pavane_dlx::OptionId) -> Result<String, Error> = Input::describe;
    let _: fn(&Input) -> bool = Input::is_solved;
    fn open(name: impl AsRef<Path>, reading: &Reading) -> Result<Input, Error> {
        Input::open(name, reading)
    }
    let _: fn(&Path) -> bool = Input::is_size;
    let _: fn(&[u8], &Reading) -> Result<Input, Error> = Input::from_bytes;
    let _: fn(&Input, &str) -> Result<Input, Error> = Input::starting_from;
    fn positions<'a>(it: &'a Input, text: &'a str) -> impl Iterator<Item = (usize, Result<Input, Error>)> {
        Input::positions(it, text)
    }
    let _: fn(&Input, &pavane_dlx::Limits) -> Result<Answer<Vec<pavane_dlx::OptionId>>, Error> = Input::solve;
    let _: fn(
        &Input,
        pavane_drive::Driver<'_>,
        &pavane_dlx::Limits,
    ) -> Result<Answer<Vec<pavane_dlx::OptionId>>, Error> = Input::solve_with;
    let _: fn(
        &Input,
        pavane_drive::Driver<'_>,
        &pavane_dlx::Limits,
    ) -> Result<Answer<Option<pavane_dlx::OptionId>>, Error> = Input::hint_with;
    let _: fn(&Input) -> Option<String> = Input::advice;
}

fn obstacle() {
    implements!(Obstacle: AutoTraits, Clone, Debug, PartialEq, Eq, Display);
    let _: fn(Obstacle) -> Option<u64> =
        |it| if let Obstacle::Area { pieces, .. } = it { Some(pieces) } else { None };
    let _: fn(Obstacle) -> Option<u64> =
        |it| if let Obstacle::Area { board, .. } = it { Some(board) } else { None };
    let _: fn(Obstacle) -> Option<Vec<u64>> =
        |it| if let Obstacle::Sum { sizes, .. } = it { Some(sizes) } else { None };
    let _: fn(Obstacle) -> Option<u64> =
        |it| if let Obstacle::Sum { least, .. } = it { Some(least) } else { None };
    let _: fn(Obstacle) -> Option<u64> =
        |it| if let Obstacle::Sum { most, .. } = it { Some(most) } else { None };
    let _: fn(String) -> Obstacle = Obstacle::GroupCovered;
    let _: fn(Cells) -> Obstacle = Obstacle::Region;
    let _: fn(Obstacle) -> Option<u64> =
        |it| if let Obstacle::Colouring { dark, .. } = it { Some(dark) } else { None };
    let _: fn(Obstacle) -> Option<u64> =
        |it| if let Obstacle::Colouring { light, .. } = it { Some(light) } else { None };
    let _: fn(Obstacle) -> Option<i64> =
        |it| if let Obstacle::Colouring { nearest, .. } = it { Some(nearest) } else { None };
    let _: fn(String) -> Obstacle = Obstacle::FitsNowhere;
    let _: fn(Cells) -> Obstacle = Obstacle::Unreachable;
    let _: fn(Obstacle) -> Option<Option<String>> =
        |it| if let Obstacle::Bottleneck { piece, .. } = it { Some(piece) } else { None };
    let _: fn(Obstacle) -> Option<Cells> =
        |it| if let Obstacle::Bottleneck { cells, .. } = it { Some(cells) } else { None };
    let _: fn(Obstacle) -> Option<u64> =
        |it| if let Obstacle::Bottleneck { needed, .. } = it { Some(needed) } else { None };
}

fn packing() {
    implements!(Packing: AutoTraits, Clone, Debug);
    let _: fn(pavane_place::Puzzle) -> Packing = Packing::new;
    let _: fn(&Packing) -> &pavane_place::Puzzle = Packing::puzzle;
    let _: fn(&Packing, pavane_place::Arrangement) -> Result<Packing, Error> = Packing::with_position;
    fn arrange(
        it: &Packing,
        pieces: impl IntoIterator<Item = (impl AsRef<str>, Vec<pavane_place::Cell>)>,
    ) -> Result<pavane_place::Arrangement, Refusal> {
        Packing::arrange(it, pieces)
    }
    let _: fn(&Packing) -> Option<&pavane_place::Arrangement> = Packing::position;
    let _: fn(&Packing) -> bool = Packing::is_solved;
    let _: fn(&Packing) -> Option<Obstacle> = Packing::obstacle;
    let _: fn(&Packing) -> Result<pavane_drive::Question, Error> = Packing::question;
    let _: fn(&Packing) -> Result<pavane_drive::Question, Error> = Packing::plain_question;
    fn question_leaving_open(
        it: &Packing,
        labels: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<pavane_drive::Question, Error> {
        Packing::question_leaving_open(it, labels)
    }
    let _: fn(&Packing, &[pavane_dlx::OptionId]) -> Result<pavane_place::Arrangement, Error> =
        Packing::arrangement;
    let _: fn(&Packing, &pavane_dlx::Limits) -> Result<Answer<pavane_place::Arrangement>, Error> =
        Packing::solve;
    let _: fn(&Packing, &pavane_dlx::Limits) -> Result<Answer<Option<pavane_place::PlacedPiece>>, Error> =
        Packing::hint;
    let _: fn(&Packing) -> bool = Packing::is_solvable_with_flips;
}

fn reading() {
    implements!(Reading: AutoTraits, Clone, Debug, Default);
    let _: fn(Reading) -> Option<Format> = |it| it.format;
    let _: fn(Reading) -> pavane_place::Overrides = |it| it.overrides;
    let _: fn(Reading) -> Option<usize> = |it| it.problem;
}

fn refusal() {
    implements!(Refusal: AutoTraits, Clone, Debug, PartialEq, Eq, std::error::Error, Display);
    let _: fn(Refusal) -> String = |it| it.piece;
    let _: fn(Refusal) -> Cells = |it| it.cells;
    let _: fn(Refusal) -> RefusalKind = |it| it.kind;
}

fn refusal_kind() {
    implements!(RefusalKind: AutoTraits, Clone, Debug, PartialEq, Eq);
    let _: RefusalKind = RefusalKind::UnknownPiece;
    let _: RefusalKind = RefusalKind::UnknownShape;
    let _: RefusalKind = RefusalKind::OffBoard;
    let _: fn(String) -> RefusalKind = RefusalKind::Occupied;
    let _: RefusalKind = RefusalKind::WrongShape;
    let _: RefusalKind = RefusalKind::Flipped;
    let _: RefusalKind = RefusalKind::Turned;
    let _: RefusalKind = RefusalKind::WrongColour;
    let _: fn(u32) -> RefusalKind = RefusalKind::TooManyCopies;
}

fn text_problem() {
    implements!(TextProblem: AutoTraits, Clone, Debug, Deref<Target = pavane_dlx::Problem<String, String>>);
    implements!(pavane_drive::Question: From<&'static TextProblem>);
    fn with_options(
        it: &TextProblem,
        options: impl IntoIterator<Item = pavane_dlx::OptionId>,
    ) -> Result<TextProblem, Error> {
        TextProblem::with_options(it, options)
    }
    let _: fn(&TextProblem) -> &[pavane_dlx::OptionId] = TextProblem::taken;
    let _: fn(&TextProblem) -> bool = TextProblem::is_solved;
}

fn uniqueness() {
    implements!(Uniqueness: AutoTraits, Clone, Debug, PartialEq, Eq);
    let _: Uniqueness = Uniqueness::None;
    let _: fn(Vec<pavane_dlx::OptionId>) -> Uniqueness = Uniqueness::Unique;
    let _: fn(Vec<pavane_dlx::OptionId>, Vec<pavane_dlx::OptionId>) -> Uniqueness = Uniqueness::Several;
    let _ = |(Uniqueness::None | Uniqueness::Unique(..) | Uniqueness::Several(..)): Uniqueness| ();
    fn of(
        question: impl Into<pavane_drive::Question>,
        driver: &pavane_drive::Driver<'_>,
    ) -> Result<Uniqueness, Error> {
        Uniqueness::of(question, driver)
    }
}
