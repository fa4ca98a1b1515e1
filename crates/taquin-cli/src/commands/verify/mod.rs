//! `taquin verify`: `claims` reads the answers, and `verdict` judges each.

mod claims;
mod verdict;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::ensure;
use claims::Claims;
use taquin::Observer;
use verdict::{Examiner, Verdict};

use crate::{
    input::{Limits, Moves, Puzzle, Sources, is_standard_input},
    output::{Monitor, Status, note, write_json},
};

/// Replay solutions, and say whether they are right and how far from the shortest
///
/// The shortest length is sought for one second on a board of up to 16 cells, and for a tenth of
/// that on a larger one, unless --time-limit says otherwise.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  taquin verify 1 2 3/4 0 6/7 5 8 --solution dr
  my-solver < boards.txt | taquin verify --file boards.txt --solutions -")]
#[command(group = clap::ArgGroup::new("answers").required(true))]
pub struct Args {
    #[command(flatten)]
    sources: Sources,

    /// The moves for one board, or the word unsolvable
    #[arg(long, value_name = "MOVES", group = "answers")]
    solution: Option<String>,

    /// A file with an answer on a line for each board, or - for standard input
    #[arg(long, value_name = "FILE", group = "answers")]
    solutions: Option<PathBuf>,

    /// How the moves are written
    #[arg(long, value_enum, default_value_t, value_name = "NOTATION", ignore_case = true)]
    moves: Moves,

    #[command(flatten)]
    puzzle: Puzzle,

    #[command(flatten)]
    limits: Limits,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (goal, monitor) = (args.puzzle.goal()?, Monitor::new()?);
    let examiner = Examiner {
        solver: args.limits.solver().goal(goal.clone()),
        goal,
        notation: args.moves.into(),
        time_limit: args.limits.time_limit,
        monitor: &monitor,
    };
    let status = match &args.solutions {
        Some(path) => {
            let both = is_standard_input(path) && args.sources.uses_standard_input();
            ensure!(!both, "the boards and the solutions cannot both come from standard input");
            judge_all(&args, &examiner, Claims::open(path)?)?
        }
        None => match monitor.while_idle(|| args.sources.one(args.puzzle.dialect())) {
            Some(entry) => {
                let claim = claims::parse(args.solution.as_deref().unwrap_or_default());
                print(&args, &examiner.judge(&entry?, &claim), "")?
            }
            None => Status::Interrupted,
        },
    };
    Ok(if monitor.cancelled() { Status::Interrupted } else { status })
}

fn judge_all(args: &Args, examiner: &Examiner<'_>, mut claims: Claims) -> anyhow::Result<Status> {
    let mut boards = args.sources.boards(args.puzzle.dialect())?;
    let (mut worst, mut total, mut correct) = (Status::Done, 0, 0);
    let mut read = || -> anyhow::Result<_> {
        let Some(item) = boards.next().transpose()? else { return claims.finish().map(|()| None) };
        let claim = claims.next(item.entry.as_ref().ok().map(|entry| entry.board.size()))?;
        Ok(Some((item, claim)))
    };
    while let Some((item, claim)) = examiner.monitor.while_idle(&mut read).transpose()?.flatten() {
        let verdict = match &item.entry {
            Ok(entry) => examiner.judge(entry, &claim),
            Err(error) => Verdict::Invalid { error: error.to_string() },
        };
        let status = print(args, &verdict, &item.place())?;
        (worst, total) = (worst.max(status), total + 1);
        correct += usize::from(status == Status::Done);
    }
    ensure!(total > 0 || examiner.monitor.cancelled(), "there is no board");
    examiner.monitor.note(format_args!("{correct} of {total} correct"));
    Ok(worst)
}

fn print(args: &Args, verdict: &Verdict, place: &str) -> io::Result<Status> {
    let mut out = io::stdout().lock();
    match verdict {
        _ if args.json => write_json(&mut out, verdict)?,
        Verdict::Correct { measures: Some(measures) } => writeln!(out, "correct: {measures}")?,
        Verdict::Correct { measures: None } => writeln!(out, "correct: the board is unsolvable")?,
        Verdict::Wrong { error } => writeln!(out, "wrong: {place}{error}")?,
        Verdict::Invalid { .. } => writeln!(out, "invalid")?,
    }
    if let Verdict::Invalid { error } = verdict {
        note(format_args!("error: {place}{error}"));
    }
    Ok(match verdict {
        Verdict::Correct { .. } => Status::Done,
        Verdict::Wrong { .. } => Status::Failed,
        Verdict::Invalid { .. } => Status::BadInput,
    })
}
