//! A changed checkpoint is refused or leads to the true length. One with a forged checksum may
//! lie about the bound, but it still causes no panic and no illegal solution.
#![no_main]

use std::{fs, path::PathBuf, sync::LazyLock};

use libfuzzer_sys::fuzz_target;
use taquin::{Board, Goal, SolveError, Solver};
use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_64;

/// Korf's twelfth board.
const BOARD: &str = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15";
const LENGTH: usize = 45;

struct Fixture {
    _folder: TempDir,
    file: PathBuf,
    solver: Solver,
    /// A checkpoint from the middle of an iteration.
    good: Vec<u8>,
}

static FIXTURE: LazyLock<Fixture> = LazyLock::new(|| {
    let (folder, board) = (tempfile::tempdir().unwrap(), BOARD.parse::<Board>().unwrap());
    let file = folder.path().join("proof");
    let solver = Solver::new().goal(Goal::First).optimal(true).threads(1).memory(16 << 20);
    let solver = solver.cache_dir(None).checkpoint(file.clone());
    solver.prepare(board.size(), 100, &());
    solver.clone().node_limit(1).solve(&board).unwrap();
    let begun = r#"{"bound":45,"forward":"0","backward":"0","split_offset":0,"refuted":[["0:","0:dl"],["1:r","2:"]]}"#;
    let good = fs::read_to_string(&file)
        .unwrap()
        .replace(r#""iteration":null"#, &format!(r#""iteration":{begun}"#));
    Fixture { _folder: folder, file, solver, good: forged(good.as_bytes()).unwrap() }
});

/// The same checkpoint, with the checksum that fits it.
fn forged(bytes: &[u8]) -> Option<Vec<u8>> {
    let (head, rest) = str::from_utf8(bytes).ok()?.split_once(r#""proof":"#)?;
    let (proof, _) = rest.rsplit_once(r#","checksum""#)?;
    let checksum = xxh3_64(proof.as_bytes());
    Some(format!(r#"{head}"proof":{proof},"checksum":"{checksum:016x}"}}"#).into_bytes())
}

/// Where, how many bytes to cut, and what to put there.
type Edit<'a> = (u16, u8, &'a [u8]);

fuzz_target!(|input: (bool, Vec<Edit>)| {
    let (Fixture { file, solver, good, .. }, (forge, edits)) = (&*FIXTURE, input);
    let (mut bytes, mut board) = (good.clone(), BOARD.parse::<Board>().unwrap());
    for (from, cut, patch) in edits {
        let from = usize::from(from) % (bytes.len() + 1);
        bytes.splice(from..bytes.len().min(from + usize::from(cut % 16)), patch.iter().copied());
    }
    let bytes = forged(&bytes).filter(|_| forge).unwrap_or(bytes);
    fs::write(file, &bytes).unwrap();
    match solver.clone().node_limit(1_000_000).solve(&board) {
        Ok(solution) => {
            board.play(solution.moves()).unwrap();
            assert_eq!(board, Goal::First.board(board.size()).unwrap());
            assert!(forge || (solution.is_optimal() && solution.length() == LENGTH));
        }
        Err(SolveError::Checkpoint(_)) => assert!(fs::read(file).unwrap() == bytes),
        Err(error) => panic!("{error}"),
    }
});
