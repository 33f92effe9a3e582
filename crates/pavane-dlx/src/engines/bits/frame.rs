//! The options that are live at one node, laid out for the kernel.
//!
//! The kernel keeps a vector for each bit of the state and for each option. A frame names those by
//! their offsets in words, so it belongs to one width of vector. Option `k` of a frame has vector
//! `k + 1`. Vector 0 is empty, and pads the goals' lists.

use super::code::{Code, CodedGoal, MAX_WORDS, Role};

/// Each goal's list is padded to a multiple of this.
pub(super) const GROUP: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// The offset of its bit's vector.
    pub(super) bit: u16,
    pub(super) role: Role,
    /// Where its list starts in `slots`.
    pub(super) start: u32,
    pub(super) len: u32,
}

#[derive(Default)]
pub(super) struct Frame {
    /// The base-2 logarithm of the words in a vector.
    pub(super) shift: u32,
    pub(super) state: Vec<u64>,
    /// The code's number of each option.
    pub(super) options: Vec<u16>,
    /// For each option, the offsets of the `stride` bits that it needs.
    pub(super) needs: Vec<u16>,
    pub(super) stride: usize,
    /// The goals that are not yet met, and last the spare options, if the problem is loose.
    pub(super) goals: Vec<Goal>,
    /// The goals' lists, as offsets of options.
    pub(super) slots: Vec<u16>,
    pub(super) is_pruned: bool,
    /// The options at the nearest node above whose flood gave up, if one did.
    pub(super) abandoned_at: Option<usize>,
}

impl Frame {
    /// Makes this the frame of the whole problem.
    pub(super) fn set_root(&mut self, code: &Code, shift: u32) {
        self.shift = shift;
        self.state.clone_from(&code.start);
        self.stride = code.stride;
        self.is_pruned = false;
        self.abandoned_at = None;
        self.options = (0..(code.needs.len() / code.stride) as u16).collect();
        self.needs.clear();
        self.needs.extend(code.needs.iter().map(|bit| bit << shift));
        self.goals.clear();
        self.slots.clear();
        for &CodedGoal { bit, role, ref options } in &code.goals {
            let start = self.slots.len() as u32;
            let len = options.len() as u32;
            self.goals.push(Goal { bit: bit << shift, role, start, len });
            self.slots.extend(options.iter().map(|option| (option + 1) << shift));
            self.slots.resize(self.slots.len().next_multiple_of(GROUP), 0);
        }
    }

    /// Makes this a frame for the state that it holds, from the options of `parent` that `keeps` marks.
    pub(super) fn narrow(&mut self, parent: &Self, keeps: &[bool], moved: &mut [u16; 1 << 16]) {
        let (shift, stride) = (parent.shift, parent.stride);
        self.shift = shift;
        self.stride = stride;
        self.is_pruned = false;
        self.abandoned_at = parent.abandoned_at;

        // Each loop stores without a branch, and advances only past what it keeps.
        self.options.resize(parent.options.len(), 0);
        let mut kept = 0;
        for (index, &keep) in keeps.iter().enumerate() {
            self.options[kept] = index as u16;
            kept += usize::from(keep);
            moved[(index + 1) << shift] = ((kept << shift) * usize::from(keep)) as u16;
        }
        self.options.truncate(kept);
        // Copies of a fixed length are far quicker. What they write too much, the next one overwrites.
        self.needs.resize(kept * stride + GROUP, 0);
        for (index, option) in self.options.iter_mut().enumerate() {
            let from = &parent.needs[usize::from(*option) * stride..];
            let to = &mut self.needs[index * stride..];
            match (from.first_chunk::<GROUP>(), to.first_chunk_mut()) {
                (Some(from), Some(to)) if stride <= GROUP => *to = *from,
                _ => to[..stride].copy_from_slice(&from[..stride]),
            }
            *option = parent.options[usize::from(*option)];
        }
        self.needs.truncate(kept * stride);

        self.goals.clear();
        self.slots.resize(parent.slots.len() + GROUP, 0);
        let mut start = 0;
        for goal in parent.goals.iter().filter(|goal| is_set(&self.state, goal.bit >> shift)) {
            let list = &mut self.slots[start..];
            let mut len = 0;
            for group in parent.groups(goal) {
                let room = &mut list[len..][..GROUP];
                let mut used = 0;
                for slot in group.map(|slot| moved[usize::from(slot)]) {
                    room[used % GROUP] = slot;
                    used += usize::from(slot != 0);
                }
                len += used;
            }
            list[len..][..GROUP].fill(0);
            self.goals.push(Goal { start: start as u32, len: len as u32, ..*goal });
            start += len.next_multiple_of(GROUP);
        }
        self.slots.truncate(start);
    }

    /// Whether the options ascend and all fit, and each goal is unmet and lists only options of this frame.
    pub(super) fn is_sane(&self) -> bool {
        let is_listed = |&slot: &u16| (1..=self.options.len()).contains(&usize::from(slot >> self.shift));
        let is_open = |offset: u16| is_set(&self.state, offset >> self.shift);
        self.options.is_sorted_by(|a, b| a < b)
            && self.needs.len() == self.options.len() * self.stride
            && self.needs.iter().all(|&need| is_open(need))
            && self.goals.iter().all(|goal| is_open(goal.bit) && self.list(goal).iter().all(is_listed))
    }

    /// Marks the options that fit in `state`.
    pub(super) fn fitting(&self, state: &[u64], keeps: &mut Vec<bool>) {
        let mut is_free = [false; 64 * MAX_WORDS];
        (0..64 * state.len()).for_each(|bit| is_free[bit] = is_set(state, bit as u16));
        let is_free = |&offset: &u16| is_free[(usize::from(offset) >> self.shift) % (64 * MAX_WORDS)];
        let fits = |needs: &[u16]| needs.iter().fold(true, |all, offset| all & is_free(offset));
        keeps.clear();
        keeps.extend(self.needs.chunks_exact(self.stride).map(fits));
    }

    /// The goal to branch on, unless no option is left.
    pub(super) fn scarcest(&self) -> Option<&Goal> {
        let goals = self.goals.iter().filter(|goal| goal.role != Role::Checked && goal.len > 0);
        goals.min_by_key(|goal| (goal.role == Role::Spare, goal.len))
    }

    pub(super) fn list(&self, goal: &Goal) -> &[u16] {
        &self.slots[goal.start as usize..][..goal.len as usize]
    }

    /// A goal's list with its padding.
    #[inline(always)]
    pub(super) fn groups(&self, goal: &Goal) -> &[[u16; GROUP]] {
        &self.slots.as_chunks().0[goal.start as usize / GROUP..][..(goal.len as usize).div_ceil(GROUP)]
    }

    /// The code's number of the option in a slot that is no padding.
    #[inline(always)]
    pub(super) fn option_in(&self, slot: u16) -> u16 {
        self.options[usize::from(slot >> self.shift) - 1]
    }
}

#[inline(always)]
fn is_set(state: &[u64], bit: u16) -> bool {
    state[usize::from(bit / 64)] >> (bit % 64) & 1 == 1
}
