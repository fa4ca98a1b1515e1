//! `taquin solve`: `task` answers one board, and `printer` prints the answers.

mod picture;
mod printer;
mod task;

use std::{io, path::PathBuf};

use anyhow::ensure;
use picture::Pictures;
use printer::Printer;
use taquin::{Observer, method::Method, picture::Reading};
use task::Task;

use crate::{
    classic::TextbookOptions,
    input::{Item, LimitOptions, NotationOption, PuzzleOptions, Reporting, Sources, chunks},
    output::{Monitor, Status},
};

/// Find a shortest solution for each board, or on a large board a very short one
///
/// Reads the board in its arguments, else the files, else standard input. Up to 16 cells the
/// answer is proven shortest. A larger board gets the shortest solution found in one second.
/// A move is u, d, l or r: the direction in which the blank goes.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  taquin solve 2 3 4/1 5 x/7 6 8
  taquin solve --goal first --json --file boards.txt
  taquin solve 7 2 4/5 0 6/8 3 1 --algorithm astar --heuristic linear-conflict
  taquin solve --picture screenshot.png
  taquin scramble --size 10x10 | taquin solve --time-limit 250ms")]
pub struct Args {
    #[command(flatten)]
    sources: Sources,

    #[command(flatten)]
    pictures: Pictures,

    #[command(flatten)]
    puzzle: PuzzleOptions,

    /// Boards come in twos: a start, then its goal
    #[arg(long, conflicts_with_all = ["goal", "goal_file"])]
    pairs: bool,

    #[command(flatten)]
    limits: LimitOptions,

    /// Stop after about this many nodes on each board; unlike a time, it is the same on every run
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,

    /// Search until the solution is proven shortest, at any size
    #[arg(long)]
    optimal: bool,

    /// Save progress and resume from it: one board's in a file, a batch's in a folder; implies --optimal
    #[arg(long, value_name = "FILE|FOLDER/")]
    checkpoint: Option<PathBuf>,

    /// How to write the moves
    #[arg(long, value_enum, default_value_t, value_name = "NOTATION", ignore_case = true)]
    moves: NotationOption,

    /// List every shortest solution, in alphabetical order
    #[arg(long)]
    all: bool,

    /// List the moves that begin a shortest solution, instead of one solution; implies --optimal
    #[arg(long, conflicts_with_all = ["all", "show"])]
    best_moves: bool,

    /// Solve as a person does, in stages: row by row, or a row and a column in turn
    #[arg(long, value_name = "rows|fringe")]
    #[arg(conflicts_with_all = ["all", "best_moves", "optimal", "checkpoint", "algorithm"])]
    method: Option<Method>,

    /// Draw the board after each move
    #[arg(long, conflicts_with = "json")]
    show: bool,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    reporting: Reporting,

    #[command(flatten)]
    textbook: TextbookOptions,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let task = Task::new(&args)?;
    let request = task.reader.request();
    let goal = request.goal.is_some().then(|| task.reader.goal());
    if let Some(reading) = args.pictures.read(request.size, goal)? {
        return answer_picture(reading, &args, &task);
    }
    let chunks = chunks(args.sources.boards(task.reader.dialect().clone())?);
    let monitor = args.reporting.monitor()?;
    let mut printer = Printer::new(&args, &task, &monitor);
    let next = || monitor.while_idle(|| chunks.recv().ok()).flatten();
    let mut is_empty = true;
    while let Some(chunk) = next().transpose()? {
        let is_alone = || chunk.len() == 1 && next().is_none();
        ensure!(
            !task.search.has_checkpoint_file() || is_alone(),
            "--checkpoint takes one board, and there are more; for a batch give it a folder, such as proofs/"
        );
        answer(&chunk, &task, &monitor, &mut printer)?;
        is_empty = false;
    }
    if monitor.cancelled() {
        return Ok(Status::Interrupted);
    }
    if is_empty {
        monitor.note("note: the input holds no board");
    }
    Ok(printer.status())
}

fn answer_picture(
    reading: Result<Reading, String>,
    args: &Args,
    task: &Task,
) -> anyhow::Result<Status> {
    let monitor = args.reporting.monitor()?;
    let mut printer = Printer::new(args, task, &monitor);
    match reading {
        Ok(reading) => {
            printer.seen = Some(picture::Seen::new(&reading));
            if !reading.is_sure() {
                printer.doubt(&reading.entry(), &picture::doubt_note(&reading))?;
                return Ok(printer.status());
            }
            answer(&[reading.entry().into()], task, &monitor, &mut printer)?;
            let is_found = task.reader.request().goal.is_none();
            if let Some(note) = picture::home_note(&reading).filter(|_| is_found) {
                monitor.note(note);
            }
        }
        Err(cause) => printer.refuse(&cause)?,
    }
    Ok(if monitor.cancelled() { Status::Interrupted } else { printer.status() })
}

/// Reports and flushes all of `items`, or after Ctrl-C those that were begun.
fn answer(items: &[Item], task: &Task, monitor: &Monitor, printer: &mut Printer) -> io::Result<()> {
    let mut done = 0;
    let mut deliver = |group: &[Item], outcomes: Vec<_>| {
        done += group.len();
        monitor.answered(group.len(), done, items.len());
        for (item, outcome) in group.iter().zip(&outcomes) {
            printer.write(item, outcome)?;
        }
        printer.flush()
    };
    if task.classic.is_some() {
        // A textbook search may fill all the memory allowed, so boards take turns.
        for group in items.chunks(1).take_while(|_| !monitor.cancelled()) {
            deliver(group, vec![task.answer(&task.solver, &group[0], monitor)])?;
        }
        return Ok(());
    }
    task.solver.run_batch(
        items,
        |item| item.entry.as_ref().ok().map(|entry| entry.board.size()),
        monitor,
        |solver, item, observer| task.answer(solver, item, observer),
        deliver,
    )
}
