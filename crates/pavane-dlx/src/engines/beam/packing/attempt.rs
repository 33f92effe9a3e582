//! One pass of the beam over a board, or over its last corner.
//!
//! Each level lays one more piece, on the first open cell. A path costs the length of the edge of what is still open, less the prices
//! of the pieces that it has used. Its `state` is only a hash, and its `tag` says where its bits are.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::layout::{PackingLayout, WINDOW};
use super::pockets::Pockets;
use super::scarce::Place;
use crate::engines::beam::pass::{Pass, Path};
use crate::model::OptionId;
use crate::run::{Control, Stopped, TUNING};
use crate::util::{has_bit, set_bit};

/// What one side of a cell costs on the edge.
pub(super) const SIDE: f64 = 256.0;
/// An option on a covered cell costs at least this, and no other does.
const COVERED: i32 = 1 << 22;
/// Most of the cheapest children cut off a pocket, so a level has so many times as many as it will keep.
const SPARES: usize = 3;

/// How many paths an attempt keeps. The last pieces are the hardest to lay.
#[derive(Clone, Copy)]
pub(super) struct Widths {
    /// At every level.
    pub least: f64,
    /// Besides those, for the last pieces.
    pub endgame: f64,
}

/// What an attempt is to do.
pub(super) struct AttemptSettings {
    /// By piece, in sides of a cell.
    pub prices: Vec<f64>,
    /// How many of the last cells to fill, with pieces that may be used again and again. `None` for the true problem.
    pub corner: Option<usize>,
    pub widths: Widths,
    pub seed: u64,
}

pub(super) struct Attempt {
    prices: Vec<i32>,
    is_practice: bool,
    widths: Widths,
    /// The options that were laid before the first level.
    laid: Vec<OptionId>,
    pass: Pass,
    /// By bit of a state, what it adds to the hash.
    keys: Vec<u64>,
    /// The states of this level's paths, end to end.
    states: Vec<u64>,
    /// By child of this level, its parent's tag and the number of its move.
    children: Vec<(u32, u32)>,
    pockets: Pockets,
    /// By piece, how often the average path has used it.
    pub uses: Vec<f64>,
    pub solution: Option<Vec<OptionId>>,
    pub work: u64,
}

