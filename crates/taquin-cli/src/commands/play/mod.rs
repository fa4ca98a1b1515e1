//! The game, full screen or line by line.

mod console;
mod dealer;
mod terminal;
mod words;

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use taquin::{
    Board, Size, SolveError,
    game::{Difficulty, Game},
    notation::explain_unsolvable,
};

use self::{console::Console, dealer::Dealer};
use crate::{
    input::{Limits, Puzzle, Seed},
    output::{Status, note},
};

/// Play in the terminal, with hints and a solver to watch
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  taquin play --size 4x4 --difficulty easy\n  \
                        taquin play \"4 1 2/0 5 3/7 8 6\" --plain")]
pub struct Args {
    /// The board to start from [default: a 3x3 deal]
    #[arg(allow_negative_numbers = true)]
    board: Vec<String>,

    /// Type commands at a prompt. Also chosen when the input or the output is not a terminal
    #[arg(long)]
    plain: bool,

    /// How far from the goal a deal starts: easy, medium or hard
    #[arg(long, value_name = "LEVEL", default_value_t)]
    difficulty: Difficulty,

    #[command(flatten)]
    puzzle: Puzzle,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let dialect = args.puzzle.dialect();
    let goal = args.puzzle.goal()?;
    let text = (!args.board.is_empty()).then(|| args.board.join(" "));
    let given = text.map(|text| dialect.board(&text).map_err(crate::input::Misread)).transpose()?;
    let end: Board = match &given {
        Some(entry) => goal.board(entry.board.size())?,
        None => args.puzzle.goal_board(Size::new(3, 3)?)?,
    };
    let labels = given.as_ref().map_or_else(|| args.puzzle.labels(end.size()), |e| e.labels);
    let solver = args.limits.solver().goal(goal.clone());
    let solver = solver.time_limit(args.limits.time_limit.unwrap_or(Duration::from_secs(1)));
    let mut dealer = Dealer::new(end, labels, solver, args.difficulty, args.seed.value());
    let game = match given {
        None => dealer.deal(),
        Some(entry) => match Game::new(entry.board.clone(), &goal) {
            Err(SolveError::Unsolvable) => {
                note(explain_unsolvable(&entry.board, &goal));
                return Ok(Status::Failed);
            }
            game => game?,
        },
    };

    let typed = io::stdin().is_terminal();
    if args.plain || !typed || !io::stdout().is_terminal() {
        Console::new(dealer, game, io::stdout().lock()).run(io::stdin().lock(), !typed)?;
        return Ok(Status::Done);
    }
    terminal::run(dealer, game)
}
