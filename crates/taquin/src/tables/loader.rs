//! Gets one table: from the cache if it is there and sound, else by building and saving it.

use std::{fs::File, io};

use super::{TableCache, build::build, index::Index, pattern::Pattern, plan::Plan, pruner};
use crate::{Observer, Progress};

/// No pruner comes near this many words, so a longer file is not read.
const MAX_PRUNER_WORDS: usize = 1 << 24;

#[derive(Clone, Copy)]
pub(crate) struct TableLoader<'a> {
    pub cache: Option<&'a TableCache>,
    pub threads: usize,
    pub observer: &'a dyn Observer,
    pub duty: OnMissing,
}

/// What to do about a table that the cache cannot give.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OnMissing {
    GiveUp,
    /// Build it, and save it if that is possible.
    Build,
    /// Build it, and fail unless it is saved.
    Save,
}

impl TableLoader<'_> {
    /// Makes sure that the cache holds all of a plan, with one table in memory at a time.
    #[cfg(feature = "cache")]
    pub fn save_all(&self, plan: &Plan) -> io::Result<()> {
        for pattern in plan.patterns() {
            let index = Index::new(plan.size, pattern.tiles());
            self.pattern(
                pattern,
                &index,
                &mut crate::platform::TableBuffer::zeroed(index.table_words())?,
            )?;
        }
        self.pruner(plan).map(drop)
    }

    /// Fills `bits`.
    pub fn pattern(&self, pattern: Pattern, index: &Index, bits: &mut [u32]) -> io::Result<()> {
        let name = &pattern.name();
        let read = |cache: &TableCache| cache.read(name, bits);
        let Some(lock) = self.read_or_lock(name, self.duty, read)? else { return Ok(()) };
        let keep_going = |share| {
            self.observer.progress(Progress::Building { name, share });
            !self.observer.cancelled()
        };
        if !build(pattern, index, bits, self.threads, &keep_going) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        self.observer.progress(Progress::Building { name, share: 1.0 });
        self.save(name, bits, lock)
    }

    /// A pruner is small, so it is always built when it is missing.
    pub fn pruner(&self, plan: &Plan) -> io::Result<Vec<u32>> {
        let (name, mut words) = (&plan.pruner_name(), Vec::new());
        let read = |cache: &TableCache| {
            words.resize(cache.words(name).unwrap_or(0).min(MAX_PRUNER_WORDS), 0);
            cache.read(name, &mut words)
        };
        if let Some(lock) = self.read_or_lock(name, OnMissing::Build, read)? {
            words = pruner::build(plan.size, plan.pruner_depth, self.threads);
            self.save(name, &words, lock)?;
        }
        Ok(words)
    }

    /// `None` once the table is read. Otherwise the caller must build it, and gets the lock that
    /// saving needs, or the reason why there is none.
    fn read_or_lock(
        &self,
        name: &str,
        duty: OnMissing,
        mut read: impl FnMut(&TableCache) -> io::Result<()>,
    ) -> io::Result<Option<io::Result<File>>> {
        let mut try_read = || match self.cache {
            Some(cache) if cache.has(name) => read(cache),
            _ => Err(io::ErrorKind::NotFound.into()),
        };
        let Err(fault) = try_read() else { return Ok(None) };
        if fault.kind() != io::ErrorKind::NotFound {
            let remedy = if duty == OnMissing::GiveUp {
                "skipping it until `taquin tables build` is run"
            } else {
                "rebuilding it"
            };
            self.note(&format!("cannot use the cached table {name} ({fault}); {remedy}"));
        }
        if duty == OnMissing::GiveUp {
            return Err(fault);
        }
        let Some(cache) = self.cache else { return Ok(Some(Err(fault))) };
        match cache.lock(name, self.observer) {
            Err(error) if self.duty == OnMissing::Save => Err(error),
            // Another process may have built it while this one waited.
            Ok(_) if try_read().is_ok() => Ok(None),
            lock => Ok(Some(lock)),
        }
    }

    fn save(&self, name: &str, words: &[u32], lock: io::Result<File>) -> io::Result<()> {
        let Some(cache) = self.cache else { return Ok(()) };
        match lock.and_then(|_held| cache.write(name, words)) {
            Err(error) if self.duty != OnMissing::Save => {
                if cache.is_first_failure() {
                    self.note(&format!(
                        "cannot save tables in {}: {error}",
                        cache.folder().display()
                    ));
                }
                Ok(())
            }
            saved => saved,
        }
    }

    fn note(&self, text: &str) {
        self.observer.progress(Progress::Note(text));
    }
}
