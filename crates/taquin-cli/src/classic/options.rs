use std::num::NonZero;

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use taquin::classic::{Algorithm, Builtin};
use taquin_api::classic::{Method, named};

/// `--algorithm`, `--heuristic`, `--weight` and `--beam-width`.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Textbook searches")]
pub struct MethodOptions {
    /// The search to run
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true)]
    #[arg(value_parser = algorithms_or_auto())]
    algorithm: Choice,

    /// The estimate that guides greedy, astar, idastar and beam [default: manhattan]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = heuristics())]
    heuristic: Option<Builtin>,

    /// Make astar or idastar go by g + W × h: quicker, and at most W times the shortest
    #[arg(long, value_name = "W")]
    weight: Option<f64>,

    /// How many boards beam keeps at each depth [default: 1000]
    #[arg(long, value_name = "N")]
    beam_width: Option<NonZero<usize>>,
}

/// `None` is `auto`.
type Choice = Option<Algorithm>;

impl MethodOptions {
    /// The method chosen, or `None` for the default solver.
    pub fn method(&self) -> anyhow::Result<Option<Method>> {
        ensure!(
            self.algorithm.is_some()
                || (self.heuristic.is_none() && self.weight.is_none() && self.beam_width.is_none()),
            "--heuristic, --weight and --beam-width need an --algorithm, such as astar"
        );
        self.algorithm.map(|algorithm| self.method_or(algorithm)).transpose()
    }

    /// The method chosen, where `auto` means `default`.
    pub fn method_or(&self, default: Algorithm) -> anyhow::Result<Method> {
        let algorithm = self.algorithm.unwrap_or(default);
        Ok(Method::new(algorithm, self.heuristic, self.weight, self.beam_width)?)
    }
}

fn algorithm_names() -> impl Iterator<Item = &'static str> {
    Algorithm::ALL.iter().map(|algorithm| algorithm.name())
}

fn algorithms_or_auto() -> impl TypedValueParser<Value = Choice> {
    PossibleValuesParser::new(["auto"].into_iter().chain(algorithm_names()))
        .map(|name| named(Algorithm::ALL, &name).ok())
}

pub fn algorithms() -> impl TypedValueParser<Value = Algorithm> {
    PossibleValuesParser::new(algorithm_names()).try_map(|name| named(Algorithm::ALL, &name))
}

pub fn heuristics() -> impl TypedValueParser<Value = Builtin> {
    PossibleValuesParser::new(Builtin::ALL.iter().map(|heuristic| heuristic.name()))
        .try_map(|name| named(Builtin::ALL, &name))
}