impl Attempt {
    pub fn new(layout: &PackingLayout, settings: &AttemptSettings) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(settings.seed);
        let cells = layout.board.cells();
        let mut states = vec![0; layout.state_words()];
        (0..cells - settings.corner.unwrap_or(cells)).for_each(|cell| set_bit(&mut states, cell));
        let mut laid = Vec::new();
        for (index, places) in layout.scarce.iter().filter(|_| settings.corner.is_none()) {
            let piece = &layout.pieces[*index];
            let cells = |&(first, number): &Place| layout.moves[first].cells(number, *index, piece.size);
            let open: Vec<_> =
                places.iter().filter(|place| cells(place).all(|cell| !has_bit(&states, cell))).collect();
            if let Some(&place @ &(first, number)) = open.choose(&mut rng) {
                cells(place).chain(piece.copies.clone()).for_each(|bit| set_bit(&mut states, bit));
                laid.push(layout.moves[first].options[number]);
            }
        }
        // A little noise keeps two attempts from taking the same ways.
        let prices =
            settings.prices.iter().map(|price| (SIDE * (price + rng.random_range(0.0..0.25))) as i32);
        let mut attempt = Self {
            prices: prices.collect(),
            is_practice: settings.corner.is_some(),
            widths: settings.widths,
            laid,
            pass: Pass::new(0, true),
            keys: (0..cells + layout.depth).map(|_| rng.random()).collect(),
            states,
            children: Vec::new(),
            pockets: Pockets::new(layout),
            uses: vec![0.0; layout.pieces.len()],
            solution: None,
            work: 4 * cells as u64,
        };
        attempt.pass.width = SPARES * attempt.level_width(layout);
        attempt
    }

    pub fn is_over(&self) -> bool {
        self.solution.is_some() || (self.pass.paths.is_empty() && self.children.is_empty())
    }

    /// Goes on until it is over, or has done this much work in all.
    pub fn run(
        &mut self,
        layout: &PackingLayout,
        last_work: u64,
        control: &mut Control,
    ) -> Result<(), Stopped> {
        while self.work < last_work && !self.is_over() {
            let before = self.work;
            match self.pass.paths.pop() {
                Some(path) => self.expand(layout, path),
                None => {
                    self.finish_level(layout);
                    control.visited(self.pass.paths.len() as u64);
                }
            }
            control.spend((self.work - before) as usize)?;
        }
        Ok(())
    }

    /// How many times over the pieces that are left would make an endgame.
    pub fn endgames_left(&self, layout: &PackingLayout) -> f64 {
        layout.depth.saturating_sub(self.laid.len() + self.pass.level) as f64 / TUNING.packing_endgame as f64
    }

    fn level_width(&self, layout: &PackingLayout) -> usize {
        let endgames = self.endgames_left(layout).max(1.0);
        (self.widths.least + self.widths.endgame / (endgames * endgames)) as usize
    }

    fn expand(&mut self, layout: &PackingLayout, path: Path) {
        let words = layout.state_words();
        let state = &self.states[path.tag as usize * words..][..words];
        let Some(moves) = layout.moves.get(first_open(state)) else {
            let mut solution = [&self.laid[..], &self.pass.solution(&path)].concat();
            solution.sort_unstable();
            self.solution = Some(solution);
            return;
        };
        // A side towards an open cell joins the edge, and any other leaves it. What the piece's own shape adds is in its price.
        let mut costs = [COVERED; WINDOW];
        for (cost, &cell) in
            costs.iter_mut().zip(&moves.window).filter(|(_, cell)| !has_bit(state, **cell as usize))
        {
            let open =
                layout.board.neighbours[cell as usize].iter().filter(|&&it| !has_bit(state, it as usize));
            *cost = 2 * SIDE as i32 * open.count() as i32;
        }
        self.work += 6 * moves.window.len() as u64 + layout.pieces.len() as u64;
        for (index, piece) in
            layout.pieces.iter().enumerate().filter(|(_, it)| !has_bit(state, it.copies.end - 1))
        {
            let base = path.cost - i128::from(self.prices[index]);
            let mut most = self.pass.ceiling.saturating_sub(base).clamp(-1, (COVERED - 1).into()) as i32;
            for (number, places) in moves.of(index, piece.size) {
                let cost: i32 = places.iter().map(|&place| costs[usize::from(place)]).sum();
                self.work += 4;
                if cost > most {
                    continue;
                }
                let cells = places.iter().map(|&place| moves.window[usize::from(place)] as usize);
                let copy =
                    piece.copies.clone().find(|&bit| !has_bit(state, bit)).filter(|_| !self.is_practice);
                let hash = cells.chain(copy).fold(path.state, |hash, bit| hash ^ u128::from(self.keys[bit]));
                let mut child = path.taking(moves.options[number], hash, base + i128::from(cost));
                child.tag = self.children.len() as u32;
                self.children.push((path.tag, number as u32));
                self.pass.keep(child);
                most = self.pass.ceiling.saturating_sub(base).clamp(-1, most.into()) as i32;
                self.work += 70;
            }
        }
    }

    /// Works out the states of the cheapest children, and keeps those that leave no hopeless pocket.
    fn finish_level(&mut self, layout: &PackingLayout) {
        let words = layout.state_words();
        let width = self.level_width(layout);
        let mut next = Vec::with_capacity(words * width.min(self.children.len()));
        let mut used = Vec::new();
        self.pass.sift(width, |path| {
            let (parent, number) = self.children[path.tag as usize];
            let start = next.len();
            next.extend_from_slice(&self.states[parent as usize * words..][..words]);
            let state = &mut next[start..];
            let moves = &layout.moves[first_open(state)];
            let index = moves.piece_of(number as usize);
            let piece = &layout.pieces[index];
            let cells = moves.cells(number as usize, index, piece.size);
            let copy = piece.copies.clone().find(|&bit| !has_bit(state, bit)).filter(|_| !self.is_practice);
            cells.clone().chain(copy).for_each(|bit| set_bit(state, bit));
            self.work += 350 + words as u64;
            if self.pockets.has_hopeless(layout, state, cells) {
                next.truncate(start);
                return false;
            }
            path.tag = used.len() as u32;
            used.push(index);
            true
        });
        used.iter().for_each(|&piece| self.uses[piece] += 1.0 / used.len() as f64);
        self.states = next;
        self.children.clear();
        self.pass.finish_level();
        self.pass.width = SPARES * self.level_width(layout);
    }
}

/// The first bit that is not set. It lies beyond the cells once those are all covered.
fn first_open(state: &[u64]) -> usize {
    let word = state.iter().position(|&word| word != u64::MAX);
    word.map_or(usize::MAX, |word| 64 * word + state[word].trailing_ones() as usize)
}
