//! Tables on disk.
//!
//! A table is the file `NAME.v1.table`: eight bytes of magic, a checksum, and its words. The
//! checksum also covers the file's name, so a renamed or foreign table never passes for another.
//!
//! The folder may hold anything else too. Only files that bear a table's name are ever touched.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use xxhash_rust::xxh3::Xxh3;

use crate::{Size, platform::files};

const SUFFIX: &str = ".v1.table";
const DRAFT_SUFFIX: &str = ".partial";
const LOCK_SUFFIX: &str = ".lock";
const MAGIC: &[u8; 8] = b"taquin/1";
const HEADER_BYTES: usize = 16;
/// Small enough to be summed while it is still in the processor's cache.
const CHUNK_BYTES: usize = 1 << 18;

/// The folder in which tables are kept between runs.
#[derive(Debug)]
pub struct TableCache {
    folder: PathBuf,
    has_failed: AtomicBool,
}

/// A table in a [`TableCache`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CachedTable {
    /// Its name, which starts with the size of board that it is for, the shorter side first.
    pub name: String,
    /// The size of its file.
    pub bytes: u64,
}

impl CachedTable {
    /// Whether it is for boards of this size. A board and its transpose share their tables.
    pub fn serves(&self, size: Size) -> bool {
        self.name.starts_with(&format!("{}-", size.min(size.transposed())))
    }
}

/// The right to write one table, until it is dropped.
pub(super) struct TableLock(File);

impl Drop for TableLock {
    /// Closing the file is not enough: a process that was forked meanwhile has it open too.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

impl TableCache {
    /// The cache in `folder`, which is created when a table is first saved.
    pub fn new(folder: PathBuf) -> TableCache {
        TableCache { folder, has_failed: false.into() }
    }

    /// The cache in `TAQUIN_CACHE_DIR`, or else in the platform's cache folder if there is one.
    #[cfg(feature = "cache")]
    pub fn standard() -> Option<TableCache> {
        let chosen = std::env::var_os("TAQUIN_CACHE_DIR").filter(|folder| !folder.is_empty());
        let platform = || Some(directories::BaseDirs::new()?.cache_dir().join("taquin"));
        chosen.map(PathBuf::from).or_else(platform).map(TableCache::new)
    }

    /// The cache's folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The tables that are there, by name. It first deletes any that a killed process half wrote.
    pub fn list(&self) -> io::Result<Vec<CachedTable>> {
        self.sweep();
        let names = self.names_ending(SUFFIX)?.into_iter();
        let sized = |name: String| Some(CachedTable { bytes: self.bytes(&name)?, name });
        Ok(names.filter_map(sized).collect())
    }

    /// Reads a whole table, and fails if it is damaged or is not what its name says.
    pub fn verify(&self, table: &CachedTable) -> io::Result<()> {
        let (mut file, expected) = self.open(&table.name)?;
        let mut sum = checksum(&table.name);
        io::copy(&mut file, &mut sum)?;
        check(sum.digest() == expected, "its checksum is wrong")
    }

    /// Deletes a table.
    pub fn remove(&self, table: &CachedTable) -> io::Result<()> {
        fs::remove_file(self.path(&table.name, SUFFIX))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.bytes(name).is_some()
    }

    /// The number of words in a table, if it is there.
    pub(super) fn words(&self, name: &str) -> Option<usize> {
        Some((self.bytes(name)? as usize).saturating_sub(HEADER_BYTES) / 4)
    }

    pub(super) fn read(&self, name: &str, words: &mut [u32]) -> io::Result<()> {
        let (mut file, expected) = self.open(name)?;
        let bytes = bytemuck::cast_slice_mut::<u32, u8>(words);
        check(
            file.metadata()?.len() == (HEADER_BYTES + bytes.len()) as u64,
            "its length is wrong",
        )?;
        let mut sum = checksum(name);
        for chunk in bytes.chunks_mut(CHUNK_BYTES) {
            file.read_exact(chunk)?;
            sum.update(chunk);
        }
        check(sum.digest() == expected, "its checksum is wrong")
    }

