//! The pieces that a packing starts from, and the options that they stand for.

use std::sync::OnceLock;

use pavane_dlx::OptionId;
use pavane_dlx::internal::Subtree;
use pavane_place::{Arrangement, Cell, PlacedPiece, colour_named};
use rustc_hash::FxHashMap;

use super::{Packing, Shared};
use crate::referee::Referee;
use crate::rest::Rest;
use crate::{Error, Refusal, RefusalKind};

impl Packing {
    /// A copy with these pieces on the board, in place of any that were.
    ///
    /// Its solutions are those that hold these pieces, and it has no symmetries. A piece that breaks
    /// a rule gives [`Error::Refused`].
    pub fn with_position(&self, position: Arrangement) -> Result<Self, Error> {
        let is_solved = Referee::after(self, position.pieces())?.is_solved();
        if let Some(widened) = self.offsets().and_then(|offsets| offsets.widened_for(position.pieces())) {
            return Self::of(Shared::new(self.puzzle().clone(), Some(widened).into()))
                .with_position(position);
        }
        // Only the placements know which way round a piece's colours may lie.
        let has_colours = position.pieces().iter().any(|placed| !placed.colours.is_empty());
        let position = match has_colours || self.puzzle().board().has_colours() {
            true => position
                .pieces()
                .iter()
                .map(|placed| self.as_in_solutions(placed))
                .collect::<Result<_, _>>()?,
            false => position,
        };
        Ok(Self {
            shared: self.shared.clone(),
            position: Some(position),
            is_solved,
            obstacle: OnceLock::new(),
        })
    }

    /// [`with_position`](Self::with_position) if a position is given, and else the packing as it is.
    pub(crate) fn starting_at(self, position: Option<&Arrangement>) -> Result<Self, Error> {
        match position {
            Some(position) => self.with_position(position.clone()),
            None => Ok(self),
        }
    }

    /// A piece as solutions show it: with colours only if its cells do not imply them.
    fn as_in_solutions(&self, placed: &PlacedPiece) -> Result<PlacedPiece, Error> {
        Ok(match self.colourings(placed)?[..] {
            [only] => self.model()?.placements.placed(only.index()),
            _ => placed.clone(),
        })
    }

    /// The options that a piece of a position stands for, ascending. There is at least one.
    fn colourings(&self, placed: &PlacedPiece) -> Result<Vec<OptionId>, Error> {
        let placements = self.model()?.placements.matching(placed);
        if placements.is_empty() {
            let name = self.puzzle().pieces()[placed.piece].name();
            return Err(Refusal::new(self.puzzle(), name, &placed.cells, RefusalKind::WrongColour).into());
        }
        Ok(placements.into_iter().map(OptionId::new).collect())
    }

    /// Makes a position from the names and cells of some pieces. Only the names are checked here, and
    /// [`with_position`](Self::with_position) checks the rest.
    pub fn arrange(
        &self,
        pieces: impl IntoIterator<Item = (impl AsRef<str>, Vec<Cell>)>,
    ) -> Result<Arrangement, Refusal> {
        pieces.into_iter().map(|(name, cells)| self.placed(name.as_ref(), cells, &[])).collect()
    }

    /// Makes one piece of a position from its name and cells. `colours` has the [name of its
    /// colour](pavane_place::colour_name) on each cell, or is empty.
    pub fn placed(&self, name: &str, cells: Vec<Cell>, colours: &[String]) -> Result<PlacedPiece, Refusal> {
        let refuse = |kind| Refusal::new(self.puzzle(), name, &cells, kind);
        let piece = self.puzzle().piece_named(name).ok_or_else(|| refuse(RefusalKind::UnknownPiece))?;
        let colours: Option<Vec<_>> = colours.iter().map(|name| colour_named(name)).collect();
        let colours = colours.ok_or_else(|| refuse(RefusalKind::WrongColour))?;
        Ok(PlacedPiece::new(piece, cells, colours))
    }

    /// The pieces on the board, if it starts from a position.
    pub fn position(&self) -> Option<&Arrangement> {
        self.position.as_ref()
    }

    /// Whether it starts from a position that is a solution as it stands.
    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    /// A copy with the cells of these labels open, unless the position covers one.
    pub(crate) fn leaving_open(
        &self,
        labels: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Option<Self>, Error> {
        match Self::new(self.puzzle().leave_open(labels)?).starting_at(self.position()) {
            Err(Error::Refused(_)) => Ok(None),
            packing => packing.map(Some),
        }
    }

    fn position_pieces(&self) -> &[PlacedPiece] {
        self.position().map_or(&[], Arrangement::pieces)
    }

    /// An option for each of the position's pieces, ascending. Of several colourings it has the first, which can be
    /// finished in just the ways that the others can.
    pub(crate) fn taken(&self) -> Result<Vec<OptionId>, Error> {
        let first = |placed| Ok(self.colourings(placed)?[0]);
        let mut options = self.position_pieces().iter().map(first).collect::<Result<Vec<_>, Error>>()?;
        options.sort_unstable();
        Ok(options)
    }

    /// All solutions that hold the position. A piece with several colourings is not taken: every other option on
    /// its first cell is barred instead.
    pub(crate) fn subtree(&self) -> Result<Subtree, Error> {
        let mut subtree = Subtree::default();
        let mut wanted_on = FxHashMap::default();
        for placed in self.position_pieces() {
            match self.colourings(placed)? {
                only if only.len() == 1 => subtree.taken.extend(only),
                several => {
                    let model = self.model()?;
                    let first_cell = model.placements.cells(several[0].index())[0];
                    wanted_on.insert(model.cell_items[first_cell as usize], several);
                }
            }
        }
        if !wanted_on.is_empty() {
            for (option, entries) in self.model()?.matrix.options() {
                let mut rivals = entries.iter().filter_map(|entry| wanted_on.get(&entry.item()));
                subtree.barred.extend(rivals.any(|wanted| !wanted.contains(&option)).then_some(option));
            }
        }
        subtree.taken.sort_unstable();
        Ok(subtree)
    }

    pub(crate) fn rest(&self) -> Rest<'_> {
        let referee = Referee::trusting(self, self.position_pieces());
        Rest::new(self.puzzle(), &referee)
    }
}
