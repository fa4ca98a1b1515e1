//! Keeps a long proof's progress in a file.

mod file;

use std::{fs::File, io, path::Path, sync::Mutex, time::Duration};

use super::{
    prover::{Bookmark, Prover},
    race,
};
use crate::{
    Note,
    anytime::construct,
    platform::{Instant, threads::lock},
    search::SearchContext,
};

const SAVE_EVERY: Duration = Duration::from_secs(1);

/// Runs the race from where `path` left it, and keeps `path` up to date.
pub(super) fn race(
    path: &Path,
    prover: &mut Prover,
    context: &SearchContext,
) -> Result<(), String> {
    let start = prover.start;
    let name = |fault: &dyn std::fmt::Display| {
        format!("cannot use the checkpoint {}: {fault}", path.display())
    };
    match File::open(path) {
        Ok(saved) => {
            prover.bookmark = file::resume(saved, start, context).map_err(|fault| name(&fault))?
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => context.offer(construct(start)),
        Err(error) => return Err(name(&error)),
    }
    let save = |bookmark: &Bookmark| file::write(path, start, bookmark, context);
    save(&prover.bookmark).map_err(|error| name(&error))?;
    let latest = Mutex::new((prover.bookmark.clone(), Instant::now()));
    let save_or_warn = |bookmark: &Bookmark| {
        if let Err(error) = save(bookmark) {
            context.observer.note(&Note::new(name(&error)));
        }
    };
    race::run(prover, context, &|bookmark| {
        let (latest, saved) = &mut *lock(&latest);
        latest.clone_from(bookmark);
        if saved.elapsed() >= SAVE_EVERY {
            *saved = Instant::now();
            save_or_warn(bookmark);
        }
    });
    save_or_warn(&lock(&latest).0);
    Ok(())
}
