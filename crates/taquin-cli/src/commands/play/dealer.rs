use taquin::{
    Board, Goal, Solver,
    game::{Difficulty, Game},
    notation::Labels,
};

/// What stays the same from one game to the next.
pub struct Dealer {
    pub labels: Labels,
    /// Solves for this dealer's goal.
    pub solver: Solver,
    goal: Board,
    difficulty: Difficulty,
    seed: u64,
}

impl Dealer {
    pub fn new(
        goal: Board,
        labels: Labels,
        solver: Solver,
        difficulty: Difficulty,
        seed: u64,
    ) -> Self {
        Dealer { labels, solver, goal, difficulty, seed }
    }

    pub fn deal(&mut self) -> Game {
        let board = self.difficulty.deal(&self.goal, self.seed);
        self.seed = self.seed.wrapping_add(1);
        self.game(board)
    }

    /// A game that one move wins.
    pub fn cheat(&self) -> Game {
        let mut board = self.goal.clone();
        let (step, _) =
            board.size().neighbours(board.blank()).last().expect("no cell is walled in");
        board.slide(step);
        self.game(board)
    }

    fn game(&self, board: Board) -> Game {
        Game::new(board, &Goal::Custom(self.goal.clone())).expect("every deal is solvable")
    }
}