    /// Saves a table whose [lock](Self::try_lock) is held. It appears whole or not at all.
    pub(super) fn write(&self, name: &str, words: &[u32]) -> io::Result<()> {
        self.sweep();
        let bytes = bytemuck::cast_slice(words);
        let mut sum = checksum(name);
        sum.update(bytes);
        // In native byte order, like the words, so that another order fails the check.
        let parts = [MAGIC, &sum.digest().to_ne_bytes(), bytes];
        files::replace(&self.path(name, SUFFIX), &self.path(name, DRAFT_SUFFIX), |draft| {
            parts.iter().try_for_each(|part| draft.write_all(part))
        })
    }

    /// The right to write a table. `None` while another has it.
    pub(super) fn try_lock(&self, name: &str) -> io::Result<Option<TableLock>> {
        fs::create_dir_all(&self.folder)?;
        let file = files::open_lock(&self.path(name, LOCK_SUFFIX))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(TableLock(file))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    #[cfg(feature = "cache")]
    pub(crate) fn free_bytes(&self) -> io::Result<u64> {
        fs::create_dir_all(&self.folder)?;
        fs4::available_space(&self.folder)
    }

    /// Records that saving failed. True the first time, which is the only one worth a note.
    pub(super) fn is_first_failure(&self) -> bool {
        !self.has_failed.swap(true, Relaxed)
    }

    /// Deletes what killed processes left half written.
    fn sweep(&self) {
        for name in self.names_ending(DRAFT_SUFFIX).unwrap_or_default() {
            if let Ok(Some(_lock)) = self.try_lock(&name) {
                let _ = fs::remove_file(self.path(&name, DRAFT_SUFFIX));
            }
        }
    }

    fn open(&self, name: &str) -> io::Result<(File, u64)> {
        let mut file = File::open(self.path(name, SUFFIX))?;
        let mut header = [[0; 8]; 2];
        let whole = file.read_exact(header.as_flattened_mut()).is_ok();
        check(whole && &header[0] == MAGIC, "it is not a table of this version")?;
        Ok((file, u64::from_ne_bytes(header[1])))
    }

    fn bytes(&self, name: &str) -> Option<u64> {
        let about = fs::metadata(self.path(name, SUFFIX)).ok()?;
        about.is_file().then_some(about.len())
    }

    /// The names of the tables that have a file with this suffix.
    fn names_ending(&self, suffix: &str) -> io::Result<Vec<String>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let name = |entry: fs::DirEntry| {
            Some(entry.file_name().to_str()?.strip_suffix(suffix)?.to_owned())
        };
        let mut names: Vec<_> = entries.flatten().filter_map(name).collect();
        names.retain(|name| is_table_name(name));
        names.sort();
        Ok(names)
    }

    fn path(&self, name: &str, suffix: &str) -> PathBuf {
        self.folder.join(format!("{name}{suffix}"))
    }
}

/// Whether taquin could have named a table so: `4x4-blank0-tiles76`, a pruner's `4x4-moves10`, or
/// a variant's `2x3-mtm-0ab___-bcc`.
fn is_table_name(name: &str) -> bool {
    let is_number = |text: &str, radix| !text.is_empty() && text.chars().all(|c| c.is_digit(radix));
    let is_pair = |text: &str, separator, radix| {
        let pair = text.split_once::<&str>(separator);
        pair.is_some_and(|(first, second)| is_number(first, 10) && is_number(second, radix))
    };
    if let Some((size, depth)) = name.split_once("-moves") {
        is_pair(size, "x", 10) && is_number(depth, 10)
    } else if let Some((size, group)) = name.split_once("-blank") {
        is_pair(size, "x", 10) && is_pair(group, "-tiles", 16)
    } else if let Some((size, goal)) = name.split_once("-mtm-").or(name.split_once("-stm-")) {
        let is_drawn = goal.chars().all(|cell| matches!(cell, 'a'..='p' | '0' | '_' | '-'));
        let cells = goal.split('-').next().map(str::len);
        is_drawn && size.parse().is_ok_and(|size: Size| Some(size.cells()) == cells)
    } else {
        false
    }
}

fn checksum(name: &str) -> Xxh3 {
    let mut sum = Xxh3::new();
    sum.update(name.as_bytes());
    sum
}

fn check(holds: bool, fault: &str) -> io::Result<()> {
    holds.then_some(()).ok_or_else(|| io::Error::new(io::ErrorKind::InvalidData, fault))
}
