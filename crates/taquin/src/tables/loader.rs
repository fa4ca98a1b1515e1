//! Gets one table: from the cache if it is there and sound, else by building and saving it.

use std::{io, time::Duration};

use super::{TableCache, cache::TableLock};
use crate::{Advice, Note, Observer, Progress, Size, platform::Instant};

const LOCK_RETRY: Duration = Duration::from_millis(10);
/// A wait for another process that is shorter than this is not worth a note.
const SILENT_WAIT: Duration = Duration::from_secs(1);
/// No small table comes near this many words, so a longer file is not read.
const MAX_SMALL_WORDS: usize = 1 << 24;

#[derive(Clone, Copy)]
pub(crate) struct TableLoader<'a> {
    pub cache: Option<&'a TableCache>,
    pub threads: usize,
    pub observer: &'a dyn Observer,
    pub on_missing: OnMissing,
}

/// What to do about a table that the cache cannot give.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OnMissing {
    GiveUp,
    /// Build it, and save it if that is possible.
    Build,
    /// Build it, and fail unless it is saved. The user has asked for it, so it stays in the cache.
    Save,
}

impl TableLoader<'_> {
    /// Fills `words` with a table. If it must be built, `build` gets the words and a function
    /// that is told the share done and says whether to keep going.
    pub fn table(
        &self,
        name: &str,
        size: Size,
        words: &mut [u32],
        build: impl FnOnce(&mut [u32], &(dyn Fn(f64) -> bool + Sync)) -> io::Result<()>,
    ) -> io::Result<()> {
        let read = |cache: &TableCache| cache.read(name, words);
        let Cached::Missing(lock) = self.look_up(name, size, self.on_missing, read)? else {
            return Ok(());
        };
        build(words, &|share| {
            self.observer.progress(Progress::Building { name, share });
            !self.observer.cancelled()
        })?;
        self.observer.progress(Progress::Building { name, share: 1.0 });
        self.save(name, words, lock)
    }

    /// A table whose length is not known beforehand. It is always built when it is missing.
    pub fn small_table(
        &self,
        name: &str,
        size: Size,
        build: impl FnOnce() -> Vec<u32>,
    ) -> io::Result<Vec<u32>> {
        let mut words = Vec::new();
        let read = |cache: &TableCache| {
            words.resize(cache.words(name).unwrap_or(0).min(MAX_SMALL_WORDS), 0);
            cache.read(name, &mut words)
        };
        if let Cached::Missing(lock) = self.look_up(name, size, OnMissing::Build, read)? {
            words = build();
            self.save(name, &words, lock)?;
        }
        Ok(words)
    }

    /// Lets `read` take a table from the cache, or else gets ready for it to be built.
    fn look_up(
        &self,
        name: &str,
        size: Size,
        on_missing: OnMissing,
        mut read: impl FnMut(&TableCache) -> io::Result<()>,
    ) -> io::Result<Cached> {
        let mut try_read = || match self.cache {
            Some(cache) if cache.has(name) => {
                read(cache).map(|()| cache.record_use(name, self.is_asked_for()))
            }
            _ => Err(io::ErrorKind::NotFound.into()),
        };
        let Err(fault) = try_read() else { return Ok(Cached::Read) };
        if fault.kind() != io::ErrorKind::NotFound {
            let problem = format!("cannot use the cached table {name} ({fault})");
            self.observer.note(&if on_missing == OnMissing::GiveUp {
                Note::new(format!("{problem}, so it is skipped"))
                    .with_advice(Advice::BuildTables(size))
            } else {
                Note::new(format!("{problem}; rebuilding it"))
            });
        }
        if on_missing == OnMissing::GiveUp {
            return Err(fault);
        }
        let Some(cache) = self.cache else { return Ok(Cached::Missing(Err(fault))) };
        match self.wait_for_lock(cache, name) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Err(error),
            Err(error) if self.is_asked_for() => Err(error),
            // Another process may have built it while this one waited.
            Ok(_) if try_read().is_ok() => Ok(Cached::Read),
            lock => Ok(Cached::Missing(lock)),
        }
    }

    fn is_asked_for(&self) -> bool {
        self.on_missing == OnMissing::Save
    }

    /// Waits until no other process is building this table.
    fn wait_for_lock(&self, cache: &TableCache, name: &str) -> io::Result<TableLock> {
        let began = Instant::now();
        let mut has_told = false;
        loop {
            if let Some(lock) = cache.try_lock(name)? {
                return Ok(lock);
            }
            if self.observer.cancelled() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            if !has_told && began.elapsed() >= SILENT_WAIT {
                let text = format!("waiting for another process to build the table {name}");
                self.observer.note(&Note::new(text));
                has_told = true;
            }
            std::thread::sleep(LOCK_RETRY);
        }
    }

    fn save(&self, name: &str, words: &[u32], lock: io::Result<TableLock>) -> io::Result<()> {
        let Some(cache) = self.cache else { return Ok(()) };
        match lock.and_then(|_held| cache.write(name, words, self.is_asked_for())) {
            Err(error) if !self.is_asked_for() => {
                if cache.is_first_failure() {
                    let folder = cache.folder().display();
                    let note = Note::new(format!("cannot save tables in {folder}: {error}"));
                    self.observer.note(&note.with_advice(Advice::ChooseCacheFolder));
                }
                Ok(())
            }
            saved => saved,
        }
    }
}

/// What came of looking for a table in the cache.
enum Cached {
    Read,
    /// It must be built. This is the lock that saving it needs, or the reason why there is none.
    Missing(io::Result<TableLock>),
}
