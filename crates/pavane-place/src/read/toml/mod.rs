//! The puzzle file.

mod colours;
mod keys;
mod labels;
mod pieces;
mod value;

use super::coordinates::Coordinates;
use super::draft::{Draft, DraftPiece, Freedoms};
use super::host::{Host, common_lattice};
use super::outline::{Outline, Region};
use super::{Part, Picture};
use crate::error::{Result, error};
use crate::sets::Selection;
use crate::{Board, Lattice, Overrides, Puzzle};
use keys::Table;
use pieces::{add_own_pieces, piece_tables};
use value::Value;

impl Puzzle {
    /// Reads the text of a puzzle file.
    pub fn from_toml(text: &str, overrides: &Overrides) -> Result<Self> {
        File::read(text, overrides, |file| file.into_puzzle(overrides))
    }
}

/// The lattice of a file of pieces, unless any would do.
pub(super) fn lattice_of(part: &Part) -> Result<Option<Lattice>> {
    let lattice = |file: File| {
        let has_board = file.board.is_some() || file.drawing.is_some();
        let implied = common_lattice(file.selection.implied_lattice(), file.implied_lattice());
        Ok(file.stated_lattice()?.or(implied).or(has_board.then_some(Lattice::Square)))
    };
    File::read(&part.text, &Overrides::default(), lattice).map_err(|error| part.blame(error))
}

/// The pieces of a file, with its rules for them. It needs no board.
pub(super) fn pieces_of(part: &Part, host: Host) -> Result<Vec<DraftPiece>> {
    let pieces = |mut file: File| {
        let mut pieces = file.set_pieces(host.lattice)?;
        let inherited = file.top.freedoms()?;
        pieces.extend(file.drawn(host)?.into_iter().flat_map(|(drawn, _)| drawn));
        add_own_pieces(&mut pieces, &file.own_pieces, host)?;
        pieces.iter_mut().for_each(|piece| piece.inherited = inherited);
        if pieces.is_empty() { Err(no_pieces()) } else { Ok(pieces) }
    };
    File::read(&part.text, &Overrides::default(), pieces).map_err(|error| part.blame(error))
}

