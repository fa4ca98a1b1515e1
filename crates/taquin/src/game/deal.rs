use std::{fmt, str::FromStr};

use crate::{Board, Solver, scramble::Scrambler};

/// How far from the goal a game starts.
///
/// ```
/// use taquin::{Goal, Solver, game::Difficulty};
///
/// let goal = Goal::Last.board("3x3".parse()?)?;
/// let board = Difficulty::Easy.deal(&goal, 1);
/// assert_eq!(Solver::new().solve(&board)?.length(), 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// A few moves: 7 on 3x3 and 10 on 4x4.
    Easy,
    /// At least twice as many.
    Medium,
    /// A uniformly random board.
    #[default]
    Hard,
}

/// Text that names no difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a difficulty is easy, medium or hard")]
#[non_exhaustive]
pub struct DifficultyError;

impl Difficulty {
    /// A board that reaches `goal` and is not `goal`. It never waits for large tables.
    pub fn deal(self, goal: &Board, seed: u64) -> Board {
        let mut scrambler = Scrambler::new(goal.clone(), seed);
        let size = goal.size();
        let easy = (size.width() + size.height() + 2).min(size.cells() - 2).min(50);
        let distance = match self {
            Difficulty::Easy => easy,
            Difficulty::Medium => size.cells().clamp(2 * easy, 100),
            Difficulty::Hard => return scrambler.deal(),
        };
        // A player should not wait for a deal: where a distance is slow to prove, a nearer one does.
        let solver = Solver::new().threads(1).memory(1 << 20).node_limit(50_000);
        #[cfg(feature = "cache")]
        let solver = solver.cache_dir(None);
        let dealt = (1..=distance).rev().find_map(|at| scrambler.deal_at(at, &solver, &()).ok());
        dealt.expect("every goal has a neighbour")
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Difficulty::Easy => "easy",
            Difficulty::Medium => "medium",
            Difficulty::Hard => "hard",
        })
    }
}

impl FromStr for Difficulty {
    type Err = DifficultyError;

    fn from_str(text: &str) -> Result<Difficulty, DifficultyError> {
        let named = |level: &Difficulty| text.trim().eq_ignore_ascii_case(&level.to_string());
        let levels = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];
        levels.into_iter().find(named).ok_or(DifficultyError)
    }
}
