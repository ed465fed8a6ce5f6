//! The choice of instruction set for a count.

use std::fmt;
use std::str::FromStr;

use octoray_jobs::Worker;
pub(super) use octoray_simd::Simd;
use octoray_simd::{Arch, Routine};

use super::worker::{Counter, Limits};
use super::{Count, CountError, classes};

/// The instructions that a count runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// x86-64 with AVX-512 F and BW, as in Xeons since Skylake and AMD processors since Zen 4.
    Avx512,
    /// x86-64 with AVX2, BMI1 and BMI2.
    Avx2,
    /// Any processor. In WebAssembly built with `simd128` it uses those instructions.
    Portable,
    /// 64-bit Arm.
    Neon,
}

impl Kernel {
    /// Every kernel, the fastest first.
    pub const ALL: &[Self] = &[Self::Avx512, Self::Avx2, Self::Neon, Self::Portable];

    /// The fastest kernel that this processor can run.
    pub fn best() -> Self {
        Self::ALL.iter().copied().find(|kernel| kernel.is_available()).unwrap_or(Self::Portable)
    }

    /// Whether this processor can run the kernel.
    pub fn is_available(self) -> bool {
        self.arch().is_some()
    }

    /// The name that [`FromStr`] reads: `avx512`, `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Portable => "portable",
        }
    }

    /// The kernel's instruction set, if this processor has it.
    pub(super) fn arch(self) -> Option<Arch> {
        let is_baseline = |name| self == Self::Portable && name == "simd128";
        Arch::available().find(|arch| arch.name() == self.name() || is_baseline(arch.name()))
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Kernel {
    type Err = CountError;

    fn from_str(name: &str) -> Result<Self, CountError> {
        let kernel = Self::ALL.iter().find(|kernel| kernel.name().eq_ignore_ascii_case(name));
        kernel.copied().ok_or_else(|| CountError::UnknownKernel(name.to_owned()))
    }
}

/// A worker on the kernel that `count` has chosen. The `limits` are the join's.
pub(super) fn worker(count: &Count, limits: Limits) -> Box<dyn Worker + '_> {
    let arch = count.kernel.arch().expect("a count takes only a kernel that runs here");
    match &count.by_classes {
        None => arch.run(NewJoin { count, limits }),
        Some(units) => arch.run(NewClasses { count, units }),
    }
}

struct NewJoin<'a> {
    count: &'a Count,
    limits: Limits,
}

impl<'a> Routine for NewJoin<'a> {
    type Output = Box<dyn Worker + 'a>;

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        Box::new(Counter::new(simd, self.count, self.limits))
    }
}

struct NewClasses<'a> {
    count: &'a Count,
    units: &'a classes::Units,
}

impl<'a> Routine for NewClasses<'a> {
    type Output = Box<dyn Worker + 'a>;

    const COUNTS_BITS: bool = true;

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        Box::new(classes::Counter::new(simd, self.count, self.units))
    }
}
