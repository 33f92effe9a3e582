//! A puzzle as an exact-cover problem.
//!
//! | item                         | bounds                      | options                           |
//! |------------------------------|-----------------------------|-----------------------------------|
//! | a piece                      | its copies                  | its placements                    |
//! | a cell                       | once                        | the placements on it, or its hole |
//! | a group of labelled cells    | once                        | their holes                       |
//! | the holes                    | as many as the area allows  | the holes of the other cells      |
//! | the one-sided, if any        | any number                  | see [`Mirror`]                    |
//! | a condition of a rule        | see [`Conditions`]          | the placements that it counts     |
//!
//! Option `k` is placement `k`, and the holes follow. A cell that may stay empty is primary too: were it
//! secondary, a placement on such cells alone could have no primary item, and be lost.
//!
//! Take a strip of three cells `a b c`, one domino `D`, and gaps allowed. The pieces cover at least 2 cells of
//! the 3, so at most one hole is left:
//!
//! ```text
//! D a b c 0:1|holes
//! D a b
//! D b c
//! a holes
//! b holes
//! c holes
//! ```
//!
//! Checkpoints name their problem by these numbers, so the order of items and options may never change. Large boxes in a box have only
//! the placements at their [`Offsets`], and one item for each block of cells. They take over what was stored for the whole problem.

mod bounds;
mod mirror;
mod names;

use std::sync::Arc;

use pavane_dlx::internal::Control;
use pavane_dlx::{Entry, ItemId, Kind, Matrix, OptionId};
use pavane_drive::internal::with_symmetries;
use pavane_drive::{Question, Symmetry};
use pavane_place::{Board, Condition, Conditions, Offsets, Placements, Puzzle};

use crate::Error;
use bounds::{Areas, CopyBounds, needs_item};
use mirror::Mirror;

/// A puzzle's matrix, and what its items and options stand for.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub(crate) placements: Placements,
    pub(crate) matrix: Arc<Matrix>,
    /// A piece whose bounds cannot bind has no item.
    piece_items: Vec<Option<ItemId>>,
    pub(crate) cell_items: Vec<ItemId>,
    twins: Vec<Option<usize>>,
    /// It counts the placements that keep a solution from having a mirror image, where their pieces' items cannot.
    one_sided: Option<ItemId>,
    /// The cells that have a hole, ascending.
    holes: Vec<u32>,
    /// The items of the rules' conditions, in their order.
    condition_items: Vec<ItemId>,
    orders: Vec<Vec<ItemId>>,
}

/// Twins must get the same bounds for a reflection to be a symmetry, so no bound is loosened.
fn add_pieces(
    matrix: &mut Matrix,
    puzzle: &Puzzle,
    areas: &Areas,
    twins: &[Option<usize>],
) -> Result<Vec<Option<ItemId>>, Error> {
    let mut items = Vec::new();
    for (piece, &twin) in twins.iter().enumerate() {
        let CopyBounds { lower, upper } = CopyBounds::of(puzzle, piece);
        let item =
            needs_item(puzzle, areas, piece, twin).then(|| matrix.add_item(Kind::Primary { lower, upper }));
        items.push(item.transpose()?);
    }
    Ok(items)
}

/// Ties between items go to the first, so the cells are numbered in `order`, along the board's long side.
fn add_cells(
    matrix: &mut Matrix,
    board: &Board,
    order: impl Iterator<Item = u32>,
) -> Result<Vec<ItemId>, Error> {
    let mut items = vec![ItemId::new(0); board.size()];
    for cell in order {
        items[cell as usize] = matrix.add_item(Kind::ONCE)?;
    }
    Ok(items)
}

fn add_conditions(matrix: &mut Matrix, conditions: &[Condition]) -> Result<Vec<ItemId>, Error> {
    let kind = |condition: &Condition| match (condition.least, condition.most) {
        (0, Some(1)) => Kind::Secondary,
        (lower, upper) => Kind::Primary { lower, upper: upper.unwrap_or(Kind::UNBOUNDED) },
    };
    Ok(conditions.iter().map(|condition| matrix.add_item(kind(condition))).collect::<Result<_, _>>()?)
}

/// The items of the cells in this order. A condition's follows the last of its cells, so a sweep still meets each option at a cell.
fn sweep_order<'a>(
    cells: &[u32],
    item_of: impl Fn(&u32) -> Option<ItemId>,
    conditions: impl Iterator<Item = (&'a Condition, &'a ItemId)>,
) -> Vec<ItemId> {
    let mut places = vec![0; cells.len()];
    cells.iter().enumerate().for_each(|(place, &cell)| places[cell as usize] = place);
    let last_place =
        |cells: &[u32]| cells.iter().map(|&cell| places[cell as usize]).max().unwrap_or(usize::MAX);
    let mut order =
        Vec::from_iter(cells.iter().enumerate().filter_map(|(place, cell)| Some((place, item_of(cell)?))));
    order.extend(conditions.map(|(condition, &item)| (last_place(&condition.cells), item)));
    order.sort_by_key(|&(place, _)| place);
    order.into_iter().map(|(_, item)| item).collect()
}

/// Adds an option for each cell that may stay open, and the items that limit those. Returns the cells.
fn add_holes(
    matrix: &mut Matrix,
    board: &Board,
    areas: &Areas,
    cell_items: &[ItemId],
) -> Result<Vec<u32>, Error> {
    let groups: Vec<_> =
        board.groups().iter().map(|_| matrix.add_item(Kind::ONCE)).collect::<Result<_, _>>()?;
    let most = areas.most_holes();
    let is_limited = 0 < most && most < areas.optional;
    let counter =
        is_limited.then(|| matrix.add_item(Kind::Primary { lower: 0, upper: most as u32 })).transpose()?;

    let mut holes = Vec::new();
    for (cell, &item) in cell_items.iter().enumerate() {
        let group = board.group_of(cell).map(|group| groups[group]);
        if group.is_some() || (board.may_stay_empty(cell) && most > 0) {
            matrix.add_option([item].into_iter().chain(group.or(counter)).map(Entry::plain))?;
            holes.push(cell as u32);
        }
    }
    Ok(holes)
}

