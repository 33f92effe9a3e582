//! What the kernel asks of an instruction set, and the routines built on that alone.

/// A backend. Holding a value proves that the CPU has its instructions.
pub(super) trait Backend: Copy {
    type Vector: Copy;
    /// The 64-bit words in a vector.
    const WORDS: usize;

    fn splat(self, word: u64) -> Self::Vector;
    /// Reads the first `WORDS` words.
    fn load(self, words: &[u64]) -> Self::Vector;
    fn store(self, words: &mut [u64], vector: Self::Vector);
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Shifts each word by itself.
    fn shift_left(self, a: Self::Vector, by: i32) -> Self::Vector;
    fn shift_right(self, a: Self::Vector, by: i32) -> Self::Vector;
    fn is_zero(self, a: Self::Vector) -> bool;
    /// A bit for each word that is not zero.
    fn nonzero_words(self, a: Self::Vector) -> u64;

    /// The low and the high bit of `a + b + c`, in each lane.
    #[inline(always)]
    fn add3(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> (Self::Vector, Self::Vector) {
        let odd = self.xor(a, b);
        (self.xor(odd, c), self.or(self.and(a, b), self.and(odd, c)))
    }

    /// `a` in the lanes of `mask`, and `b` in the others.
    #[inline(always)]
    fn select(self, mask: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        self.xor(b, self.and(self.xor(a, b), mask))
    }
}

/// The most words that any backend has in a vector.
pub(super) const WIDEST: usize = 8;

/// The words of a vector, followed by zeros.
#[inline(always)]
pub(super) fn words<B: Backend>(b: B, vector: B::Vector) -> [u64; WIDEST] {
    let mut words = [0; WIDEST];
    b.store(&mut words, vector);
    words
}

/// Reads 64 vectors as `WORDS` square bit matrices, one in each word position, and transposes each:
/// bit `j` of row `i` becomes bit `i` of row `j`.
#[inline(always)]
pub(super) fn transpose<B: Backend>(b: B, from: &[u64], to: &mut [u64]) {
    let from = &from[..64 * B::WORDS];
    let to = &mut to[..64 * B::WORDS];
    for (from, to) in from.chunks_exact(8 * B::WORDS).zip(to.chunks_exact_mut(8 * B::WORDS)) {
        let mut rows = [b.splat(0); 8];
        for (k, row) in rows.iter_mut().enumerate() {
            *row = b.load(&from[k * B::WORDS..]);
        }
        swap_bits(b, rows, to);
    }
    swap_bytes(b, to);
}

/// The first half of a transposition, on eight neighbouring rows. It stores them.
#[inline(always)]
pub(super) fn swap_bits<B: Backend>(b: B, mut rows: [B::Vector; 8], to: &mut [u64]) {
    swap_blocks(b, &mut rows, 1);
    for (k, &row) in rows.iter().enumerate() {
        b.store(&mut to[k * B::WORDS..], row);
    }
}

/// The second half, on all 64 rows in place.
#[inline(always)]
pub(super) fn swap_bytes<B: Backend>(b: B, words: &mut [u64]) {
    let words = &mut words[..64 * B::WORDS];
    let mut rows = [b.splat(0); 8];
    for first in 0..8 {
        for (k, row) in rows.iter_mut().enumerate() {
            *row = b.load(&words[(first + 8 * k) * B::WORDS..]);
        }
        swap_blocks(b, &mut rows, 8);
        for (k, &row) in rows.iter().enumerate() {
            b.store(&mut words[(first + 8 * k) * B::WORDS..], row);
        }
    }
}

/// Three rounds of a transposition, on eight rows that lie `spacing` apart.
#[inline(always)]
fn swap_blocks<B: Backend>(b: B, rows: &mut [B::Vector; 8], spacing: i32) {
    swap_round(b, rows, [0, 1, 2, 3], 4, 4 * spacing);
    swap_round(b, rows, [0, 1, 4, 5], 2, 2 * spacing);
    swap_round(b, rows, [0, 2, 4, 6], 1, spacing);
}

#[inline(always)]
fn swap_round<B: Backend>(b: B, rows: &mut [B::Vector; 8], uppers: [usize; 4], apart: usize, width: i32) {
    // Runs of `width` ones and `width` zeros.
    let low_halves = b.splat(u64::MAX / ((1 << width) + 1));
    for upper in uppers {
        let differ = b.and(b.xor(b.shift_right(rows[upper], width), rows[upper + apart]), low_halves);
        rows[upper + apart] = b.xor(rows[upper + apart], differ);
        rows[upper] = b.xor(rows[upper], b.shift_left(differ, width));
    }
}

/// Room for a vector at any 16-bit offset, so that indexing by one needs no check.
pub(super) type Bank = [u64; (1 << 16) + WIDEST];

/// A [`Bank`] on the heap, aligned to a cache line. Pages that are never used cost nothing.
pub(super) struct BankStore(Vec<u64>);

impl BankStore {
    pub(super) fn new() -> Self {
        Self(vec![0; size_of::<Bank>() / 8 + WIDEST])
    }

    #[inline(always)]
    pub(super) fn get(&mut self) -> &mut Bank {
        let skip = self.0.as_ptr().addr().wrapping_neg() % 64 / 8;
        self.0[skip..].first_chunk_mut().expect("the store has room to align a bank")
    }
}

#[inline(always)]
pub(super) fn at<B: Backend>(b: B, bank: &Bank, offset: u16) -> B::Vector {
    b.load(&bank[usize::from(offset)..])
}
