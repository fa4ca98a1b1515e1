use std::{
    io::Write,
    time::{Duration, Instant},
};

use taquin::{
    Observer, Progress, Size,
    scramble::{DistanceError, Scrambler},
};

use crate::{
    input::{Limits, Puzzle, Seed},
    output::{Monitor, Status, buffered, duration},
};

/// How long the search for one board at a distance may take, unless `--time-limit` says.
const TIME_LIMIT: Duration = Duration::from_secs(30);

/// Deal solvable boards, one a line
///
/// Each is uniformly random among the boards that reach the goal, and never the goal itself.
/// The size is 4x4 unless --size or the goal says otherwise. With --distance, the search for
/// each board gives up after 30 seconds, or after --time-limit.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  taquin scramble --size 4x4 --count 100 --seed 1
  taquin scramble --size 3x3 --distance 31")]
pub struct Args {
    #[command(flatten)]
    puzzle: Puzzle,

    /// How many boards to deal
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    #[command(flatten)]
    seed: Seed,

    /// Deal boards whose shortest solution has exactly this many moves
    #[arg(long, value_name = "MOVES")]
    distance: Option<usize>,

    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let goal = args.puzzle.goal_board(Size::new(4, 4)?)?;
    let (size, labels) = (goal.size(), args.puzzle.labels(goal.size()));
    let mut scrambler = Scrambler::new(goal, args.seed.value());
    let (solver, monitor, mut out) = (args.limits.resources.solver(), Monitor::new()?, buffered());
    let limit = args.limits.time_limit.unwrap_or(TIME_LIMIT);
    for _ in (0..args.count).take_while(|_| !monitor.cancelled()) {
        let dealt = match args.distance {
            None => Ok(scrambler.deal()),
            Some(distance) => {
                let deadline = Deadline { monitor: &monitor, started: Instant::now(), limit };
                let dealt = scrambler.deal_at(distance, &solver, &deadline);
                monitor.clear();
                dealt
            }
        };
        let board = match dealt {
            Ok(board) => board,
            Err(_) if monitor.cancelled() => break,
            Err(error @ DistanceError::OutOfReach) => {
                let limit = duration(limit);
                monitor.note(format_args!("error: {error} (--time-limit is {limit})"));
                return Ok(Status::Limit);
            }
            Err(error) => return Err(error.into()),
        };
        // A square board goes out as a flat list, which every other program reads too.
        let gap = if size.width() == size.height() { " " } else { "/" };
        let blank = args.puzzle.blank.as_deref().unwrap_or("x");
        writeln!(out, "{}", labels.write(&board).replace('/', gap).replace('x', blank))?;
        if args.distance.is_some() {
            out.flush()?;
        }
    }
    out.flush()?;
    Ok(if monitor.cancelled() { Status::Interrupted } else { Status::Done })
}

/// One limit for all the proofs that lead to a board.
struct Deadline<'a> {
    monitor: &'a Monitor,
    started: Instant,
    limit: Duration,
}

impl Observer for Deadline<'_> {
    fn progress(&self, progress: Progress<'_>) {
        self.monitor.progress(progress);
    }

    fn note(&self, note: &taquin::Note) {
        Observer::note(self.monitor, note);
    }

    fn cancelled(&self) -> bool {
        self.monitor.cancelled() || self.started.elapsed() >= self.limit
    }
}
