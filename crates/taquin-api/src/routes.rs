//! Every request by its name, for front ends that speak JSON text.

use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};
use taquin::{Observer, Solver};

use crate::{
    Error, Job,
    limits::{MAX_BODY, MAX_PICTURE_BODY, MAX_TIME, MAX_TRACE_TIME},
};

/// The server answers each of these at `/api/NAME`, and the WebAssembly module under its name.
pub const ROUTES: &[Route] = &[
    Route::new("read", |body| at_once(crate::read, body)),
    Route::new("solve", |body| after_search(crate::solve, body)),
    Route::new("deal", |body| after_search(crate::deal, body)),
    Route::new("levels", |body| after_search(crate::levels, body)),
    Route::new("hint", |body| after_search(crate::hint, body)),
    Route::new("verify", |body| after_search(crate::verify, body)),
    Route::new("review", |body| after_search(crate::review, body)),
    Route::new("trace", |body| after_search(crate::trace, body)).lasting(MAX_TRACE_TIME),
    Route::new("compare", |body| after_search(crate::compare, body)),
    Route::new("alike", |body| after_search(crate::alike, body)).with_pictures(),
    // Last, since the page loads it apart from the others.
    Route::new("picture", |body| after_search(crate::picture, body)).with_pictures(),
];

/// One kind of request.
///
/// ```
/// use taquin_api::{Accepted, Route};
///
/// let route = Route::named("read").unwrap();
/// let Accepted::Answer(json) = route.accept(br#"{"board": "1 2/0 3"}"#)? else { panic!() };
/// assert!(json.contains(r#""solvable":true"#));
/// # Ok::<(), taquin_api::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Route {
    /// Such as `solve`.
    pub name: &'static str,
    /// The longest request, in bytes.
    pub max_body: usize,
    /// The front end cancels its search after this long.
    pub max_time: Duration,
    accept: fn(&[u8]) -> Result<Accepted, Error>,
}

/// A valid request.
pub enum Accepted {
    /// It needed no search, and this is its answer as JSON.
    Answer(String),
    /// This search gives its answer as JSON.
    Job(Job<String>),
}

impl Route {
    const fn new(name: &'static str, accept: fn(&[u8]) -> Result<Accepted, Error>) -> Route {
        Route { name, max_body: MAX_BODY, max_time: MAX_TIME, accept }
    }

    const fn lasting(self, max_time: Duration) -> Route {
        Route { max_time, ..self }
    }

    const fn with_pictures(self) -> Route {
        Route { max_body: MAX_PICTURE_BODY, ..self }
    }

    /// The route of this name, if there is one.
    pub fn named(name: &str) -> Option<&'static Route> {
        Route::find(name).ok()
    }

    /// The route of this name, or a refusal.
    pub fn find(name: &str) -> Result<&'static Route, Error> {
        Route::find_among(ROUTES, name)
    }

    /// The same for a front end that has only some of the routes.
    pub fn find_among<'a>(routes: &'a [Route], name: &str) -> Result<&'a Route, Error> {
        let route = routes.iter().find(|route| route.name == name);
        route.ok_or_else(|| Error::new(format!("{name:?} is no request")))
    }

    /// Accepts a request, and does any search on the calling thread.
    pub fn answer(
        &self,
        body: &[u8],
        solver: &Solver,
        observer: &dyn Observer,
    ) -> Result<String, Error> {
        match self.accept(body)? {
            Accepted::Answer(json) => Ok(json),
            Accepted::Job(job) => job.run(solver, observer),
        }
    }

    /// Reads and checks a request, which is quick.
    pub fn accept(&self, body: &[u8]) -> Result<Accepted, Error> {
        if body.len() > self.max_body {
            return Err(self.too_long());
        }
        (self.accept)(body)
    }

    /// The refusal of a request that is longer than [`max_body`](Route::max_body).
    pub fn too_long(&self) -> Error {
        Error::new(format!("a request is at most {} KiB", self.max_body >> 10))
    }
}

fn at_once<R: DeserializeOwned, A: Serialize>(
    answer: fn(R) -> Result<A, Error>,
    body: &[u8],
) -> Result<Accepted, Error> {
    Ok(Accepted::Answer(to_json(answer(from_json(body)?)?)))
}

fn after_search<R: DeserializeOwned, A: Serialize + 'static>(
    accept: fn(R) -> Result<Job<A>, Error>,
    body: &[u8],
) -> Result<Accepted, Error> {
    let job = accept(from_json(body)?)?;
    Ok(Accepted::Job(Job::new(move |solver, observer| job.run(&solver, observer).map(to_json))))
}

fn from_json<R: DeserializeOwned>(body: &[u8]) -> Result<R, Error> {
    serde_json::from_slice(body).map_err(|error| {
        if !error.is_data() {
            return Error::new(format!("cannot read the JSON request: {error}"));
        }
        // The shared fields are read after the others, so the place would be the object's end.
        let place = format!(" at line {} column {}", error.line(), error.column());
        Error::new(error.to_string().trim_end_matches(&place))
    })
}

fn to_json(answer: impl Serialize) -> String {
    serde_json::to_string(&answer).expect("an answer's keys are all strings")
}
