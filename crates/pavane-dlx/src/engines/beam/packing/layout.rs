//! A packing's options, sorted by their first cells and then by their pieces.

use std::ops::Range;

use num_integer::Integer;

use super::board::{self, Board};
use super::scarce::{Place, scarce_pieces};
use crate::model::{ItemId, Kind, Matrix, OptionId};
use crate::run::{Control, Stopped};
use crate::util::Lists;

/// With fewer different pieces, a search finds a solution sooner.
pub(super) const LEAST_PIECES: usize = 20;
/// The options that begin at one cell may cover so many cells between them.
pub(super) const WINDOW: usize = 256;

pub(super) struct Piece {
    pub size: usize,
    /// It has a bit in a state for each of its copies.
    pub copies: Range<usize>,
}

/// The options that begin at one cell. Those are its *moves*.
pub(super) struct Moves {
    /// The cells that any of them covers.
    pub window: Vec<u32>,
    /// By piece, where its moves begin among the options, and then where the last ends.
    starts: Vec<u32>,
    pub options: Vec<OptionId>,
    /// By piece, the cells of each move in turn, as places in the window.
    places: Lists<u8>,
}

impl Moves {
    /// A piece's moves, each with its number and its cells' places.
    #[inline]
    pub fn of(&self, piece: usize, size: usize) -> impl Iterator<Item = (usize, &[u8])> {
        (self.starts[piece] as usize..).zip(self.places[piece].chunks_exact(size))
    }

    pub fn piece_of(&self, number: usize) -> usize {
        self.starts.partition_point(|&start| start as usize <= number) - 1
    }

    pub fn cells(&self, number: usize, piece: usize, size: usize) -> impl Iterator<Item = usize> + Clone {
        let places = &self.places[piece][(number - self.starts[piece] as usize) * size..][..size];
        places.iter().map(|&place| self.window[usize::from(place)] as usize)
    }
}

/// A state has a bit for each cell that is covered, and then one for each copy of a piece that is used.
pub(super) struct PackingLayout {
    pub board: Board,
    pub pieces: Vec<Piece>,
    /// By cell.
    pub moves: Vec<Moves>,
    /// The number of pieces in a solution.
    pub depth: usize,
    /// Every piece's size is a multiple of this.
    pub unit: usize,
    /// The pieces that are laid first, each with its places.
    pub scarce: Vec<(usize, Vec<Place>)>,
}

impl PackingLayout {
    /// `None` unless each option has one of many pieces and some cells, all options of a piece have as many, and all the copies
    /// together fill the board exactly.
    pub fn new(
        matrix: &Matrix,
        order: Option<&Vec<ItemId>>,
        control: &mut Control,
    ) -> Result<Option<Self>, Stopped> {
        let Some(is_piece) = board::pieces(matrix, order, control)? else { return Ok(None) };
        let Some((pieces, numbers)) = pieces(matrix, &is_piece, control)? else { return Ok(None) };
        let board = Board::new(matrix, &is_piece, control)?;

        let mut starting = vec![Vec::new(); board.cells()];
        for (option, entries) in matrix.options() {
            control.spend(3 * entries.len())?;
            let first = entries.iter().filter_map(|entry| board.numbers[entry.item().index()]).min();
            starting[first.unwrap_or(0) as usize].push(option);
        }
        let mut layout = Self {
            depth: pieces.iter().map(|piece| piece.copies.len()).sum(),
            unit: pieces.iter().fold(0, |unit, piece| piece.size.gcd(&unit)),
            board,
            pieces,
            moves: Vec::new(),
            scarce: Vec::new(),
        };
        let mut places = vec![None; layout.board.cells()];
        for options in starting {
            control.handle(options.len() + layout.pieces.len())?;
            let Some(moves) = layout.moves_of(matrix, &options, &numbers, &mut places) else {
                return Ok(None);
            };
            moves.window.iter().for_each(|&cell| places[cell as usize] = None);
            layout.moves.push(moves);
        }
        layout.scarce = scarce_pieces(&layout, control)?;
        Ok(Some(layout))
    }

