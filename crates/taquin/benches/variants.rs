//! Speeds and lengths for the multi-tile metric, alike tiles and partial goals, on one thread.
//!
//! `cargo bench --bench variants [-- PART…]` runs these parts, or all of them:
//!
//! - `tables`: builds the multi-tile tables for 4x4 in an empty folder.
//! - `proofs`: proves random boards of several kinds, with the standard cache.
//! - `large`: compares solutions of large boards that were sought in each metric.
//!
//! Any other argument is a file of boards, which are proven in the multi-tile metric.

use std::{
    error::Error,
    fs::File,
    time::{Duration, Instant},
};

use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use taquin::{Board, Goal, Metric, Size, Solution, Solver, Target, notation::Dialect};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each has a name, a goal with one character for each cell, and a number of boards.
const MULTI_TILE: [(&str, &str, usize); 6] = [
    ("3x3", "123/456/780", 40),
    ("4x3", "1234/5678/9ab0", 40),
    ("4x4", "1234/5678/9abc/def0", 40),
    ("5x3", "12345/6789a/bcde0", 10),
    ("8x2", "12345678/9abcdef0", 10),
    ("4x4, five alike", "1111/1234/5678/9ab0", 10),
];
const SINGLE_TILE: [(&str, &str, usize); 7] = [
    ("4x4, three and two alike", "1112/3456/789a/bbc0", 20),
    ("4x4, five alike", "1111/1234/5678/9ab0", 20),
    ("4x4, five threes", "1112/3422/3445/3550", 10),
    ("4x4 rows", "1111/2222/3333/4440", 20),
    ("4x4, two rows", "1234/5678/????/????", 10),
    ("5x5, one row", "12345/?????/?????/?????/?????", 10),
    ("6x6, two tiles", "12????/??????/??????/??????/??????/??????", 10),
];

fn main() -> Result<()> {
    let mut parts: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with("--")).collect();
    if parts.is_empty() {
        parts = ["tables", "proofs", "large"].map(String::from).into();
    }
    for part in parts {
        match part.as_str() {
            "tables" => tables()?,
            "proofs" => proofs()?,
            "large" => large()?,
            file => proofs_of_file(file)?,
        }
    }
    Ok(())
}

fn solver(metric: Metric) -> Solver {
    Solver::new().threads(1).metric(metric)
}

fn tables() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let solver = solver(Metric::MultiTile).cache_dir(Some(folder.path().into()));
    let size = "4x4".parse()?;
    let mebibytes = solver.table_needs(size)?.disk >> 20;
    let began = Instant::now();
    solver.build_tables(size, &())?;
    println!("mtm 4x4 tables: {mebibytes} MiB in {:.2?}", began.elapsed());
    Ok(())
}

fn proofs() -> Result<()> {
    let kinds = [(Metric::MultiTile, &MULTI_TILE[..]), (Metric::SingleTile, &SINGLE_TILE[..])];
    for (metric, kinds) in kinds {
        for &(name, drawing, count) in kinds {
            let target = target(drawing)?;
            let boards = random_boards(&target, count);
            prove(
                &format!("{metric} {name}"),
                &solver(metric).goal(Goal::Labelled(target)),
                &boards,
            )?;
        }
    }
    Ok(())
}

fn proofs_of_file(path: &str) -> Result<()> {
    let entries = Dialect::new().reader(File::open(path)?);
    let boards = entries.map(|entry| Ok(entry?.board)).collect::<Result<Vec<_>>>()?;
    let solver = solver(Metric::MultiTile);
    solver.build_tables(boards.first().ok_or("the file has no boards")?.size(), &())?;
    prove(&format!("mtm {path}"), &solver, &boards)
}

/// Times the second of two rounds, when the tables that repay their cost are all there.
fn prove(name: &str, solver: &Solver, boards: &[Board]) -> Result<()> {
    let solver = solver.clone().optimal(true);
    solve_each(&solver, boards)?;
    let solutions = solve_each(&solver, boards)?;
    let mut times: Vec<_> = solutions.iter().map(Solution::elapsed).collect();
    times.sort();
    println!(
        "{name:<30} length {:5.1}, {:9.0} nodes, mean {:8.2?}, median {:8.2?}",
        mean(&solutions, Solution::length),
        mean(&solutions, |solution| solution.nodes() as usize),
        times.iter().sum::<Duration>() / times.len() as u32,
        times[times.len() / 2],
    );
    Ok(())
}

fn large() -> Result<()> {
    for side in [5, 7, 10, 20, 50] {
        let boards = random_boards(&Goal::Last.target(Size::new(side, side)?)?, 2);
        let single = solve_each(&solver(Metric::SingleTile), &boards)?;
        let multi = solve_each(&solver(Metric::MultiTile), &boards)?;
        println!(
            "{side}x{side}: {:.0} slides, at least {:.0}; the single-tile solution has {:.0}",
            mean(&multi, Solution::length),
            mean(&multi, Solution::lower_bound),
            mean(&single, |solution| Metric::MultiTile.length(solution.moves())),
        );
    }
    Ok(())
}

fn solve_each(solver: &Solver, boards: &[Board]) -> Result<Vec<Solution>> {
    boards.iter().map(|board| Ok(solver.solve(board)?)).collect()
}

fn mean(solutions: &[Solution], figure: impl Fn(&Solution) -> usize) -> f64 {
    solutions.iter().map(figure).sum::<usize>() as f64 / solutions.len() as f64
}

/// The `?` cells take the blank, if the drawing has none, and tiles that it does not ask for.
fn target(drawing: &str) -> Result<Target> {
    let wanted: Vec<_> = drawing.replace('/', "").chars().map(|cell| cell.to_digit(36)).collect();
    let height = drawing.split('/').count();
    let mut labels: Vec<_> = wanted.iter().map(|label| label.unwrap_or(u32::MAX)).collect();
    if !labels.contains(&0) {
        labels[wanted.len() - 1] = 0;
    }
    Ok(Target::new(Size::new(wanted.len() / height, height)?, &labels, &wanted)?)
}

fn random_boards(target: &Target, count: usize) -> Vec<Board> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let shuffled = std::iter::repeat_with(|| {
        let mut tiles = target.board().tiles().to_vec();
        tiles.shuffle(&mut random);
        Board::new(target.size(), tiles).expect("a shuffle keeps every tile")
    });
    shuffled.filter(|board| target.is_reachable_from(board)).take(count).collect()
}
