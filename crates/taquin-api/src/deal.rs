use std::hash::{BuildHasher, RandomState};

use serde::Deserialize;
use taquin::{Size, game::Difficulty, notation::Dialect};

use crate::{Error, Job, Puzzle, Text, fields, limits::check_size};

/// What to [`deal`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"size\": \"4x4\"}")]
pub struct DealRequest {
    /// Such as `4x4`.
    pub size: String,
    /// A goal's name, or a board. The default is `last`.
    pub goal: Option<Text>,
    /// Whether the goal's labels may repeat. Tiles with one label are alike.
    #[serde(default)]
    pub repeats: bool,
    /// `easy`, `medium` or the default, `hard`.
    pub difficulty: Option<String>,
    /// The same seed deals the same board. The default is a [`fresh_seed`].
    pub seed: Option<u64>,
}

/// Deals a solvable board that is not solved already.
pub fn deal(request: DealRequest) -> Result<Job<Puzzle>, Error> {
    let size: Size = request.size.parse()?;
    check_size(size)?;
    let dialect = Dialect::new().size(size).repeats(request.repeats);
    let solved = dialect.solved_board(fields::goal(request.goal.as_ref()), size);
    let solved = fields::in_goal(solved).map_err(Error::without_hint)?;
    let goal = solved.goal.clone().unwrap_or_default();
    let target = goal.target(size)?;
    // Ordinary tiles are called by their numbers, whatever the goal called them.
    let mut entry = if request.repeats { solved } else { solved.board.into() };
    let difficulty = match &request.difficulty {
        Some(name) => name.parse()?,
        None => Difficulty::default(),
    };
    let seed = request.seed.unwrap_or_else(fresh_seed);
    Ok(Job::new(move |_, _| {
        let board = difficulty.deal_for(&target, seed);
        entry.board =
            board.ok_or_else(|| Error::new("every board meets this goal, so none can be dealt"))?;
        Puzzle::new(&entry, &goal)
    }))
}

/// A seed from the operating system's randomness. WebAssembly in a browser has none, so a front
/// end there brings its own seeds.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}
