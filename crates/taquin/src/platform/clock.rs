//! The clock. In a browser the standard library has none, so JavaScript's is read.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(crate) use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown", feature = "imported-clock"))]
pub(crate) use imported::Instant;
#[cfg(all(target_family = "wasm", target_os = "unknown", not(feature = "imported-clock")))]
pub(crate) use web_time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown", feature = "imported-clock"))]
#[allow(unsafe_code)]
mod imported {
    use std::time::Duration;

    #[link(wasm_import_module = "taquin")]
    unsafe extern "C" {
        /// Milliseconds since any fixed moment, such as `performance.now()`.
        safe fn now() -> f64;
    }

    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Instant(f64);

    impl Instant {
        pub fn now() -> Instant {
            Instant(now())
        }

        pub fn elapsed(&self) -> Duration {
            Duration::from_secs_f64((now() - self.0).max(0.0) / 1e3)
        }
    }
}
