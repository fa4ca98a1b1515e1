//! How often a picture puzzle is read rightly, and how often a wrong reading is called sure.
//!
//! `cargo bench --bench pictures -- FOLDER` makes its puzzles of the photographs in the folder.
//! See `docs/internals/picture-reader.md`.

mod capture;
mod cases;
mod game;
mod window;

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use cases::{Case, Kind};
use clap::{Parser, ValueEnum};
use image::RgbImage;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use taquin::{Solution, Solver, picture};

#[derive(Parser)]
struct Bench {
    /// A folder of photographs, as PNG, JPEG or WebP
    folder: Option<PathBuf>,
    /// The kinds of input [default: all]
    #[arg(long, value_delimiter = ',')]
    kinds: Vec<Kind>,
    /// The boards' sides
    #[arg(long, value_delimiter = ',', default_value = "3,4,5,6", value_parser = clap::value_parser!(u8).range(2..=10))]
    sides: Vec<u8>,
    /// The boards for each photograph, kind and side. Every second one has lines between its tiles
    #[arg(long, default_value_t = 2)]
    boards: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Added by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Default)]
struct Tally {
    right_and_sure: usize,
    right_but_doubtful: usize,
    wrong_and_doubtful: usize,
    wrong_but_sure: usize,
    refused: usize,
    slowest: Duration,
}

fn main() -> Result<()> {
    // Paths on the command line are relative to the workspace.
    std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let bench = Bench::parse();
    let Some(folder) = &bench.folder else {
        println!("The picture benchmark needs a folder of photographs, and was skipped.");
        return Ok(());
    };
    let photographs = photographs(folder)?;
    let kinds = if bench.kinds.is_empty() { Kind::value_variants() } else { &bench.kinds };
    println!(
        "| Input | Size | Boards | Restored | Right, sure | Right, doubtful | Wrong, doubtful | Wrong, sure | Refused | Slowest |"
    );
    println!("{}|", "| --- ".repeat(10));
    for &kind in kinds {
        for &side in &bench.sides {
            let mut random = ChaCha8Rng::seed_from_u64(bench.seed);
            random.set_stream(kind as u64 * 100 + u64::from(side));
            let mut tally = Tally::default();
            for (index, photograph) in photographs.iter().enumerate() {
                let pair = [photograph, &photographs[(index + 1) % photographs.len()]];
                for board in 0..bench.boards {
                    let case = Case::new(kind, pair, side.into(), board % 2 == 1, &mut random);
                    tally.add(kind, &case);
                }
            }
            tally.print(kind, side);
        }
    }
    Ok(())
}

fn photographs(folder: &Path) -> Result<Vec<RgbImage>> {
    let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    ensure!(paths.len() >= 2, "the folder must hold at least two photographs");
    let open = |path: &PathBuf| image::open(path).with_context(|| path.display().to_string());
    paths.iter().map(|path| Ok(open(path)?.into_rgb8())).collect()
}

impl Tally {
    fn add(&mut self, kind: Kind, case: &Case) {
        let start = Instant::now();
        let reading = picture::find(&case.picture, case.whole.as_ref(), case.size, None);
        self.slowest = self.slowest.max(start.elapsed());
        let Ok(reading) = reading else {
            self.refused += 1;
            return;
        };
        let solver = Solver::new().goal(reading.goal().clone()).node_limit(1000);
        let restores = |solution: Solution| case.game.is_restored_by(solution.moves());
        let is_right = kind.is_puzzle()
            && reading.board().size() == case.game.board.size()
            && solver.solve(reading.board()).is_ok_and(restores);
        match (is_right, reading.is_sure()) {
            (true, true) => self.right_and_sure += 1,
            (true, false) => self.right_but_doubtful += 1,
            (false, false) => self.wrong_and_doubtful += 1,
            (false, true) => self.wrong_but_sure += 1,
        }
    }

    fn print(&self, kind: Kind, side: u8) {
        let counts = [
            self.right_and_sure,
            self.right_but_doubtful,
            self.wrong_and_doubtful,
            self.wrong_but_sure,
            self.refused,
        ];
        let boards: usize = counts.iter().sum();
        let restored =
            100.0 * (self.right_and_sure + self.right_but_doubtful) as f64 / boards as f64;
        let counts = counts.map(|count| count.to_string()).join(" | ");
        let slowest = self.slowest.as_millis();
        println!(
            "| {kind:?} | {side}x{side} | {boards} | {restored:.1}% | {counts} | {slowest} ms |"
        );
    }
}
