//! The vector kernel: written once over [`Backend`], and compiled for each instruction set.

/// Methods of a backend that are one expression of intrinsics on values.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $output {
            // SAFETY: `self` proves that the CPU has the instructions, and they touch no memory.
            unsafe { $body }
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod batch;
mod expand;
mod flood;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
mod prune;
mod queue;
#[cfg(any(test, not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))))]
mod scalar;
#[cfg(target_arch = "x86_64")]
mod sse2;
mod vector;

use super::{code::Code, frame::Frame};
use crate::model::Simd;
use batch::Batch;
use expand::Expansion;
pub(super) use flood::{FloodTree, Flooded, Reach};
use vector::{Backend, BankStore};

/// Work for a backend. `run` and all that it calls must be inlined, or they would be compiled without
/// the backend's instructions.
trait Routine {
    type Output;
    fn run<B: Backend>(self, backend: B) -> Self::Output;
}

#[derive(Clone, Copy)]
enum AnyBackend {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    Portable,
}

impl AnyBackend {
    fn new(simd: Simd) -> Self {
        let found = match simd {
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => avx2::Avx2::detect().map(Self::Avx2),
            _ => None,
        };
        found.unwrap_or(Self::Portable)
    }

    fn run<J: Routine>(self, routine: J) -> J::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(backend) => backend.run(routine),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(backend) => backend.run(routine),
            Self::Portable => routine.run(portable::PORTABLE),
        }
    }
}

struct Scratch {
    banks: [BankStore; 3],
    expansion: Expansion,
}

impl Scratch {
    #[inline(always)]
    fn batch<'a, B: Backend>(&'a mut self, b: B, frame: &'a Frame) -> (Batch<'a, B>, &'a mut Expansion) {
        debug_assert_eq!(1 << frame.shift, B::WORDS);
        let [bits, fits, chosen] = &mut self.banks;
        (Batch { b, frame, bits: bits.get(), fits: fits.get(), chosen: chosen.get() }, &mut self.expansion)
    }
}

pub(super) struct Kernel {
    backend: AnyBackend,
    scratch: Scratch,
}

impl Kernel {
    /// `simd` must be resolved.
    pub(super) fn new(simd: Simd) -> Self {
        let scratch =
            Scratch { banks: std::array::from_fn(|_| BankStore::new()), expansion: Expansion::default() };
        Self { backend: AnyBackend::new(simd), scratch }
    }

    pub(super) fn set_backend(&mut self, simd: Simd) {
        self.backend = AnyBackend::new(simd);
    }

    /// The base-2 logarithm of the words in a vector.
    pub(super) fn shift(&self) -> u32 {
        struct Shift;
        impl Routine for Shift {
            type Output = u32;
            fn run<B: Backend>(self, _: B) -> u32 {
                B::WORDS.ilog2()
            }
        }
        self.backend.run(Shift)
    }

    /// Marks the options of the frame that strand no goal.
    pub(super) fn prune(&mut self, code: &Code, frame: &Frame, keeps: &mut Vec<bool>) {
        self.backend.run(prune::Prune { code, frame, scratch: &mut self.scratch, keeps });
    }

    /// Searches the frame's whole subtree, unless it is too large.
    pub(super) fn flood(
        &mut self,
        code: &Code,
        frame: &Frame,
        tree: &mut FloodTree,
        listing: bool,
        reach: Reach,
    ) -> Flooded {
        self.backend.run(flood::Flood { code, frame, scratch: &mut self.scratch, tree, listing, reach })
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::{vector::*, *};

    struct CheckAgainstScalars;

    impl Routine for CheckAgainstScalars {
        type Output = ();

        fn run<B: Backend>(self, b: B) {
            let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
            let rows: Vec<u64> = (0..64 * B::WORDS).map(|_| rng.random()).collect();
            let mut turned = vec![0; rows.len()];
            transpose(b, &rows, &mut turned);
            for (word, i, j) in (0..B::WORDS * 4096).map(|n| (n / 4096, n / 64 % 64, n % 64)) {
                assert_eq!(rows[i * B::WORDS + word] >> j & 1, turned[j * B::WORDS + word] >> i & 1);
            }

            let [x, y, z] = [0, 1, 2].map(|k| b.load(&rows[k * B::WORDS..]));
            let (low, high) = b.add3(x, y, z);
            for word in 0..B::WORDS {
                let [p, q, r] = [0, 1, 2].map(|k| rows[k * B::WORDS + word]);
                let found =
                    [low, high, b.select(x, y, z), b.without(x, y)].map(|vector| words(b, vector)[word]);
                assert_eq!(found, [p ^ q ^ r, p & q | q & r | p & r, p & q | !p & r, p & !q]);
                let mut lone = [0; WIDEST];
                lone[word] = 1 << 63;
                assert!(!b.is_zero(b.load(&lone)));
                assert_eq!(b.nonzero_words(b.load(&lone)), 1 << word);
            }
            assert!(b.is_zero(b.xor(x, x)));
        }
    }

    #[test]
    fn each_backend_agrees_with_scalar_code() {
        Simd::available().for_each(|simd| AnyBackend::new(simd).run(CheckAgainstScalars));
        CheckAgainstScalars.run(portable::Pair(scalar::Scalar));
    }
}
