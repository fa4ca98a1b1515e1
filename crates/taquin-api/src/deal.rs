use std::hash::{BuildHasher, RandomState};

use serde::Deserialize;
use taquin::{
    Size,
    game::Difficulty,
    notation::{Dialect, Labels},
};

use crate::{Error, Job, Puzzle, Text, fields, limits::check_size};

/// What to [`deal`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"size\": \"4x4\"}")]
pub struct DealRequest {
    /// Such as `4x4`.
    pub size: String,
    /// A goal's name, or a board. The default is `last`.
    pub goal: Option<Text>,
    /// `easy`, `medium` or the default, `hard`.
    pub difficulty: Option<String>,
    /// The same seed deals the same board. The default is a [`fresh_seed`].
    pub seed: Option<u64>,
}

/// Deals a solvable board that is not solved already.
pub fn deal(request: DealRequest) -> Result<Job<Puzzle>, Error> {
    let size: Size = request.size.parse()?;
    check_size(size)?;
    let goal = fields::goal(&Dialect::new().size(size), request.goal.as_ref())
        .map_err(Error::without_hint)?;
    let end = goal.board(size)?;
    let difficulty = match &request.difficulty {
        Some(name) => name.parse()?,
        None => Difficulty::default(),
    };
    let seed = request.seed.unwrap_or_else(fresh_seed);
    Ok(Job::new(move |_, _| Puzzle::new(&difficulty.deal(&end, seed), &goal, Labels::default())))
}

/// A seed from the operating system's randomness. WebAssembly in a browser has none, so a front
/// end there brings its own seeds.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}
