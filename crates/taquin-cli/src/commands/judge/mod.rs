//! `taquin judge`: each online judge's input and output, byte for byte.

mod session;

use std::io::Write;

use anyhow::Context;
use session::Session;
use taquin::{Board, Goal, Size, SolveError, Solver};

use crate::output::Status;

/// Read and write exactly as an online judge expects
///
/// Reads standard input, and exits 0 on valid input even when a board is unsolvable.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo \"2 3 4 1 5 x 7 6 8\" | taquin judge poj1077")]
pub struct Args {
    #[arg(ignore_case = true)]
    name: Judge,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Judge {
    /// Eight: one 3x3 board
    Poj1077,
    /// Eight: 3x3 boards until the end of the input
    Hdu1043,
    /// Eight: a count, then 3x3 boards; an empty line between answers
    Uva652,
    /// 15-Puzzle Problem: a count, then 4x4 boards; capital letters
    Uva10181,
    /// Eight II: a count, then starts and goals; the alphabetically first shortest path
    Hdu3567,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (size, solver) = match args.name {
        Judge::Uva10181 => (Size::new(4, 4)?, Solver::new()),
        _ => (Size::new(3, 3)?, Solver::new().cache_dir(None).threads(1)),
    };
    let mut session = Session::new(size);
    let cases = match args.name {
        Judge::Poj1077 => 1,
        Judge::Hdu1043 => usize::MAX,
        _ => session.count()?,
    };
    if args.name == Judge::Uva10181 {
        solver.prepare(size, cases, &());
    }
    for case in 1..=cases {
        if args.name == Judge::Hdu1043 && session.is_over()? {
            break;
        }
        let board = session.board()?;
        let answer = match args.name {
            Judge::Hdu3567 => {
                let path = first_path(&solver, &board, session.board()?);
                let path = path.with_context(|| format!("case {case}"))?;
                format!("Case {case}: {}\n{path}", path.len())
            }
            Judge::Uva10181 => match shortest_path(&solver, &board)? {
                Some(path) => path.to_uppercase(),
                None => "This puzzle is not solvable.".to_owned(),
            },
            _ => shortest_path(&solver, &board)?.unwrap_or_else(|| "unsolvable".to_owned()),
        };
        let gap = if args.name == Judge::Uva652 && case > 1 { "\n" } else { "" };
        writeln!(session.out, "{gap}{answer}")?;
    }
    session.out.flush()?;
    Ok(Status::Done)
}

fn shortest_path(solver: &Solver, board: &Board) -> Result<Option<String>, SolveError> {
    match solver.solve(board) {
        Ok(solution) => Ok(Some(solution.to_string())),
        Err(SolveError::Unsolvable) => Ok(None),
        Err(error) => Err(error),
    }
}

/// The alphabetically first of the shortest paths.
fn first_path(solver: &Solver, start: &Board, goal: Board) -> Result<String, SolveError> {
    let mut path = String::new();
    solver.clone().goal(Goal::Custom(goal)).solve_all(start, &(), |moves| {
        path.extend(moves.iter().map(|step| step.letter()));
        false
    })?;
    Ok(path)
}
