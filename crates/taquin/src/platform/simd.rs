//! Chooses the processor's instructions at run time.
#![allow(unsafe_code)]

use std::{fmt, sync::LazyLock};

/// A family of processor instructions. All give solutions of the same length.
///
/// ```
/// println!("searching with {}", taquin::Simd::in_use());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Simd {
    /// What every processor has.
    Portable,
    /// AVX2, with the bit instructions that came with it.
    Avx2,
    /// AVX-512, its foundation and its byte and word instructions.
    Avx512,
}

/// The environment variable `TAQUIN_SIMD` names no family of instructions.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("TAQUIN_SIMD is avx512, avx2 or portable, not {0:?}")]
pub struct SimdError(String);

impl Simd {
    /// From narrow to wide.
    const ALL: [Simd; 3] = [Simd::Portable, Simd::Avx2, Simd::Avx512];

    /// The widest that this processor has and the environment allows. It is chosen once, and a
    /// setting that [`allowed`](Self::allowed) refuses is ignored.
    pub fn in_use() -> Simd {
        static IN_USE: LazyLock<Simd> = LazyLock::new(|| {
            let allowed = Simd::allowed().unwrap_or(Simd::Avx512);
            Simd::available().filter(|&simd| simd <= allowed).max().unwrap_or(Simd::Portable)
        });
        *IN_USE
    }

    /// The widest that the environment variable `TAQUIN_SIMD` allows: any, if it is not set.
    pub fn allowed() -> Result<Simd, SimdError> {
        let setting = std::env::var_os("TAQUIN_SIMD").unwrap_or_default();
        let setting = setting.to_string_lossy();
        if setting.is_empty() {
            return Ok(Simd::Avx512);
        }
        let is_named = |simd: &Simd| setting.trim().eq_ignore_ascii_case(&simd.to_string());
        Simd::ALL.into_iter().find(is_named).ok_or_else(|| SimdError(setting.into_owned()))
    }

    /// Those that this processor has, from narrow to wide.
    pub(crate) fn available() -> impl Iterator<Item = Simd> {
        Simd::ALL.into_iter().filter(|simd| simd.is_available())
    }

    /// Runs `work`, compiled for AVX2 if that is allowed here. Only inlined code gets the wider
    /// instructions, so mark the closure and what it calls `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self >= Simd::Avx2 && Simd::Avx2.is_available() {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: the processor has just said that it has these instructions.
            return unsafe { with_avx2(work) };
        }
        work()
    }

    #[cfg(target_arch = "x86_64")]
    #[inline]
    fn is_available(self) -> bool {
        use std::arch::is_x86_feature_detected as has;
        match self {
            Simd::Portable => true,
            Simd::Avx2 => has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt"),
            Simd::Avx512 => has!("avx512f") && has!("avx512bw") && has!("popcnt"),
        }
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn is_available(self) -> bool {
        self == Simd::Portable
    }
}

/// `portable`, `avx2` or `avx512`.
impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Simd::Portable => "portable",
            Simd::Avx2 => "avx2",
            Simd::Avx512 => "avx512",
        })
    }
}
