//! The lengths of runs between restarts.

/// Luby's sequence, 1, 1, 2, 1, 1, 2, 4, …, which is within a logarithmic factor of the best for any problem. It is
/// made by Knuth's "reluctant doubling".
pub(crate) struct Luby {
    round: u64,
    pub length: u64,
}

impl Luby {
    pub const START: Self = Self { round: 1, length: 1 };

    pub fn advance(&mut self) {
        let is_longest = 1 << self.round.trailing_zeros() == self.length;
        if is_longest {
            self.round += 1;
            self.length = 1;
        } else {
            self.length *= 2;
        }
    }
}
