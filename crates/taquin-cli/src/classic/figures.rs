use serde::Serialize;
use taquin::{
    Solution,
    classic::{Algorithm, Builtin, Limit, Report},
    notation::Entry,
};

use super::Method;

/// What one method did on one board: a row of CSV, or a JSON object.
#[derive(Clone, Debug, Serialize)]
pub struct Figures {
    /// `solved` or `limit`.
    pub status: &'static str,
    pub board: String,
    pub algorithm: &'static str,
    pub heuristic: Option<&'static str>,
    pub weight: Option<f64>,
    pub length: Option<usize>,
    pub optimal: bool,
    pub lower_bound: usize,
    pub expanded: u64,
    pub generated: u64,
    pub peak_stored: usize,
    pub seconds: f64,
    pub branching_factor: Option<f64>,
    pub limit: Option<&'static str>,
    pub moves: Option<String>,
}

impl Figures {
    pub fn new(entry: &Entry, method: &Method, report: &Report) -> Figures {
        let solution = report.solution().ok();
        Figures {
            status: if solution.is_some() { "solved" } else { "limit" },
            board: entry.labels.write(&entry.board),
            algorithm: method.algorithm.name(),
            heuristic: method.heuristic.map(Builtin::name),
            weight: method.weight,
            length: solution.map(Solution::length),
            optimal: solution.is_some_and(Solution::is_optimal),
            lower_bound: report.lower_bound(),
            expanded: report.expanded(),
            generated: report.generated(),
            peak_stored: report.peak_stored(),
            seconds: report.elapsed().as_nanos() as f64 / 1e9,
            branching_factor: report.branching_factor().map(|b| (b * 1e4).round() / 1e4),
            limit: report.solution().err().map(limit_name),
            moves: solution.map(Solution::to_string),
        }
    }
}

pub(super) fn limit_name(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "time",
        Limit::Memory => "memory",
        Limit::Nodes => "nodes",
        Limit::BeamWidth => "beam-width",
        _ => "cancelled",
    }
}

/// The nodes at each depth or bound.
#[derive(Debug, Serialize)]
pub struct Levels {
    /// What the values are.
    pub by: &'static str,
    pub rows: Vec<Level>,
}

#[derive(Debug, Serialize)]
pub struct Level {
    pub value: u64,
    pub expanded: u64,
    pub generated: u64,
}

impl Levels {
    pub fn new(method: &Method, report: &Report) -> Levels {
        let by = match method.algorithm {
            Algorithm::AStar => "f",
            Algorithm::IdaStar | Algorithm::Iddfs => "bound",
            _ => "depth",
        };
        let levels = report.levels().iter();
        let rows = levels.map(|at| Level {
            value: at.value,
            expanded: at.expanded,
            generated: at.generated,
        });
        Levels { by, rows: rows.collect() }
    }
}