/// What can be read of a file before its lattice is known.
struct File<'a> {
    top: Table<'a>,
    own_pieces: Vec<(Value<'a>, Table<'a>)>,
    /// The key that the selection comes from, unless that is overridden.
    sets: Option<Value<'a>>,
    selection: Selection,
    board: Option<(Value<'a>, Outline)>,
    drawing: Option<(Value<'a>, Picture)>,
}

impl File<'_> {
    fn read<T>(text: &str, overrides: &Overrides, finish: impl FnOnce(File) -> Result<T>) -> Result<T> {
        let source = super::text::tidy(text)?;
        let document = value::parse(&source)?;
        let entries = value::entries(&source, &document);
        let is_title = |entry: &&Value| entry.key.eq_ignore_ascii_case("title");
        entries.iter().filter(|entry| !is_title(entry)).try_for_each(|entry| entry.refuse_lossy())?;
        let top = Table::top(entries)?;
        // A key that slipped under a piece is missing above, and should be reported as the former.
        let own_pieces = piece_tables(&top)?;
        let sets =
            top.get("pieces").filter(|_| overrides.pieces.is_empty() && overrides.piece_files.is_empty());
        let selection = sets.map_or_else(|| overrides.selection(), selection)?;
        let board = top.get("board").map(|value| Ok((value, outline(value, Outline::board)?))).transpose()?;
        let drawing = top.get("drawing").map(|value| Ok((value, drawing(value)?))).transpose()?;
        finish(File { top, own_pieces, sets, selection, board, drawing })
    }

    fn stated_lattice(&self) -> Result<Option<Lattice>> {
        self.top.parsed("lattice")
    }

    fn implied_lattice(&self) -> Option<Lattice> {
        let has_layers = self.drawing.as_ref().is_some_and(|(_, picture)| picture.layers() > 1);
        self.board
            .as_ref()
            .and_then(|(_, board)| board.implied_lattice())
            .or(has_layers.then_some(Lattice::Cube))
    }

    fn set_pieces(&mut self, lattice: Lattice) -> Result<Vec<DraftPiece>> {
        let blame = |error| if let Some(sets) = self.sets { sets.blame(error) } else { error };
        DraftPiece::from_sets(std::mem::take(&mut self.selection), lattice).map_err(blame)
    }

    /// The pieces of the drawing, and the cells that they cover.
    fn drawn(&self, host: Host) -> Result<Option<(Vec<DraftPiece>, Region)>> {
        let Some((value, picture)) = &self.drawing else { return Ok(None) };
        let read = || {
            let (pieces, covered) = picture.drawing(host.lattice_of_drawing(picture)?)?;
            Ok((pieces, covered.on(host.lattice)?))
        };
        let (pieces, covered) =
            read().map_err(|error: crate::Error| value.blame(error.about("the drawing")))?;
        Ok(Some((
            pieces.into_iter().map(|piece| DraftPiece::new(piece, Freedoms::default())).collect(),
            covered,
        )))
    }

    /// Colours, labels and groups belong to the file's own board.
    fn labelled(&self, region: Option<Region>) -> Result<Board> {
        let mut board = region.ok_or_else(|| no_board(&self.top))?.into_board();
        if let Some(value) = self.top.get("colours") {
            board.colours = colours::colours(value, board.shape(), "the board")?;
        }
        if let Some(value) = self.top.get("labels") {
            board = labels::add_labels(board, value)?;
        }
        if let Some(value) = self.top.get("groups") {
            board = labels::add_groups(board, value)?;
        }
        Ok(board)
    }

    /// The lattice that the file states holds, unless a board from elsewhere needs one that takes its pieces.
    fn host(&self, overrides: &Overrides) -> Result<Host> {
        let stated = self.stated_lattice()?;
        let of_pieces = stated.or(overrides.lattice_of_files()?).or(self.selection.implied_lattice());
        let own_board = self.implied_lattice().filter(|_| stated.is_none());
        let lattice = common_lattice(of_pieces, common_lattice(own_board, overrides.board_lattice()?));
        Ok(Host::new(overrides.lattice.or(lattice).unwrap_or(Lattice::Square), stated))
    }

    fn into_puzzle(mut self, overrides: &Overrides) -> Result<Puzzle> {
        let host = self.host(overrides)?;
        let lattice = host.lattice;
        let mut pieces = self.set_pieces(lattice)?;
        let (drawn, mut region) = self.drawn(host)?.unzip();
        if let Some((value, outline)) = self.board.as_ref().filter(|_| overrides.board.is_none()) {
            let blame = |error: crate::Error| value.blame(error.about("the board"));
            region = Some(outline.region(lattice).map_err(blame)?);
            if self.top.get("colours").is_none() {
                outline.refuse_two_symbols().map_err(blame)?;
            }
        }
        let keeps_pieces = overrides.piece_files.is_empty();
        if keeps_pieces {
            pieces.extend(drawn.into_iter().flatten());
            add_own_pieces(&mut pieces, &self.own_pieces, host)?;
        }
        let board = overrides.board_on(lattice)?.map_or_else(|| self.labelled(region), Ok)?;
        if keeps_pieces && pieces.is_empty() {
            return Err(no_pieces());
        }
        let gaps = self.top.boolean("gaps")?.unwrap_or(false);
        let wrap = self.top.parsed("wrap")?;
        let dots = self.board.as_ref().map_or(0, |(_, outline)| outline.dots());
        let freedoms = self.top.freedoms()?;
        let rules = self.top.rules()?.into_iter().map(|(rule, _)| rule).collect();
        let puzzle = Draft { board, pieces, freedoms, rules, gaps, wrap, dots }.finish(overrides)?;
        Ok(match self.top.get("title") {
            Some(title) => puzzle.with_title(title.string()?),
            None => puzzle,
        })
    }
}

fn no_pieces() -> crate::Error {
    error!(Empty, "there are no pieces: add pieces = \"pentominoes\", or a [piece.NAME] table")
}

fn no_board(top: &Table) -> crate::Error {
    let groups = top.get("groups").and_then(Value::as_entries).unwrap_or_default();
    let slipped = groups.into_iter().find_map(|group| keys::slipped(group, "groups"));
    slipped.unwrap_or_else(|| {
        error!(Key, "there is no `board`: add a size such as board = \"6x10\", or a picture")
    })
}

fn selection(sets: Value) -> Result<Selection> {
    let mut selection = Selection::default();
    for set in sets.one_or_many() {
        let expected =
            "the names of built-in sets (a piece of your own goes under [piece.NAME], with no `s`)";
        selection
            .add(set.as_str().ok_or_else(|| set.should_be(expected))?)
            .map_err(|error| set.blame(error))?;
    }
    Ok(selection)
}

fn drawing(value: Value) -> Result<Picture> {
    Picture::characters(value.picture_text()?).map_err(|error| value.blame(error))
}

fn outline(value: Value, parse: fn(&str) -> Result<Outline>) -> Result<Outline> {
    let expected = "a size, a picture, or a list of coordinates like [[0, 0], [1, 0]]";
    let Some(cells) = value.as_items() else {
        value.as_str().ok_or_else(|| value.should_be(expected))?;
        return parse(value.picture_text()?).map_err(|error| value.blame(error));
    };
    let mut coordinates = Coordinates::default();
    for cell in cells {
        let numbers = cell.as_items().ok_or_else(|| cell.should_be(expected))?;
        let whole =
            |number: Value| number.as_integer().ok_or_else(|| number.should_be("made of whole numbers"));
        let numbers = numbers.into_iter().map(whole).collect::<Result<Vec<_>>>()?;
        coordinates.push(&numbers).map_err(|error| cell.blame(error))?;
    }
    Ok(Outline::Coordinates(coordinates))
}