    /// `None` if the window is too large.
    fn moves_of(
        &self,
        matrix: &Matrix,
        options: &[OptionId],
        piece_numbers: &[Option<usize>],
        places: &mut [Option<u8>],
    ) -> Option<Moves> {
        let items = |option: OptionId| matrix.option(option).iter().map(|entry| entry.item().index());
        let with_piece =
            |&option: &OptionId| Some((items(option).find_map(|item| piece_numbers[item])?, option));
        let pairs: Vec<_> = options.iter().filter_map(with_piece).collect();
        let by_piece = Lists::grouped(self.pieces.len(), pairs.into_iter());
        let mut window = Vec::new();
        let mut moves = Lists::default();
        moves
            .values
            .reserve_exact(by_piece.iter().zip(&self.pieces).map(|(own, it)| own.len() * it.size).sum());
        for own in by_piece.iter() {
            for cell in
                own.iter().flat_map(|&option| items(option)).filter_map(|item| self.board.numbers[item])
            {
                let place = &mut places[cell as usize];
                if place.is_none() {
                    *place = Some(window.len().try_into().ok()?);
                    window.push(cell);
                }
                moves.values.extend(*place);
            }
            moves.push([]);
        }
        Some(Moves { window, starts: by_piece.starts, options: by_piece.values, places: moves })
    }

    pub fn state_words(&self) -> usize {
        (self.board.cells() + self.depth).div_ceil(64)
    }
}

/// The pieces, and by item its number among them.
type Pieces = (Vec<Piece>, Vec<Option<usize>>);

fn pieces(matrix: &Matrix, is_piece: &[bool], control: &mut Control) -> Result<Option<Pieces>, Stopped> {
    let kinds = matrix.kinds();
    let cells = is_piece.iter().filter(|&&is_piece| !is_piece).count();
    let is_plain =
        |(kind, &is_piece): (&Kind, &bool)| if is_piece { kind.is_primary() } else { *kind == Kind::ONCE };
    if kinds.len() - cells < LEAST_PIECES || !kinds.iter().zip(is_piece).all(is_plain) {
        return Ok(None);
    }
    let mut sizes = vec![None; kinds.len()];
    for (_, entries) in matrix.options() {
        control.spend(2 * entries.len())?;
        let mut own = entries.iter().filter(|entry| is_piece[entry.item().index()] || entry.weight() > 1);
        let size = entries.len().saturating_sub(1);
        match (own.next(), own.next()) {
            (Some(piece), None) if piece.weight() == 1 && (1..WINDOW).contains(&size) => {
                if *sizes[piece.item().index()].get_or_insert(size) != size {
                    return Ok(None);
                }
            }
            _ => return Ok(None),
        }
    }
    // The beam knows only of pieces that have a size, so it would leave out a needed one that has no option.
    let is_missed = |item: usize| is_piece[item] && sizes[item].is_none() && kinds[item].bounds().0 > 0;
    if (0..kinds.len()).any(is_missed) {
        return Ok(None);
    }
    let mut pieces = Vec::new();
    let mut numbers = vec![None; kinds.len()];
    let mut next_bit = cells;
    for (item, size) in sizes.into_iter().enumerate().filter_map(|(item, size)| Some((item, size?))) {
        let copies = next_bit..next_bit + kinds[item].bounds().1 as usize;
        next_bit = copies.end;
        numbers[item] = Some(pieces.len());
        pieces.push(Piece { size, copies });
    }
    let area: usize = pieces.iter().map(|piece| piece.size * piece.copies.len()).sum();
    // Otherwise the tables of moves would be mostly empty, and larger than the matrix.
    let is_dense = cells * pieces.len() <= matrix.entry_count();
    let has_copies = pieces.iter().all(|piece| !piece.copies.is_empty());
    Ok((area == cells && is_dense && has_copies).then_some((pieces, numbers)))
}
