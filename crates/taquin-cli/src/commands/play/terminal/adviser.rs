use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
};

use taquin::{Board, Solution, SolveError, Solver, game::Game};

/// Answers one game's questions in the background. Dropping it stops the search.
#[derive(Default)]
pub struct Adviser {
    search: Option<(Board, JoinHandle<Result<Solution, SolveError>>)>,
    dismissed: Arc<AtomicBool>,
}

impl Adviser {
    /// Hands over the answer if it is ready, and starts on the next question. It never waits.
    pub fn advise(&mut self, game: &mut Game, solver: &Solver) {
        if let Some((board, search)) = self.search.take_if(|(_, search)| search.is_finished())
            && let Ok(Ok(solution)) = search.join()
        {
            game.learn(&board, &solution);
        }
        if self.search.is_none()
            && let Some(board) = game.question()
        {
            let solver = solver.clone();
            let asked = board.clone();
            let dismissed = self.dismissed.clone();
            let search = thread::spawn(move || solver.solve_with(&asked, &*dismissed));
            self.search = Some((board.clone(), search));
        }
    }
}

impl Drop for Adviser {
    fn drop(&mut self) {
        self.dismissed.store(true, Relaxed);
    }
}
