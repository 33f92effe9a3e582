//! From the goal that each lane has chosen to the list of its children.
//!
//! Each lane has chosen one goal, so the `k`th options of all goals can share row `k` of a bit matrix.
//! Further rows spell out in binary which goal that is. Transposed, the matrix gives each node one word:
//!
//! ```text
//! bits 63..48   the goal's place among those that any lane has chosen
//! bits 47..0    which of the goal's next 48 options fit
//! ```

use super::batch::Batch;
use super::vector::{Backend, WIDEST, at, ones, transpose, words};
use crate::bits::frame::{GROUP, Goal};

/// How many options of a list go through one transposition.
const SPAN: usize = 48;
/// So many children of each node are written before asking whether it has as many. Few have more.
const LIKELY: usize = 4;

/// A node, as the step that leads to it.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    /// Where the parent's state lies among those of its level.
    pub(super) parent: u32,
    /// The index in the frame's slots of the option taken.
    pub(super) slot: u32,
}

/// A list of steps that may be written past its end.
#[derive(Default)]
pub(super) struct Steps {
    room: Vec<Step>,
    len: usize,
}

impl Steps {
    /// Leaves only the root, whose step is a dummy.
    pub(super) fn reset(&mut self, likely_most: usize) {
        // Pages cost nothing until they are used, and growing would copy them.
        self.room.reserve(likely_most.saturating_sub(self.room.len()));
        self.room.resize(self.room.len().max(1), Step::default());
        self.len = 1;
    }
}

impl std::ops::Deref for Steps {
    type Target = [Step];

    #[inline(always)]
    fn deref(&self) -> &[Step] {
        &self.room[..self.len]
    }
}

/// The buffers of [`Batch::expand`].
#[derive(Default)]
pub(super) struct Expansion {
    /// The goals that some lane has chosen, by index.
    goals: Vec<usize>,
    /// For each span, the nodes' words, and the lanes that have children in it.
    nodes: Vec<u64>,
    fertile: Vec<[u64; WIDEST]>,
}

impl<B: Backend> Batch<'_, B> {
    /// Appends the children of every lane. `first` is where the batch's states start in their level.
    #[inline(always)]
    pub(super) fn expand(&mut self, first: usize, scratch: &mut Expansion, steps: &mut Steps) {
        let (b, lanes, all_goals) = (self.b, 64 * B::WORDS, &self.frame.goals[..]);
        let Expansion { goals, nodes, fertile } = scratch;
        goals.resize(all_goals.len(), 0);
        let (mut count, mut longest) = (0, 0);
        for (index, (goal, chosen)) in all_goals.iter().zip(self.chosen.chunks_exact(B::WORDS)).enumerate() {
            let is_chosen = !b.is_zero(b.load(chosen));
            goals[count] = index;
            count += usize::from(is_chosen);
            longest = longest.max(goal.len * u32::from(is_chosen));
        }
        let (goals, spans) = (&goals[..count], (longest as usize).div_ceil(SPAN));

        // The states' bits are no longer needed, so their place serves for the rows.
        let (rows, digits) = self.bits[..lanes].split_at_mut(SPAN * B::WORDS);
        digits.fill(0);
        for (digit, row) in
            digits.chunks_exact_mut(B::WORDS).take(count.next_power_of_two().ilog2() as usize).enumerate()
        {
            let mut lanes = b.splat(0);
            // The places that have this digit come in runs, after runs of those that lack it.
            for nth in
                0..count / (2 << digit) * (1 << digit) + (count % (2 << digit)).saturating_sub(1 << digit)
            {
                let place = (nth >> digit << (digit + 1)) | (1 << digit) | (nth & ((1 << digit) - 1));
                lanes = b.or(lanes, b.load(&self.chosen[goals[place] * B::WORDS..]));
            }
            b.store(row, lanes);
        }
        rows.fill(0);
        nodes.resize(nodes.len().max(spans * lanes), 0);
        fertile.clear();
        for span in 0..spans {
            for &index in goals {
                self.add_rows(&all_goals[index], index, span);
            }
            transpose(b, &self.bits[..], &mut nodes[span * lanes..]);
            let mut any = b.splat(0);
            for row in self.bits[..SPAN * B::WORDS].chunks_exact_mut(B::WORDS) {
                any = b.or(any, b.load(row));
                b.store(row, b.splat(0));
            }
            fertile.push(words(b, any));
        }

        // This order, a word at a time, is the same for every width of vector.
        let mut len = steps.len;
        for word in 0..B::WORDS {
            for (span, (fertile, nodes)) in fertile.iter().zip(nodes.chunks_exact(lanes)).enumerate() {
                if steps.room.len() < len + 64 * SPAN {
                    steps.room.resize(len + 128 * SPAN, Step::default());
                }
                let room = &mut steps.room[..];
                for place in ones(fertile[word]).map(|lane| lane * B::WORDS + word) {
                    let start =
                        all_goals[goals[(nodes[place] >> SPAN) as usize]].start + (span * SPAN) as u32;
                    let mut children = nodes[place] & ((1 << SPAN) - 1);
                    let end = len + children.count_ones() as usize;
                    while len < end {
                        for step in &mut room[len..][..LIKELY] {
                            *step = Step {
                                parent: (first + place) as u32,
                                slot: start + children.trailing_zeros(),
                            };
                            children &= children.wrapping_sub(1);
                        }
                        len += LIKELY;
                    }
                    len = end;
                }
            }
        }
        steps.len = len;
    }

    /// Adds one span of a goal's options to the rows, in the lanes that have chosen it.
    #[inline(always)]
    fn add_rows(&mut self, goal: &Goal, index: usize, span: usize) {
        let b = self.b;
        let chosen = b.load(&self.chosen[index * B::WORDS..]);
        let groups = self.frame.groups(goal).get(span * SPAN / GROUP..).unwrap_or_default();
        for (group, rows) in
            groups.iter().zip(self.bits[..SPAN * B::WORDS].chunks_exact_mut(GROUP * B::WORDS))
        {
            for (&slot, row) in group.iter().zip(rows.chunks_exact_mut(B::WORDS)) {
                b.store(row, b.or(b.load(row), b.and(chosen, at(b, self.fits, slot))));
            }
        }
    }
}
