//! The choice of instruction set.

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use crate::backend::neon::Neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use crate::backend::simd128::Simd128;
#[cfg(target_arch = "x86_64")]
use crate::backend::{avx2::Avx2, avx512::Avx512};
use crate::{Portable, Simd};

/// An inner loop, written once for every instruction set.
pub trait Routine {
    /// What the loop returns.
    type Output;

    /// Whether it leans on counting, reversing or rotating bits. It is then compiled once more, for
    /// the processors with AVX-512 that do each in one or two instructions.
    const COUNTS_BITS: bool = false;

    /// Mark it `#[inline(always)]`, so that it is compiled with the instruction set's features.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Arch(Backend);

#[derive(Clone, Copy, Debug)]
enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512<false>, Option<Avx512<true>>),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(Simd128),
    Portable,
}

impl Arch {
    /// Every instruction set that runs here, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let backends = [
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(|simd| Backend::Avx512(simd, Avx512::detect())),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Backend::Avx2),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Neon::detect().map(Backend::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Backend::Simd128(Simd128)),
            Some(Backend::Portable),
        ];
        backends.into_iter().flatten().map(Self)
    }

    /// The fastest instruction set that runs here.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self(Backend::Portable))
    }

    /// `avx512`, `avx2`, `neon`, `simd128` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(..) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => "avx2",
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Backend::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Backend::Simd128(_) => "simd128",
            Backend::Portable => "portable",
        }
    }

    /// Runs `routine`, compiled for this instruction set.
    #[inline]
    pub fn run<R: Routine>(self, routine: R) -> R::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(simd, newer) => {
                if R::COUNTS_BITS
                    && let Some(simd) = newer
                {
                    return run_on(simd, routine);
                }
                run_on(simd, routine)
            }
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(simd) => run_on(simd, routine),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Backend::Neon(simd) => run_on(simd, routine),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Backend::Simd128(simd) => run_on(simd, routine),
            Backend::Portable => run_on(Portable, routine),
        }
    }
}

#[inline(always)]
fn run_on<R: Routine>(simd: impl Simd, routine: R) -> R::Output {
    simd.vectorize(
        #[inline(always)]
        || routine.run(simd),
    )
}
