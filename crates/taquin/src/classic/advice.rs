use super::{Algorithm, Limit};

/// What to try when a limit has left a search without a solution. Each front end words it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// A wider beam, or a stronger heuristic.
    WiderBeam,
    /// A narrower beam, which gets deeper within the same limit.
    NarrowerBeam,
    /// An informed search, since a blind one reaches only easy boards.
    InformedSearch,
    /// IDA*, which stores only one path, or a weight.
    IdaStar,
    /// A beam search, which keeps more than one promising path.
    BeamSearch,
    /// A stronger heuristic, or a weight.
    StrongerHeuristic,
    /// A larger weight, since the heuristic is the strongest already.
    LargerWeight,
    /// A larger depth limit.
    LargerDepthLimit,
}

impl Advice {
    pub(super) fn new(limit: Limit, algorithm: Algorithm, weak_heuristic: bool) -> Advice {
        match (limit, algorithm) {
            (Limit::BeamWidth, _) => Advice::WiderBeam,
            (Limit::Depth, _) => Advice::LargerDepthLimit,
            _ if !algorithm.is_informed() => Advice::InformedSearch,
            (Limit::Memory, Algorithm::AStar) => Advice::IdaStar,
            (_, Algorithm::Beam) => Advice::NarrowerBeam,
            (_, Algorithm::Greedy) => Advice::BeamSearch,
            _ if weak_heuristic => Advice::StrongerHeuristic,
            _ => Advice::LargerWeight,
        }
    }
}
