//! Memory for large tables.

use std::{
    io,
    ops::{Deref, DerefMut},
};

use memmap2::MmapMut;

/// Zeroed words, on huge pages where the system has them: random reads then seldom miss the TLB.
#[derive(Debug)]
pub(crate) struct TableBuffer {
    map: MmapMut,
    len: usize,
}

impl TableBuffer {
    pub fn zeroed(len: usize) -> io::Result<TableBuffer> {
        // Only whole huge pages are aligned and granted.
        let map = MmapMut::map_anon((4 * len).max(1).next_multiple_of(2 << 20))?;
        // Only advice: the tables work without it.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(TableBuffer { map, len })
    }
}

impl Deref for TableBuffer {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        bytemuck::cast_slice(&self.map[..4 * self.len])
    }
}

impl DerefMut for TableBuffer {
    fn deref_mut(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.map[..4 * self.len])
    }
}
