//! Writing a file that a kill or a full disk never leaves half done.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

/// Lets `write` fill the file `draft`, which then becomes `path`, or on a failure is deleted.
///
/// Callers give each draft a fixed name, so that they can find what a kill has left.
pub(crate) fn replace(
    path: &Path,
    draft: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let written = File::create(draft).and_then(|mut file| write(&mut file));
    written.and_then(|()| fs::rename(draft, path)).inspect_err(|_| _ = fs::remove_file(draft))
}
