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
};

const VERSION: u64 = 1;
/// Enough for any solution of the largest board.
const MAX_BYTES: u64 = 128 << 20;
const MAX_EXPECTED_NODES: u64 = 1 << 56;

/// What a checkpoint says about its board.
pub(super) struct Contents {
    pub best: Vec<Move>,
    pub lower_bound: usize,
    pub progress: ProofProgress,
    pub spent: Spent,
}

/// The work of all the runs so far.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Spent {
    pub nodes: u64,
    pub seconds: f64,
}

/// Why a file cannot be resumed.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("it is damaged, or is not a checkpoint")]
    Damaged,
    #[error("it is larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("it has version {0}, and this program reads {VERSION}")]
    Version(u64),
    #[error("it belongs to another board or goal")]
    OtherBoard,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The whole file.
#[derive(Serialize, Deserialize)]
struct Envelope {
    taquin_checkpoint: u64,
    #[serde(default)]
    spent: Spent,
    /// A [`Proof`].
    proof: Box<RawValue>,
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

/// An [`IterationCursor`], with the heuristics' ids in hexadecimal.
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

/// Reads and checks the checkpoint of `start`. `None` if there is no such file.
pub(super) fn read(path: &Path, start: &Position) -> Result<Option<Contents>, Fault> {
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        file => file?,
    };
    if file.metadata()?.len() > MAX_BYTES {
        return Err(Fault::TooLarge);
    }
    let reader = io::BufReader::new(file.take(MAX_BYTES));
    let envelope: Envelope = serde_json::from_reader(reader).map_err(|_| Fault::Damaged)?;
    if envelope.taquin_checkpoint != VERSION {
        return Err(Fault::Version(envelope.taquin_checkpoint));
    }
    if checksum(&envelope.proof) != envelope.checksum {
        return Err(Fault::Damaged);
    }
    let proof: Proof = serde_json::from_str(envelope.proof.get()).map_err(|_| Fault::Damaged)?;
    if !proof.is_about(start) {
        return Err(Fault::OtherBoard);
    }
    proof.contents(start, envelope.spent).ok_or(Fault::Damaged).map(Some)
}

/// Replaces the checkpoint in one step.
pub(super) fn write(path: &Path, start: &Position, contents: &Contents) -> io::Result<()> {
    let proof = serde_json::value::to_raw_value(&Proof::new(start, contents))?;
    let checksum = checksum(&proof);
    let envelope = Envelope { taquin_checkpoint: VERSION, spent: contents.spent, proof, checksum };
    let text = serde_json::to_vec(&envelope)?;
    replace(path, &path.with_added_extension("taquin-partial"), |draft| {
        draft.write_all(&text)?;
        draft.sync_all()
    })
}

/// It is taken over the text in the file, so it does not depend on which fields this program
/// knows. White space is left out, so that a file which was laid out for reading still opens.
fn checksum(proof: &RawValue) -> String {
    let text: Vec<u8> = proof.get().bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    format!("{:016x}", xxh3_64(&text))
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
    fn new(start: &Position, contents: &Contents) -> Proof {
        let Contents { best, lower_bound, progress, .. } = contents;
        let is_open =
            |cursor: &&IterationCursor| (*lower_bound..best.len()).contains(&cursor.bound);
        Proof {
            size: start.size.to_string(),
            blank_home: start.blank_home,
            homes: start.homes.clone(),
            best: letters(best),
            lower_bound: *lower_bound,
            expected_nodes: progress.expected_nodes,
            iteration: progress.cursor.as_ref().filter(is_open).map(SavedCursor::new),
        }
    }

    fn is_about(&self, start: &Position) -> bool {
        self.size == start.size.to_string()
            && self.blank_home == start.blank_home
            && self.homes == start.homes
    }

    /// `None` if it says something that cannot be true.
    fn contents(self, start: &Position, spent: Spent) -> Option<Contents> {
        let best = moves(&self.best).filter(|best| start.is_solved_by(best))?;
        // A bound exceeds no solution, and has the parity that they all have.
        let gap = best.len().min(construct(start).len()).checked_sub(self.lower_bound)?;
        if gap % 2 == 1 {
            return None;
        }
        let cursor = match self.iteration {
            Some(saved) => Some(saved.cursor()?),
            None => None,
        };
        let expected_nodes = self.expected_nodes.min(MAX_EXPECTED_NODES);
        let progress = ProofProgress { expected_nodes, cursor };
        Some(Contents { best, lower_bound: self.lower_bound, progress, spent })
    }
}
