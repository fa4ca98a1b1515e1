use anyhow::ensure;
use taquin::{
    Board, Goal, Move, Observer, Solution, SolveError, Solver,
    classic::{Search, SearchError},
};

use super::Args;
use crate::{
    classic::{GaveUp, Method},
    input::Item,
};

/// `--all` stops listing a board's solutions once they hold this many moves.
pub const MAX_LISTED_MOVES: usize = 20_000_000;

/// What is asked for each board.
#[derive(Clone)]
pub struct Task {
    pub solver: Solver,
    /// The textbook search that runs in the solver's place.
    pub classic: Option<(Method, Search)>,
    pub goal: Goal,
    /// A solution without a proof falls short.
    pub needs_proof: bool,
    all: bool,
}

pub enum Outcome {
    Solved(Solution, Option<List>),
    GaveUp(Box<GaveUp>),
    Unsolvable,
    Invalid(String),
}

/// The shortest solutions, for `--all`.
pub struct List {
    pub solutions: Vec<Vec<Move>>,
    pub complete: bool,
}

impl Task {
    pub fn new(args: &Args) -> anyhow::Result<Task> {
        let goal = args.puzzle.goal()?;
        let needs_proof = args.optimal || args.all || args.checkpoint.is_some();
        let solver = args.limits.solver().goal(goal.clone()).optimal(needs_proof);
        let solver = args.node_limit.into_iter().fold(solver, Solver::node_limit);
        let solver = args.checkpoint.clone().into_iter().fold(solver, Solver::checkpoint);
        let classic = args.method.method()?.map(|method| {
            let search = method.search_within(goal.clone(), &args.limits);
            (method, args.node_limit.into_iter().fold(search, Search::node_limit))
        });
        let needs_solver = args.all || args.checkpoint.is_some();
        ensure!(classic.is_none() || !needs_solver, "--all and --checkpoint need --algorithm auto");
        Ok(Task { solver, classic, goal, needs_proof, all: args.all })
    }

    pub fn with_threads(&self, threads: usize) -> Task {
        Task { solver: self.solver.clone().threads(threads), ..self.clone() }
    }

    pub fn answer(&self, item: &Item, observer: &dyn Observer) -> Outcome {
        if let (Some((method, search)), Ok(entry)) = (&self.classic, &item.entry) {
            return run_classic(method, search, &entry.board, observer);
        }
        match item.entry.as_ref().map(|entry| self.solve(&entry.board, observer)) {
            Ok(Ok((solution, list))) => Outcome::Solved(solution, list),
            Ok(Err(SolveError::Unsolvable)) => Outcome::Unsolvable,
            Ok(Err(error)) => Outcome::Invalid(error.to_string()),
            Err(error) => Outcome::Invalid(error.to_string()),
        }
    }

    fn solve(
        &self,
        board: &Board,
        observer: &dyn Observer,
    ) -> Result<(Solution, Option<List>), SolveError> {
        if !self.all {
            return Ok((self.solver.solve_with(board, observer)?, None));
        }
        let mut solutions = Vec::new();
        let (solution, complete) = self.solver.solve_all(board, observer, |moves| {
            solutions.push(moves.to_vec());
            solutions.len() * moves.len() < MAX_LISTED_MOVES
        })?;
        Ok((solution, Some(List { solutions, complete })))
    }
}

fn run_classic(
    method: &Method,
    search: &Search,
    board: &Board,
    observer: &dyn Observer,
) -> Outcome {
    match search.run_with(board, observer) {
        Ok(report) => match report.solution() {
            Ok(solution) => Outcome::Solved(solution.clone(), None),
            Err(limit) => Outcome::GaveUp(GaveUp::new(board.size(), method, &report, limit).into()),
        },
        Err(SearchError::Unsolvable) => Outcome::Unsolvable,
        Err(error) => Outcome::Invalid(error.to_string()),
    }
}
