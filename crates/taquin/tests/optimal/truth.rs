//! Answers worked out without the library's searches or its rules.

use std::{collections::HashSet, sync::LazyLock};

use taquin::{Board, Goal, Size, Solution, Solver};

/// Too little for the large tables, which would change the node counts in the middle of a test.
const MEMORY: u64 = 180 << 20;

/// One solver, so that the tests share its tables. It never touches the user's cache.
pub fn solver() -> Solver {
    static SOLVER: LazyLock<Solver> =
        LazyLock::new(|| Solver::new().memory(MEMORY).cache_dir(None));
    SOLVER.clone()
}

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub fn size(text: &str) -> Size {
    text.parse().unwrap()
}

pub fn slid(tiles: &[u16], width: usize, letter: char) -> Option<Vec<u16>> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let cell = match letter {
        'u' => blank.checked_sub(width)?,
        'd' => Some(blank + width).filter(|&cell| cell < tiles.len())?,
        'l' => (blank % width > 0).then(|| blank - 1)?,
        _ => (blank % width + 1 < width).then_some(blank + 1)?,
    };
    let mut tiles = tiles.to_vec();
    tiles.swap(blank, cell);
    Some(tiles)
}

/// The boards nearest to `goal`, nearest first, with their distances: all of them, or about `most`.
pub fn breadth_first(goal: &Board, most: usize) -> Vec<(Vec<u16>, usize)> {
    let mut queue = vec![(goal.tiles().to_vec(), 0)];
    let mut seen = HashSet::from([goal.tiles().to_vec()]);
    let mut next = 0;
    while next < queue.len() && queue.len() < most {
        let (tiles, distance) = queue[next].clone();
        for child in "dlru".chars().filter_map(|letter| slid(&tiles, goal.size().width(), letter)) {
            if seen.insert(child.clone()) {
                queue.push((child, distance + 1));
            }
        }
        next += 1;
    }
    queue
}

/// Every order of `0..count`, in alphabetical order.
pub fn arrangements(count: u16) -> Vec<Vec<u16>> {
    (0..count).fold(vec![Vec::new()], |starts, _| {
        let grow = |start: Vec<u16>| {
            let unused: Vec<_> = (0..count).filter(|tile| !start.contains(tile)).collect();
            unused.into_iter().map(move |tile| [&start[..], &[tile]].concat())
        };
        starts.into_iter().flat_map(grow).collect()
    })
}

#[track_caller]
pub fn assert_replays(board: &Board, goal: &Goal, solution: &Solution) {
    let width = board.size().width();
    let end = solution
        .to_string()
        .chars()
        .try_fold(board.tiles().to_vec(), |tiles, letter| slid(&tiles, width, letter));
    assert_eq!(end.as_deref(), Some(goal.board(board.size()).unwrap().tiles()), "{board}");
}

#[track_caller]
pub fn assert_proves(solver: &Solver, board: &Board, goal: &Goal, length: usize) {
    let solution = solver.clone().goal(goal.clone()).solve(board).unwrap();
    assert_replays(board, goal, &solution);
    assert_eq!((solution.length(), solution.lower_bound()), (length, length), "{board} to {goal}");
}

/// Korf's first board, for `Goal::First`, and the length of its shortest solution.
pub fn korf() -> (Board, usize) {
    (board("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3"), 57)
}

/// The goal `0 1 2 …` with the blank swapped into `cell`.
pub fn goal_with_blank_in(size: Size, cell: usize) -> Board {
    let mut tiles: Vec<u16> = (0..size.cells() as u16).collect();
    tiles.swap(0, cell);
    Board::new(size, tiles).unwrap()
}
