use serde::{Deserialize, Serialize};
use taquin::{
    Move, Review,
    notation::{Claim, Dialect, Entry, Notation},
};

use crate::{BoardRequest, Error, Job, Text, fields};

/// A mistake on a larger board is listed without the board.
const MAX_PRINTED_CELLS: usize = 36;

/// A solution to [`review`]. The other fields are those of a [`BoardRequest`].
// They are listed again because serde cannot both flatten a struct and refuse unknown fields.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(expecting = "an object such as {\"board\": \"1 2/0 3\", \"solution\": \"r\"}")]
pub struct ReviewRequest {
    /// The moves, which must solve the board.
    pub solution: Text,
    /// The board before those moves.
    pub board: Text,
    /// A goal's name, or a board.
    pub goal: Option<Text>,
    /// For a flat list that is not square.
    pub size: Option<String>,
    /// The blank's label.
    pub blank: Option<Text>,
    /// Whether labels may repeat.
    #[serde(default)]
    pub repeats: bool,
    /// `stm` or `mtm`.
    pub metric: Option<String>,
    /// How the solution and the answer are written: `blank`, `tile` or `numbers`.
    pub moves: Option<String>,
    /// For the whole review.
    pub time_limit: Option<Text>,
}

/// Says where a solution lost moves, and finds a shorter one.
pub fn review(request: ReviewRequest) -> Result<Job<Reviewed>, Error> {
    let ReviewRequest { solution, board, goal, size, blank, repeats, metric, moves, time_limit } =
        request;
    let notation = fields::notation(moves.as_deref())?;
    let request = BoardRequest {
        board,
        goal,
        size,
        blank,
        repeats,
        metric,
        time_limit,
        ..Default::default()
    };
    let (entry, goal) = request.board_and_goal()?;
    let configure = request.settings(goal)?;
    let moves = match Dialect::new().claim(&solution.0, &entry, notation) {
        Ok(Claim::Moves { moves, .. }) => moves,
        Ok(Claim::Unsolvable) => return Err(Error::new("there are no moves").within("solution")),
        Err(error) => return Err(Error::new(error).within("solution")),
    };
    Ok(Job::new(move |solver, observer| {
        let review = configure(solver).review(&entry.board, &moves, observer);
        let review = review.map_err(|error| Error::new(error).within("solution"))?;
        Ok(Reviewed::new(&entry, &moves, &review, notation))
    }))
}

/// A review in the user's notation and labels.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reviewed {
    /// Always `correct`, since only a solution can be reviewed.
    pub status: &'static str,
    /// The length of the solution under review.
    pub length: usize,
    /// The numbers of the moves that are proven to be mistakes, from 1.
    pub mistakes: Vec<usize>,
    /// The shortest solution found.
    pub improved: String,
    /// Its length.
    pub improved_length: usize,
    /// Whether it is proven shortest.
    pub optimal: bool,
    /// No solution is shorter than this.
    pub lower_bound: usize,
    /// How many of the first moves could not be judged within the limits.
    pub unjudged: usize,
    /// One for each mistake.
    pub details: Vec<Detail>,
    /// Shorter ways through the moves that were not judged.
    pub shortcuts: Vec<Shortcut>,
}

/// A move that did not bring the goal nearer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Detail {
    /// The move's number.
    pub number: usize,
    /// The board before it, unless that is large.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
    /// The move itself.
    pub played: String,
    /// A move that begins a shortest solution.
    pub better: String,
    /// The length of that solution.
    pub distance: usize,
    /// How much longer the solution became by it.
    pub lost: usize,
}

/// Fewer moves with the same effect as a stretch of the solution.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Shortcut {
    /// The number of the stretch's first move.
    pub first: usize,
    /// The number of its last.
    pub last: usize,
    /// What to play instead.
    pub moves: String,
}

impl Reviewed {
    /// Words a review of `moves`, which start from the board of `entry`.
    pub fn new(entry: &Entry, moves: &[Move], review: &Review, notation: Notation) -> Reviewed {
        let is_printed = entry.board.size().cells() <= MAX_PRINTED_CELLS;
        let details = review.mistakes.iter().map(|mistake| Detail {
            number: mistake.number,
            board: is_printed.then(|| entry.write(&mistake.board)),
            played: entry.write_moves(notation, &mistake.played, &mistake.board),
            better: entry.write_moves(notation, &mistake.better, &mistake.board),
            distance: mistake.distance,
            lost: mistake.lost,
        });
        let mut board = entry.board.clone();
        let mut played = 0;
        let shortcuts = review.shortcuts.iter().map(|shortcut| {
            moves[played..shortcut.start].iter().for_each(|&step| _ = board.slide(step));
            played = shortcut.start;
            let moves = entry.write_moves(notation, &shortcut.moves, &board);
            Shortcut { first: shortcut.first, last: shortcut.last, moves }
        });
        Reviewed {
            status: "correct",
            length: review.length,
            mistakes: review.mistakes.iter().map(|mistake| mistake.number).collect(),
            improved: entry.write_moves(notation, review.improved.moves(), &entry.board),
            improved_length: review.improved.length(),
            optimal: review.improved.is_optimal(),
            lower_bound: review.improved.lower_bound(),
            unjudged: review.unjudged,
            details: details.collect(),
            shortcuts: shortcuts.collect(),
        }
    }
}
