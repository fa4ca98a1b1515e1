//! A long proof's progress, in a file.
//!
//! The file is one JSON object, which `docs/proofs.md` describes. It is about the normalised board
//! and does not depend on the tables, so a proof may resume with other ones.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    prover::{Bookmark, Prover},
    race,
};
use crate::{
    Move, Progress,
    rules::Position,
    search::{Control, anytime::construct},
};

const VERSION: u64 = 1;
const SAVE_EVERY: Duration = Duration::from_secs(1);
/// Enough for any solution of the largest board.
const MAX_BYTES: u64 = 128 << 20;

#[derive(Serialize, Deserialize)]
struct Saved<Proof> {
    taquin_checkpoint: u64,
    proof: Proof,
    /// A changed digit must not pass for a proven bound.
    checksum: String,
}

#[derive(Serialize, Deserialize)]
struct Proof {
    size: String,
    blank_home: usize,
    homes: Vec<u16>,
    best: String,
    lower_bound: usize,
    refuted_before: String,
    expected_nodes: u64,
}

/// Runs the race from where `file` left it, and keeps `file` up to date.
pub(super) fn race(file: &Path, prover: &mut Prover, control: &Control) -> Result<(), String> {
    let start = prover.start;
    let name = |fault: &dyn std::fmt::Display| {
        format!("cannot use the checkpoint {}: {fault}", file.display())
    };
    match File::open(file) {
        Ok(saved) => {
            prover.bookmark = resume(saved, start, control).map_err(|fault| name(&fault))?
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => control.offer(construct(start)),
        Err(error) => return Err(name(&error)),
    }
    // A bookmark is true only of the bound at which it was made.
    let latest = Mutex::new((control.lower_bound(), prover.bookmark.clone(), Instant::now()));
    let save =
        |bound, bookmark: &Bookmark| write(file, &Proof::new(start, bound, bookmark, control));
    save(control.lower_bound(), &prover.bookmark).map_err(|error| name(&error))?;
    let save_or_warn = |bound, bookmark: &Bookmark| {
        if let Err(error) = save(bound, bookmark) {
            control.observer.progress(Progress::Note(&name(&error)));
        }
    };
    race::run(prover, control, &|bookmark| {
        let mut latest = latest.lock().unwrap_or_else(PoisonError::into_inner);
        (latest.0, latest.1) = (control.lower_bound(), bookmark.clone());
        if latest.2.elapsed() >= SAVE_EVERY {
            latest.2 = Instant::now();
            save_or_warn(latest.0, bookmark);
        }
    });
    match latest.into_inner().unwrap_or_else(PoisonError::into_inner) {
        (bound, bookmark, _) if bound == control.lower_bound() => save_or_warn(bound, &bookmark),
        _ => save_or_warn(control.lower_bound(), &Bookmark::default()),
    }
    Ok(())
}

/// Hands the saved solution and bound to `control`, and returns the saved bookmark.
fn resume(file: File, start: &Position, control: &Control) -> Result<Bookmark, String> {
    let damaged = || "it is damaged, or is not a checkpoint".to_owned();
    let reader = io::BufReader::new(file.take(MAX_BYTES));
    let saved: Saved<serde_json::Value> = serde_json::from_reader(reader).map_err(|_| damaged())?;
    if saved.taquin_checkpoint != VERSION {
        return Err(format!(
            "it has version {}, and this program reads {VERSION}",
            saved.taquin_checkpoint
        ));
    }
    let proof =
        Proof::deserialize(saved.proof).ok().filter(|proof| proof.checksum() == saved.checksum);
    let proof = proof.ok_or_else(damaged)?;
    if (&proof.size, proof.blank_home, &proof.homes)
        != (&start.size.to_string(), start.blank_home, &start.homes)
    {
        return Err("it belongs to another board or goal".to_owned());
    }
    let moves = |letters: &str| letters.chars().map(Move::from_letter).collect::<Option<Vec<_>>>();
    let (best, resume) =
        moves(&proof.best).zip(moves(&proof.refuted_before)).ok_or_else(damaged)?;
    let gap = best.len().checked_sub(proof.lower_bound);
    if !start.is_solved_by(&best) || gap.is_none_or(|gap| gap % 2 == 1) {
        return Err(damaged());
    }
    control.prove(proof.lower_bound);
    control.offer(best);
    let resume = if control.lower_bound() == proof.lower_bound { resume } else { Vec::new() };
    Ok(Bookmark { expected: proof.expected_nodes.min(1 << 56), resume })
}

impl Proof {
    fn new(start: &Position, lower_bound: usize, bookmark: &Bookmark, control: &Control) -> Proof {
        let letters = |moves: &[Move]| moves.iter().map(|step| step.letter()).collect();
        Proof {
            size: start.size.to_string(),
            blank_home: start.blank_home,
            homes: start.homes.clone(),
            best: letters(&control.best().unwrap_or_default()),
            lower_bound,
            refuted_before: letters(&bookmark.resume),
            expected_nodes: bookmark.expected,
        }
    }

    fn checksum(&self) -> String {
        format!("{:016x}", xxh3_64(&serde_json::to_vec(self).expect("plain data serialises")))
    }
}

fn write(file: &Path, proof: &Proof) -> io::Result<()> {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut partial = tempfile::NamedTempFile::new_in(folder.unwrap_or(Path::new(".")))?;
    let saved = Saved { taquin_checkpoint: VERSION, proof, checksum: proof.checksum() };
    io::Write::write_all(&mut partial, &serde_json::to_vec(&saved)?)?;
    partial.as_file().sync_all()?;
    partial.persist(file).map(drop).map_err(|error| error.error)
}
