use std::{fmt, num::NonZero};

use taquin::{
    Goal,
    classic::{Algorithm, Builtin, Limit, Search, SearchError},
};

use crate::input::Limits;

/// An algorithm with its settings, which are known to suit it.
#[derive(Clone, Copy, Debug)]
pub struct Method {
    pub algorithm: Algorithm,
    pub heuristic: Option<Builtin>,
    pub weight: Option<f64>,
    beam_width: Option<NonZero<usize>>,
}

impl Method {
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

    pub fn search(&self, goal: Goal) -> Search {
        let search =
            self.heuristic.into_iter().fold(Search::new(self.algorithm), Search::heuristic);
        let search = self.weight.into_iter().fold(search, Search::weight);
        self.beam_width.map(NonZero::get).into_iter().fold(search, Search::beam_width).goal(goal)
    }

    pub fn search_within(&self, goal: Goal, limits: &Limits) -> Search {
        let search = limits.time_limit.into_iter().fold(self.search(goal), Search::time_limit);
        limits.resources.memory.map(|size| size.as_u64()).into_iter().fold(search, Search::memory)
    }

    /// What to try when `limit` has left this method without a solution.
    pub fn suggestion(&self, limit: Limit) -> &'static str {
        use Algorithm::{AStar, Beam, Greedy, IdaStar};
        let weak = self.heuristic != Some(Builtin::Pattern);
        match (limit, self.algorithm) {
            (Limit::BeamWidth, _) => "try a larger --beam-width or a stronger --heuristic",
            (_, algorithm) if !algorithm.is_informed() => {
                "a blind search reaches only easy boards: try --algorithm idastar --heuristic \
                 pattern, or the default solver"
            }
            (Limit::Memory, AStar) => {
                "try --algorithm idastar, which stores only one path, or --weight 2"
            }
            (_, AStar | IdaStar) if weak => "try a stronger --heuristic, or --weight 2",
            (_, Beam) => "try a smaller --beam-width, or the default solver",
            (_, Greedy) => "try --algorithm beam, or the default solver",
            _ => "try a larger --weight, or the default solver",
        }
    }
}

/// As in `astar with manhattan and weight 2`.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.algorithm)?;
        self.heuristic.map_or(Ok(()), |heuristic| write!(f, " with {heuristic}"))?;
        self.weight.map_or(Ok(()), |weight| write!(f, " and weight {weight}"))?;
        self.beam_width.map_or(Ok(()), |width| write!(f, " and width {width}"))
    }
}

/// The algorithm or heuristic among `all` that has this name, in either case.
pub fn named<T: Copy + fmt::Display>(all: &[T], name: &str) -> anyhow::Result<T> {
    let names: Vec<String> = all.iter().map(T::to_string).collect();
    let index = names.iter().position(|known| known.eq_ignore_ascii_case(name));
    index
        .map(|index| all[index])
        .ok_or(anyhow::anyhow!("{name:?} is not one of {}", names.join(", ")))
}
