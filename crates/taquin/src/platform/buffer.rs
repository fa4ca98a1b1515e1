//! Memory for large tables. Running out of it is an error, not the end of the program.

use std::{
    io,
    ops::{Deref, DerefMut},
};

/// Zeroed words on the heap.
pub(crate) fn zeroed_words(len: usize) -> io::Result<Vec<u32>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| io::ErrorKind::OutOfMemory.into())
}

/// Zeroed words, on huge pages where the system has them: random reads then seldom miss the TLB.
#[derive(Debug)]
pub(crate) struct TableBuffer {
    #[cfg(target_os = "linux")]
    storage: memmap2::MmapMut,
    #[cfg(not(target_os = "linux"))]
    storage: Vec<u32>,
    len: usize,
}

impl TableBuffer {
    #[cfg(target_os = "linux")]
    pub fn zeroed(len: usize) -> io::Result<TableBuffer> {
        const HUGE_PAGE_BYTES: usize = 2 << 20;
        // Only whole huge pages are aligned and granted.
        let bytes = (size_of::<u32>() * len).max(1).next_multiple_of(HUGE_PAGE_BYTES);
        let storage = memmap2::MmapMut::map_anon(bytes)?;
        // Only advice: the tables work without it.
        let _ = storage.advise(memmap2::Advice::HugePage);
        Ok(TableBuffer { storage, len })
    }

    #[cfg(not(target_os = "linux"))]
    pub fn zeroed(len: usize) -> io::Result<TableBuffer> {
        Ok(TableBuffer { storage: zeroed_words(len)?, len })
    }
}

impl Deref for TableBuffer {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        &bytemuck::cast_slice(&self.storage[..])[..self.len]
    }
}

impl DerefMut for TableBuffer {
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut bytemuck::cast_slice_mut(&mut self.storage[..])[..self.len]
    }
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::*;

    #[test]
    fn memory_that_no_machine_has_is_an_error() {
        let words = 1 << 60;
        assert_eq!(zeroed_words(words).unwrap_err().kind(), io::ErrorKind::OutOfMemory);
        assert_eq!(TableBuffer::zeroed(words).unwrap_err().kind(), io::ErrorKind::OutOfMemory);
    }
}
