//! The look-ahead: each option is tried in a lane of its own, to see whether it strands a goal.

use super::vector::{Backend, WIDEST, words};
use super::{Routine, Scratch};
use crate::engines::bits::code::{Code, Role, apply};
use crate::engines::bits::frame::Frame;

pub(super) struct Prune<'a> {
    pub(super) code: &'a Code,
    pub(super) frame: &'a Frame,
    pub(super) scratch: &'a mut Scratch,
    /// Receives, for each option, whether it strands nothing.
    pub(super) keeps: &'a mut Vec<bool>,
}

impl Routine for Prune<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: Backend>(self, b: B) {
        let Self { code, frame, scratch, keeps } = self;
        let (mut batch, _) = scratch.batch(b, frame);
        let mut states = [0; 64 * WIDEST];
        keeps.clear();
        for options in frame.options.chunks(64 * B::WORDS) {
            states[options.len()..].fill(0);
            for (word, operands) in code.operands.iter().enumerate() {
                let is_counter = code.is_counter(word);
                let before = frame.state[word];
                let operands = &operands[..];
                for (state, &option) in states.iter_mut().zip(options) {
                    *state = apply(is_counter, before, operands[usize::from(option)]);
                }
                batch.load_word(word, &states);
            }
            batch.fit_options();
            let mut dead = b.splat(0);
            for goal in frame.goals.iter().filter(|goal| goal.role != Role::Spare) {
                dead = b.or(dead, batch.stranded(goal));
            }
            let dead = words(b, dead);
            keeps.extend(
                (0..options.len()).map(|place| dead[place % B::WORDS] >> (place / B::WORDS) & 1 == 0),
            );
        }
    }
}
