//! Keeps a long proof's progress in a file.

mod file;

use std::{fs::File, io, path::Path, sync::Mutex, time::Duration};

use super::race;
use crate::{
    Note,
    anytime::construct,
    platform::{Instant, threads::lock},
    proof::{ProofProgress, Prover},
    search::SearchContext,
};

const SAVE_EVERY: Duration = Duration::from_secs(1);

/// Runs the race from where `path` left it, and keeps `path` up to date.
pub(super) fn race(
    path: &Path,
    prover: &mut Prover,
    wants_proof: bool,
    context: &SearchContext,
) -> Result<(), String> {
    let start = prover.start;
    let name = |fault: &dyn std::fmt::Display| {
        format!("cannot use the checkpoint {}: {fault}", path.display())
    };
    match File::open(path) {
        Ok(saved) => {
            prover.progress = file::resume(saved, start, context).map_err(|fault| name(&fault))?
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => context.offer(construct(start)),
        Err(error) => return Err(name(&error)),
    }
    let save = |progress: &ProofProgress| file::write(path, start, progress, context);
    save(&prover.progress).map_err(|error| name(&error))?;
    let latest = Mutex::new((prover.progress.clone(), Instant::now()));
    let save_or_warn = |progress: &ProofProgress| {
        if let Err(error) = save(progress) {
            context.observer.note(&Note::new(name(&error)));
        }
    };
    race::run(prover, wants_proof, context, &|progress| {
        let (latest, saved) = &mut *lock(&latest);
        latest.clone_from(progress);
        if saved.elapsed() >= SAVE_EVERY {
            *saved = Instant::now();
            save_or_warn(progress);
        }
    });
    save_or_warn(&lock(&latest).0);
    Ok(())
}
