//! The files of trained weights. They are built in, unless a WebAssembly host hands each over when
//! it is first needed, which keeps a page's first load small.

/// The bytes of the file with this name in the crate's `weights` folder.
#[cfg(not(all(target_family = "wasm", feature = "imported-weights")))]
macro_rules! weights {
    ($name:literal) => {
        &include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/weights/", $name))[..]
    };
}

#[cfg(all(target_family = "wasm", feature = "imported-weights"))]
macro_rules! weights {
    ($name:literal) => {
        &$crate::platform::weights::import($name)[..]
    };
}

pub(crate) use weights;

#[cfg(all(target_family = "wasm", feature = "imported-weights"))]
#[allow(unsafe_code)]
pub fn import(name: &str) -> Vec<u8> {
    #[link(wasm_import_module = "taquin")]
    unsafe extern "C" {
        /// Returns the file's length, and copies the file if that is `capacity`.
        fn read_weights(
            name: *const u8,
            name_len: usize,
            buffer: *mut u8,
            capacity: usize,
        ) -> usize;
    }
    // SAFETY: the host reads only the name, and writes no more than the buffer holds.
    let read = |buffer: &mut [u8]| unsafe {
        read_weights(name.as_ptr(), name.len(), buffer.as_mut_ptr(), buffer.len())
    };
    let mut bytes = vec![0; read(&mut [])];
    read(&mut bytes);
    bytes
}
