use taquin::{Observer, Solver};

use crate::Error;

type Work<T> = dyn FnOnce(Solver, &dyn Observer) -> Result<T, Error> + Send;

/// The slow part of a request that has been found valid.
#[must_use = "a job does nothing until it is run"]
pub struct Job<T>(Box<Work<T>>);

impl<T> Job<T> {
    pub(crate) fn new(
        work: impl FnOnce(Solver, &dyn Observer) -> Result<T, Error> + Send + 'static,
    ) -> Job<T> {
        Job(Box::new(work))
    }

    /// Searches with the tables, threads and memory of `solver`, until `observer` cancels.
    pub fn run(self, solver: &Solver, observer: &dyn Observer) -> Result<T, Error> {
        (self.0)(solver.clone(), observer)
    }
}
