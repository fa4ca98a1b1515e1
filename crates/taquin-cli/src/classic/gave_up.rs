use std::fmt;

use serde::Serialize;
use taquin::{
    Size,
    classic::{Limit, Report},
};

use super::{Method, figures::limit_name};
use crate::output::count;

/// What `solve` says of a search that ended without a solution.
#[derive(Debug, Serialize)]
#[serde(tag = "status", rename = "limit")]
pub struct GaveUp {
    width: usize,
    height: usize,
    optimal: bool,
    lower_bound: usize,
    nodes: u64,
    seconds: f64,
    limit: &'static str,
    suggestion: &'static str,
    #[serde(skip)]
    cause: Limit,
}

impl GaveUp {
    pub fn new(size: Size, method: &Method, report: &Report, cause: Limit) -> GaveUp {
        GaveUp {
            width: size.width(),
            height: size.height(),
            optimal: false,
            lower_bound: report.lower_bound(),
            nodes: report.generated(),
            seconds: report.elapsed().as_nanos() as f64 / 1e9,
            limit: limit_name(cause),
            suggestion: method.suggestion(cause),
            cause,
        }
    }
}

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (nodes, bound) = (count(self.nodes as usize, "node"), count(self.lower_bound, "move"));
        write!(f, "{} after {nodes}, with at least {bound} needed; {}", self.cause, self.suggestion)
    }
}