impl Model {
    pub(crate) fn new(
        puzzle: &Puzzle,
        conditions: &Conditions,
        offsets: Option<&Offsets>,
        control: &mut Control,
    ) -> Result<Self, Error> {
        let placements =
            Placements::watched(puzzle, offsets, |cells| Ok::<_, Error>(control.handle(cells)?))?;
        let mut matrix = Matrix::new();
        let areas = Areas::of(puzzle);
        let blocks = offsets.map(|offsets| offsets.blocks(puzzle.board()));
        let has_item = |&cell: &u32| blocks.as_ref().is_none_or(|firsts| firsts[cell as usize] == cell);
        let cell_orders = puzzle.board().sweep_orders();
        let mirror = Mirror::new(puzzle, &placements);
        let piece_items = add_pieces(&mut matrix, puzzle, &areas, &mirror.twins)?;
        let any_number = Kind::Primary { lower: 0, upper: Kind::UNBOUNDED };
        let one_sided = mirror.one_sided.any().then(|| matrix.add_item(any_number)).transpose()?;
        let mut cell_items =
            add_cells(&mut matrix, puzzle.board(), cell_orders[0].iter().copied().filter(has_item))?;
        if let Some(firsts) = &blocks {
            cell_items = firsts.iter().map(|&first| cell_items[first as usize]).collect();
        }
        let item_of = |&cell: &u32| cell_items[cell as usize];

        let condition_items = add_conditions(&mut matrix, conditions.all())?;
        for (placement, (piece, cells)) in placements.iter().enumerate() {
            control.handle(cells.len())?;
            let counters =
                piece_items[piece].into_iter().chain(one_sided.filter(|_| mirror.one_sided[placement]));
            let rules = conditions
                .counting(puzzle.board(), cells)
                .into_iter()
                .map(|condition| condition_items[condition]);
            let cells = cells.iter().filter(|cell| has_item(cell)).map(item_of);
            matrix.add_option(counters.chain(cells).chain(rules).map(Entry::plain))?;
        }
        let holes = add_holes(&mut matrix, puzzle.board(), &areas, &cell_items)?;
        let own_item = |cell: &u32| has_item(cell).then(|| item_of(cell));
        let with_conditions =
            |order: &Vec<u32>| sweep_order(order, own_item, conditions.all().iter().zip(&condition_items));
        let orders = cell_orders.iter().map(with_conditions).collect();
        Ok(Self {
            placements,
            matrix: matrix.into(),
            piece_items,
            cell_items,
            twins: mirror.twins,
            one_sided,
            holes,
            condition_items,
            orders,
        })
    }

    /// The placements among some options. The other options are holes.
    pub(crate) fn placements_among<'a>(
        &self,
        options: impl IntoIterator<Item = &'a OptionId>,
    ) -> impl Iterator<Item = usize> {
        let first_hole = self.placements.len();
        options.into_iter().map(|option| option.index()).filter(move |&option| option < first_hole)
    }

    /// The question with no symmetries.
    pub(crate) fn plain_question(&self) -> Question {
        Question::new(self.matrix.clone()).sweep_orders(self.orders.clone())
    }

    /// The question with the board's symmetries, unless a piece may not turn.
    pub(crate) fn question(&self, puzzle: &Puzzle, control: &mut Control) -> Result<Question, Error> {
        let Some(symmetries) = puzzle.symmetry_generators(&self.placements) else {
            return Ok(self.plain_question());
        };
        // A reflection maps a solution to another only within these bounds.
        let mut narrowed = Vec::from_iter(self.one_sided.map(|item| (item, 0..=0)));
        let mut reflections_apply = true;
        for (piece, &twin) in self.twins.iter().enumerate() {
            let CopyBounds { lower, upper } = CopyBounds::mirrored(puzzle, piece, twin);
            match self.piece_items[piece] {
                Some(item) => narrowed.push((item, lower..=upper)),
                None => reflections_apply &= twin.is_some(),
            }
        }
        let mut on_options = Vec::new();
        for symmetry in symmetries.filter(|symmetry| reflections_apply || !symmetry.is_reflection()) {
            control.handle(self.placements.len())?;
            on_options.push(self.on_options(&symmetry));
        }
        Ok(with_symmetries(self.plain_question(), on_options, narrowed, control)?)
    }

    /// The option that leaves a cell open, which must be one that has a hole.
    pub(crate) fn hole_on(&self, cell: u32) -> OptionId {
        OptionId::new(self.placements.len() + self.holes.partition_point(|&hole| hole < cell))
    }

    /// What a symmetry of the board does to the options.
    fn on_options(&self, symmetry: &pavane_place::Symmetry) -> Symmetry {
        let first_hole = self.placements.len();
        // A placement with no image is in no solution within the narrowed bounds.
        let of_placements = (0..first_hole).map(|placement| symmetry.image(placement).unwrap_or(placement));
        let of_holes = self.holes.iter().map(|&cell| self.hole_on(symmetry.cells()[cell as usize]).index());
        let images = of_placements.chain(of_holes).map(OptionId::new);
        if symmetry.is_reflection() { Symmetry::reflection(images) } else { Symmetry::rotation(images) }
    }
}
