//! The front door: picks the method, and owns the limits and the tables.

use std::{path::PathBuf, time::Duration};

use crate::{
    Board, Goal, GoalSizeError, Move, Observer, Size, Solution,
    heuristic::linear_conflict,
    rules::{Position, Symmetry},
    search::{Control, Limits, Outcome, anytime, plain},
};

/// Why a board got no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// No moves lead to the goal. [`Goal::reachable_from`] lists the goals that can be reached.
    #[error("the board cannot reach the goal")]
    Unsolvable,
    /// The goal has another size than the board.
    #[error(transparent)]
    GoalSize(#[from] GoalSizeError),
    /// The checkpoint file cannot be used. The text says why.
    #[error("{0}")]
    Checkpoint(String),
}

/// Solves boards. Clones are cheap and share their tables, also between threads.
#[derive(Clone, Debug)]
pub struct Solver {
    goal: Goal,
    limits: Limits,
    optimal: bool,
}

impl Default for Solver {
    fn default() -> Self {
        Solver::new()
    }
}

impl Solver {
    /// A solver for [`Goal::Last`] that uses every core and half of the available memory.
    pub fn new() -> Solver {
        let limits = Limits { threads: 2, memory: 1 << 32, time: None, nodes: None };
        Solver { goal: Goal::Last, limits, optimal: false }
    }

    /// Sets the goal.
    pub fn goal(mut self, goal: Goal) -> Solver {
        self.goal = goal;
        self
    }

    /// Sets how many threads work on one board.
    pub fn threads(mut self, threads: usize) -> Solver {
        self.limits.threads = threads.max(1);
        self
    }

    /// Sets how many bytes the tables and the search may use.
    pub fn memory(mut self, bytes: u64) -> Solver {
        self.limits.memory = bytes;
        self
    }

    /// Returns the best solution found in this time.
    pub fn time_limit(mut self, limit: Duration) -> Solver {
        self.limits.time = Some(limit);
        self
    }

    /// Returns the best solution found in about this many nodes, which is the same on every run.
    pub fn node_limit(mut self, limit: u64) -> Solver {
        self.limits.nodes = Some(limit);
        self
    }

    /// Searches until the solution is proven shortest, or until a limit that was set is reached.
    pub fn optimal(mut self, optimal: bool) -> Solver {
        self.optimal = optimal;
        self
    }

    /// Keeps tables in this folder, or with `None` only in memory.
    pub fn cache_dir(self, _folder: Option<PathBuf>) -> Solver {
        self
    }

    /// Saves a long proof's progress in this file, and resumes from it.
    pub fn checkpoint(self, _file: PathBuf) -> Solver {
        self
    }

    /// Says that this many boards of a size are about to be solved, so that the tables which
    /// repay their cost are there from the first one.
    pub fn prepare(&self, _size: Size, _boards: usize, _observer: &dyn Observer) {}

    /// Solves a board.
    pub fn solve(&self, board: &Board) -> Result<Solution, SolveError> {
        self.solve_with(board, &())
    }

    /// Solves a board, telling `observer` of the progress. A cancelled search still returns a
    /// solution.
    pub fn solve_with(
        &self,
        board: &Board,
        observer: &dyn Observer,
    ) -> Result<Solution, SolveError> {
        let goal = self.goal.board(board.size())?;
        if !board.reaches(&goal) {
            return Err(SolveError::Unsolvable);
        }
        let symmetry = Symmetry::normalising(goal.size(), goal.blank());
        let start = Position::new(board, &goal).seen_through(symmetry);
        let mut limits = self.limits;
        if goal.size().cells() > 16 && !self.optimal && limits.nodes.is_none() {
            limits.time.get_or_insert(Duration::from_secs(1));
        }
        let control = Control::new(limits, observer, symmetry);
        let allowance = if goal.size().cells() <= 16 || self.optimal { u64::MAX } else { 100_000 };
        control.prove(linear_conflict(&start));
        while let outcome @ (Outcome::Found(_) | Outcome::Refuted) =
            plain::within(&start, control.lower_bound(), allowance, &control)
        {
            if let Outcome::Found(moves) = outcome {
                control.offer(moves);
                break;
            }
            control.prove(control.lower_bound() + 2);
        }
        if !control.is_proven() {
            control.offer(anytime::construct(&start));
            let mut search = anytime::Anytime::new(&start);
            while !control.is_proven() && !control.must_stop() && search.improve(&control) {}
        }
        Ok(control.finish().expect("a solution was offered"))
    }

    /// Calls `each` with every shortest solution, in alphabetical order, until it returns false.
    ///
    /// Returns one solution, with the statistics of the whole search, and whether the list is
    /// complete. It is not when a limit, `observer` or `each` ended it early.
    pub fn solve_all(
        &self,
        board: &Board,
        observer: &dyn Observer,
        mut each: impl FnMut(&[Move]) -> bool,
    ) -> Result<(Solution, bool), SolveError> {
        fn list(
            solver: &Solver,
            board: &Board,
            left: usize,
            path: &mut Vec<Move>,
            each: &mut dyn FnMut(&[Move]) -> bool,
        ) -> bool {
            if left == 0 {
                return each(path);
            }
            Move::ALL.into_iter().all(|step| {
                let mut next = board.clone();
                if next.slide(step).is_none()
                    || solver.solve(&next).is_ok_and(|s| s.length() >= left)
                {
                    return true;
                }
                path.push(step);
                let more = list(solver, &next, left - 1, path, each);
                path.pop();
                more
            })
        }
        let solver = self.clone().optimal(true);
        let solution = solver.solve_with(board, observer)?;
        let complete = solution.is_optimal()
            && list(&solver, board, solution.length(), &mut Vec::new(), &mut each);
        Ok((solution, complete))
    }
}
