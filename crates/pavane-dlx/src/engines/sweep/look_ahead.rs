//! The look ahead from one state, through a level's [`Window`].

use super::layout::SweepLayout;
use super::window::{Block, MOST_BLOCKS, Window};
use crate::util::flip_bit;

/// In a window of so many blocks, it is quicker to read all of a column than to stop early.
const SHORT_WINDOW: usize = 3;

/// One thread's look through the window. Its methods take the window's `blocks`, so that a caller can make it a constant.
#[derive(Default)]
pub(super) struct LookAhead {
    /// The live sets of the state in hand, and of its child.
    live: [Block; MOST_BLOCKS],
    child: [Block; MOST_BLOCKS],
    /// The moves that the latest look-ahead forced.
    pub forced: Vec<u32>,
    /// The cells that it has looked at, or covered by forced moves.
    pub cells_seen: usize,
}

impl LookAhead {
    /// Takes a state in hand.
    #[inline(always)]
    pub fn take(&mut self, window: &Window, blocks: usize, state: &[u64]) {
        if blocks == 0 {
            return;
        }
        let unions = if window.chunk == 1 { &window.columns } else { &window.unions };
        let live = &mut self.live[..blocks];
        let values = (1 << window.chunk) - 1;
        live.copy_from_slice(&window.later[..blocks]);
        for (word, (covered, cells)) in state.iter().zip(&window.cells).enumerate() {
            let mut covered = covered & cells;
            while covered != 0 {
                let start = covered.trailing_zeros() as usize & !(window.chunk - 1);
                let value = (covered >> start) as usize & values;
                covered ^= (value as u64) << start;
                let chunk = (64 * word + start) >> window.chunk.trailing_zeros();
                remove(live, &unions[(chunk * values + value - 1) * blocks..][..blocks]);
            }
        }
    }

    /// Looks ahead from `state`, the child of the state in hand by this level's `nth` move. Makes the forced moves, and
    /// returns whether the child may have a solution. `suspects` is scratch of the state's length.
    #[inline(always)]
    pub fn look(
        &mut self,
        (window, blocks): (&Window, usize),
        layout: &SweepLayout,
        nth: usize,
        [state, suspects]: [&mut [u64]; 2],
    ) -> bool {
        self.forced.clear();
        if blocks == 0 {
            return true;
        }
        let words = state.len();
        let child = &mut self.child[..blocks];
        child.copy_from_slice(&self.live[..blocks]);
        remove(child, &window.blocked[nth * blocks..][..blocks]);
        suspects.copy_from_slice(&window.endangered[nth * words..][..words]);
        while let Some(word) = (0..words).find(|&word| suspects[word] & !state[word] != 0) {
            let place = (suspects[word] & !state[word]).trailing_zeros() as usize;
            suspects[word] ^= 1 << place;
            self.cells_seen += 1;
            let bit = 64 * word + place;
            let column = &window.columns[bit * blocks..][..blocks];
            let left = if blocks <= SHORT_WINDOW {
                survey_all(column, child)
            } else {
                survey(column.as_flattened(), child.as_flattened(), window.spans[bit])
            };
            let at = match left {
                Left::Several => continue,
                Left::One(at) => 64 * window.base + at,
                Left::None => return false,
            };
            if layout.moves.values[at].opens as usize > window.level {
                continue;
            }
            if !layout.change(at, state) {
                return false;
            }
            for &cell in &layout.covers[at] {
                let bit = layout.cells[cell as usize].bit as usize;
                flip_bit(state, bit);
                remove(child, &window.columns[bit * blocks..][..blocks]);
                let disturbed = &window.disturbed[bit * words..][..words];
                (0..words).for_each(|word| suspects[word] |= disturbed[word]);
            }
            self.forced.push(at as u32);
            self.cells_seen += layout.covers[at].len();
        }
        true
    }
}

enum Left {
    None,
    One(usize),
    Several,
}

/// Which of a cell's moves are live. Its last moves reach furthest, so they are the likeliest.
#[inline(always)]
fn survey(column: &[u64], live: &[u64], (from, to): (u8, u8)) -> Left {
    let mut left = Left::None;
    for word in (from as usize..to as usize).rev() {
        let moves = column[word] & live[word];
        if moves != 0 {
            if moves & (moves - 1) != 0 || matches!(left, Left::One(_)) {
                return Left::Several;
            }
            left = Left::One(64 * word + moves.trailing_zeros() as usize);
        }
    }
    left
}

/// What is left of a column, found with no branches unless there is one move.
#[inline(always)]
fn survey_all(column: &[Block], live: &[Block]) -> Left {
    let pairs = || column.as_flattened().iter().zip(live.as_flattened()).map(|(moves, live)| moves & live);
    let (once, twice) = pairs().fold((0, 0), |(once, twice), moves| (once | moves, twice | once & moves));
    match once {
        _ if twice | once & once.wrapping_sub(1) != 0 => Left::Several,
        0 => Left::None,
        _ => Left::One(64 * pairs().take_while(|&moves| moves == 0).count() + once.trailing_zeros() as usize),
    }
}

#[inline(always)]
fn remove(set: &mut [Block], others: &[Block]) {
    for (set, others) in set.iter_mut().zip(others) {
        *set = std::array::from_fn(|word| set[word] & !others[word]);
    }
}
