use std::{fmt, num::NonZero};

use taquin::{
    Goal,
    classic::{Algorithm, Builtin, Search, SearchError},
};

use crate::Error;

/// An algorithm with its settings, which are known to suit it.
#[derive(Clone, Copy, Debug)]
pub struct Method {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// Its heuristic, if it is informed.
    pub heuristic: Option<Builtin>,
    /// Its weight, if one was given.
    pub weight: Option<f64>,
    beam_width: Option<NonZero<usize>>,
}

impl Method {
    /// Refuses settings that the algorithm does not take, and fills in the default heuristic.
    pub fn new(
        algorithm: Algorithm,
        heuristic: Option<Builtin>,
        weight: Option<f64>,
        beam_width: Option<NonZero<usize>>,
    ) -> Result<Method, SearchError> {
        let heuristic = heuristic.or(algorithm.is_informed().then(Builtin::default));
        let method = Method { algorithm, heuristic, weight, beam_width };
        method.search(Goal::Last).check()?;
        Ok(method)
    }

    /// Each algorithm with each of the settings that it takes.
    pub fn combine(
        algorithms: &[Algorithm],
        heuristics: &[Builtin],
        weights: &[f64],
        beam_width: Option<NonZero<usize>>,
    ) -> Result<Vec<Method>, SearchError> {
        fn choices<T: Copy>(values: &[T], taken: bool) -> Vec<Option<T>> {
            let given = taken && !values.is_empty();
            if given { values.iter().copied().map(Some).collect() } else { vec![None] }
        }
        let mut methods = Vec::new();
        for &algorithm in algorithms {
            let beam_width = beam_width.filter(|_| algorithm == Algorithm::Beam);
            for heuristic in choices(heuristics, algorithm.is_informed()) {
                for weight in choices(weights, algorithm.takes_weight()) {
                    methods.push(Method::new(algorithm, heuristic, weight, beam_width)?);
                }
            }
        }
        Ok(methods)
    }

    /// A search by this method, with no limits set.
    pub fn search(&self, goal: Goal) -> Search {
        let mut search = Search::new(self.algorithm).goal(goal);
        if let Some(heuristic) = self.heuristic {
            search = search.heuristic(heuristic);
        }
        if let Some(weight) = self.weight {
            search = search.weight(weight);
        }
        if let Some(width) = self.beam_width {
            search = search.beam_width(width.get());
        }
        search
    }
}

/// As in `astar with manhattan and weight 2`.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.algorithm)?;
        if let Some(heuristic) = self.heuristic {
            write!(f, " with {heuristic}")?;
        }
        if let Some(weight) = self.weight {
            write!(f, " and weight {weight}")?;
        }
        if let Some(width) = self.beam_width {
            write!(f, " and width {width}")?;
        }
        Ok(())
    }
}

/// The algorithm or heuristic among `all` that has this name, in either case.
pub fn named<T: Copy + fmt::Display>(all: &[T], name: &str) -> Result<T, Error> {
    let names: Vec<String> = all.iter().map(T::to_string).collect();
    match names.iter().position(|known| known.eq_ignore_ascii_case(name)) {
        Some(index) => Ok(all[index]),
        None => Err(Error::new(format!("{name:?} is not one of {}", names.join(", ")))),
    }
}
