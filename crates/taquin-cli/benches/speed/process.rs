use std::{
    io::Write,
    path::{Path, PathBuf},
    process::Stdio,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use taquin::{Board, Goal, TableCache, rank};
use tempfile::tempdir;
use wait4::Wait4;

use crate::{boards, taquin};

/// The time and memory of whole processes, from an empty cache and from a full one
#[derive(clap::Parser)]
pub struct Args {
    /// A file of 4x4 boards, one a line [default: 100 random ones]
    #[arg(long)]
    boards: Option<PathBuf>,
    #[arg(long, default_value = "last")]
    goal: String,
}

/// A process's seconds and its peak bytes of memory.
type Cost = (f64, u64);

pub fn run(args: Args) -> Result<()> {
    let boards = boards(args.boards.as_deref(), "4x4", &args.goal, 100)?;
    let solve = &format!("solve --goal {}", args.goal);
    let cache = tempdir()?;
    let cold = |input: &str| measure(solve, input, tempdir()?.path());
    let warm = |input: &str| measure(solve, input, cache.path());
    let all = boards.concat();
    let each = || boards.iter().take(21).map(String::as_str);

    println!("Whole processes: the median time and the greatest memory");
    report(
        "one 3x3 board",
        ["8 6 7 2 5 4 3 0 1"; 21].map(|board| measure("solve", board, cache.path())),
    )?;
    report("one 4x4 board, empty cache", each().map(cold))?;
    report("all the 4x4 boards, empty cache", [all.as_str(); 5].map(cold))?;
    warm(&all)?;
    report("one 4x4 board, small tables", each().map(warm))?;
    report("tables build 4x4", [measure("tables build 4x4", "", cache.path())])?;
    let tables = TableCache::new(cache.path().to_owned()).list()?;
    println!("{:<36}{:>22}", "  on disk", ByteSize(tables.iter().map(|table| table.bytes).sum()));
    report("one 4x4 board, large tables", each().map(warm))?;
    let every_3x3 = every_3x3()?;
    report("all 181,440 3x3 boards", [(); 5].map(|()| measure("solve", &every_3x3, cache.path())))
}

fn measure(arguments: &str, input: &str, cache: &Path) -> Result<Cost> {
    let mut command = taquin(arguments);
    command
        .env("TAQUIN_CACHE_DIR", cache)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let began = Instant::now();
    let mut child = command.spawn()?;
    child.stdin.take().context("no pipe")?.write_all(input.as_bytes())?;
    let end = child.wait4()?;
    ensure!(end.status.success(), "taquin {arguments} failed");
    Ok((began.elapsed().as_secs_f64(), end.rusage.maxrss))
}

fn report(name: &str, costs: impl IntoIterator<Item = Result<Cost>>) -> Result<()> {
    let mut costs = costs.into_iter().collect::<Result<Vec<_>>>()?;
    costs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let memory = costs.iter().map(|&(_, bytes)| bytes).max().context("no runs")?;
    println!("{name:<36}{:>8.3} s{:>12}", costs[costs.len() / 2].0, ByteSize(memory));
    Ok(())
}

fn every_3x3() -> Result<String> {
    let goal = Goal::Last.board("3x3".parse()?)?;
    let mut text = String::new();
    for number in 0..362_880_u32 {
        let order = rank::unrank(&number.into(), 9).context("the rank is in range")?;
        let board = Board::new(goal.size(), order.into_iter().map(|tile| tile as u16).collect())?;
        if board.reaches(&goal) {
            text += &format!("{}\n", board.to_string().replace('/', " "));
        }
    }
    Ok(text)
}
