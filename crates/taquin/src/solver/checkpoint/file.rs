//! The checkpoint's format: one JSON object, which `docs/proofs.md` describes.
//!
//! It is about the normalised board, and a proof may resume with other tables or threads.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Move,
    anytime::construct,
    platform::files::replace,
    proof::{IterationCursor, ProofProgress, Strategy},
    rules::Position,
    search::SearchContext,
};

const VERSION: u64 = 1;
/// Enough for any solution of the largest board.
const MAX_BYTES: u64 = 128 << 20;
const MAX_EXPECTED_NODES: u64 = 1 << 56;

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
    expected_nodes: u64,
    iteration: Option<SavedCursor>,
}

/// A [`IterationCursor`], with the heuristics' ids in hexadecimal.
#[derive(Serialize, Deserialize)]
struct SavedCursor {
    bound: usize,
    forward: Option<String>,
    backward: Option<String>,
    #[serde(rename = "lean")]
    split_offset: i8,
    #[serde(rename = "leg")]
    tree: usize,
    refuted_before: String,
}

/// Hands the saved solution and bound to `context`, and returns the saved progress.
pub(super) fn resume(
    file: File,
    start: &Position,
    context: &SearchContext,
) -> Result<ProofProgress, String> {
    let damaged = || "it is damaged, or is not a checkpoint".to_owned();
    if file.metadata().is_ok_and(|about| about.len() > MAX_BYTES) {
        return Err(format!("it is larger than the limit of {} MiB", MAX_BYTES >> 20));
    }
    let reader = io::BufReader::new(file.take(MAX_BYTES));
    let saved: Saved<Box<RawValue>> = serde_json::from_reader(reader).map_err(|_| damaged())?;
    if saved.taquin_checkpoint != VERSION {
        return Err(format!(
            "it has version {}, and this program reads {VERSION}",
            saved.taquin_checkpoint
        ));
    }
    let proof = serde_json::from_str::<Proof>(saved.proof.get()).ok();
    let proof = proof.filter(|proof| proof.checksum() == saved.checksum).ok_or_else(damaged)?;
    if (&proof.size, proof.blank_home, &proof.homes)
        != (&start.size.to_string(), start.blank_home, &start.homes)
    {
        return Err("it belongs to another board or goal".to_owned());
    }
    let best = moves(&proof.best).filter(|best| start.is_solved_by(best)).ok_or_else(damaged)?;
    let gap = best.len().min(construct(start).len()).checked_sub(proof.lower_bound);
    if gap.is_none_or(|gap| gap % 2 == 1) {
        return Err(damaged());
    }
    let cursor = proof.iteration.map(|saved| saved.cursor().ok_or_else(damaged)).transpose()?;
    context.prove(proof.lower_bound);
    context.offer(best);
    Ok(ProofProgress { expected_nodes: proof.expected_nodes.min(MAX_EXPECTED_NODES), cursor })
}

fn moves(letters: &str) -> Option<Vec<Move>> {
    letters.chars().map(Move::from_letter).collect()
}

fn letters(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}

impl SavedCursor {
    fn new(cursor: &IterationCursor) -> SavedCursor {
        let (forward, backward, split_offset) = match cursor.strategy {
            Strategy::Forward(id) => (Some(id), None, 0),
            Strategy::Backward(id) => (None, Some(id), 0),
            Strategy::TwoWay { forward, backward, split_offset } => {
                (Some(forward), Some(backward), split_offset)
            }
        };
        let [forward, backward] = [forward, backward].map(|id| id.map(|id| format!("{id:016x}")));
        SavedCursor {
            bound: cursor.bound,
            forward,
            backward,
            split_offset,
            tree: cursor.tree,
            refuted_before: letters(&cursor.refuted_before),
        }
    }

    fn cursor(&self) -> Option<IterationCursor> {
        let id = |digits: &str| u64::from_str_radix(digits, 16).ok();
        let strategy = match (&self.forward, &self.backward, self.tree) {
            (Some(forward), None, 0) => Strategy::Forward(id(forward)?),
            (None, Some(backward), 0) => Strategy::Backward(id(backward)?),
            (Some(forward), Some(backward), 0 | 1) => Strategy::TwoWay {
                forward: id(forward)?,
                backward: id(backward)?,
                split_offset: self.split_offset,
            },
            _ => return None,
        };
        Some(IterationCursor {
            bound: self.bound,
            strategy,
            tree: self.tree,
            refuted_before: moves(&self.refuted_before)?,
        })
    }
}

impl Proof {
    fn new(start: &Position, progress: &ProofProgress, context: &SearchContext) -> Proof {
        let (lower_bound, best) = (context.lower_bound(), context.best().unwrap_or_default());
        let is_open = |cursor: &&IterationCursor| (lower_bound..best.len()).contains(&cursor.bound);
        Proof {
            size: start.size.to_string(),
            blank_home: start.blank_home,
            homes: start.homes.clone(),
            best: letters(&best),
            lower_bound,
            expected_nodes: progress.expected_nodes,
            iteration: progress.cursor.as_ref().filter(is_open).map(SavedCursor::new),
        }
    }

    fn checksum(&self) -> String {
        format!("{:016x}", xxh3_64(&serde_json::to_vec(self).expect("plain data serialises")))
    }
}

pub(super) fn write(
    file: &Path,
    start: &Position,
    progress: &ProofProgress,
    context: &SearchContext,
) -> io::Result<()> {
    let proof = Proof::new(start, progress, context);
    let saved = Saved { taquin_checkpoint: VERSION, checksum: proof.checksum(), proof };
    let text = serde_json::to_vec(&saved)?;
    replace(file, &file.with_added_extension("partial"), |draft| {
        draft.write_all(&text).and_then(|()| draft.sync_all())
    })
}
