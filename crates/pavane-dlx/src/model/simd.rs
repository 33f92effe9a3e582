//! The instruction sets that the vector kernels are compiled for.

use strum::{Display, EnumString, VariantArray};

use crate::model::Error;

/// A backend of the vector kernels. Every backend gives the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Simd {
    /// The fastest that this CPU has.
    #[default]
    Auto,
    /// AVX-512 (F, BW, DQ and VL): Intel's servers since Skylake, AMD since Zen 4.
    Avx512,
    /// AVX2 with BMI2.
    Avx2,
    /// Plain Rust, written for the compiler to vectorise.
    Portable,
}

impl Simd {
    /// The backends that this CPU runs, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Avx512, Self::Avx2, Self::Portable].into_iter().filter(|simd| simd.is_available())
    }

    pub(crate) fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    /// Whether this CPU runs the backend.
    pub fn is_available(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        macro_rules! has {
            ($($feature:tt),+) => { $(is_x86_feature_detected!($feature))&&+ };
        }
        match self {
            Self::Auto | Self::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => has!("avx2", "bmi1", "bmi2", "popcnt", "lzcnt"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Self::Avx2.is_available() && has!("avx512f", "avx512bw", "avx512dq", "avx512vl"),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 | Self::Avx512 => false,
        }
    }

    /// The backend that will run: never `Auto`, and always one that this CPU has.
    pub fn resolve(self) -> Result<Self, Error> {
        self.resolve_among(Self::available())
    }

    /// `available` has the fastest first.
    fn resolve_among(self, mut available: impl Iterator<Item = Self>) -> Result<Self, Error> {
        available.find(|&simd| self == Self::Auto || self == simd).ok_or(Error::Unsupported(self))
    }
}

#[cfg(test)]
mod tests {
    use super::Error::Unsupported;
    use super::Simd::*;

    #[test]
    fn a_backend_is_refused_where_the_cpu_lacks_it() {
        let on = |cpu: &[super::Simd]| {
            [Auto, Avx512, Avx2, Portable].map(|simd| simd.resolve_among(cpu.iter().copied()))
        };
        assert_eq!(on(&[Avx2, Portable]), [Ok(Avx2), Err(Unsupported(Avx512)), Ok(Avx2), Ok(Portable)]);
        assert_eq!(
            on(&[Portable]),
            [Ok(Portable), Err(Unsupported(Avx512)), Err(Unsupported(Avx2)), Ok(Portable)]
        );
    }
}
