//! Answers worked out on labels, without the library's searches or its rules.

use std::collections::{HashMap, VecDeque};

use rand::{
    SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;
use taquin::{Board, Goal, Metric, Size, Solution, Solver, Target};

pub const METRICS: [Metric; 2] = [Metric::SingleTile, Metric::MultiTile];

/// Too little for the largest tables, which take seconds to build.
const MEMORY: u64 = 32 << 20;

/// A solver that never touches the user's cache.
pub fn solver() -> Solver {
    let solver = Solver::new().threads(2).memory(MEMORY);
    #[cfg(feature = "cache")]
    let solver = solver.cache_dir(None);
    solver
}

/// A goal with one character for each cell, such as `11?/2?0`, and the labels of its boards.
pub struct Puzzle {
    pub size: Size,
    pub labels: Vec<u32>,
    pub wanted: Vec<Option<u32>>,
}

impl Puzzle {
    /// The tiles are those that `goal` names, and `others` for its `?` cells.
    pub fn new(goal: &str, others: &str) -> Puzzle {
        let height = goal.split('/').count();
        let wanted: Vec<_> =
            goal.replace('/', "").chars().map(|label| label.to_digit(36)).collect();
        let others = others.chars().map(|label| label.to_digit(36));
        let labels = wanted.iter().copied().chain(others).flatten().collect();
        Puzzle { size: Size::new(wanted.len() / height, height).unwrap(), labels, wanted }
    }

    pub fn target(&self) -> Target {
        Target::new(self.size, &self.labels, &self.wanted).unwrap()
    }

    pub fn solver(&self, metric: Metric) -> Solver {
        solver().goal(Goal::Labelled(self.target())).metric(metric)
    }

    pub fn board(&self, labels: &[u32]) -> Board {
        self.target().number(labels).unwrap()
    }

    pub fn shuffled(&self, seed: u64) -> Vec<u32> {
        let mut labels = self.labels.clone();
        labels.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        labels
    }

    /// The end of a seeded walk from a solved board.
    pub fn walked(&self, steps: usize, seed: u64) -> Vec<u32> {
        let target = self.target();
        let label = |&tile: &u16| target.labels()[usize::from(tile)];
        let mut labels: Vec<_> = target.board().tiles().iter().map(label).collect();
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        for _ in 0..steps {
            let neighbours = self.neighbours(&labels, Metric::MultiTile);
            labels = neighbours.choose(&mut random).unwrap().1.clone();
        }
        labels
    }

    pub fn is_solved(&self, labels: &[u32]) -> bool {
        labels.iter().zip(&self.wanted).all(|(label, wanted)| wanted.is_none_or(|it| it == *label))
    }

    pub fn slid(&self, labels: &[u32], letter: char) -> Option<Vec<u32>> {
        let width = self.size.width();
        let blank = labels.iter().position(|&label| label == 0).unwrap();
        let cell = match letter {
            'u' => blank.checked_sub(width)?,
            'd' => Some(blank + width).filter(|&cell| cell < labels.len())?,
            'l' => (blank % width > 0).then(|| blank - 1)?,
            _ => (blank % width + 1 < width).then_some(blank + 1)?,
        };
        let mut labels = labels.to_vec();
        labels.swap(blank, cell);
        Some(labels)
    }

    /// The boards one move away, each with the letters of that move.
    pub fn neighbours(&self, labels: &[u32], metric: Metric) -> Vec<(String, Vec<u32>)> {
        let most = if metric == Metric::SingleTile { 1 } else { usize::MAX };
        let line = |letter: char| {
            let boards =
                std::iter::successors(self.slid(labels, letter), move |it| self.slid(it, letter));
            (1..).map(move |tiles| letter.to_string().repeat(tiles)).zip(boards).take(most)
        };
        "dlru".chars().flat_map(line).collect()
    }

    /// The distance of every board that can be solved, by breadth-first search.
    pub fn distances(&self, metric: Metric) -> HashMap<Vec<u32>, usize> {
        self.nearest(usize::MAX, metric)
    }

    /// The distances of about `most` boards that are nearest to the goal.
    pub fn nearest(&self, most: usize, metric: Metric) -> HashMap<Vec<u32>, usize> {
        let mut queue = VecDeque::new();
        let mut rest = self.labels.clone();
        self.solved_boards(&mut Vec::new(), &mut rest, &mut queue);
        let mut distances: HashMap<_, _> = queue.iter().map(|board| (board.clone(), 0)).collect();
        while let Some(board) = queue.pop_front().filter(|_| distances.len() < most) {
            let distance = distances[&board] + 1;
            for (_, next) in self.neighbours(&board, metric) {
                distances.entry(next.clone()).or_insert_with(|| {
                    queue.push_back(next);
                    distance
                });
            }
        }
        distances
    }

    fn solved_boards(
        &self,
        start: &mut Vec<u32>,
        rest: &mut Vec<u32>,
        all: &mut VecDeque<Vec<u32>>,
    ) {
        let Some(wanted) = self.wanted.get(start.len()) else {
            return all.push_back(start.clone());
        };
        for index in 0..rest.len() {
            let label = rest[index];
            let asked_later =
                self.wanted[start.len() + 1..].iter().filter(|&&it| it == Some(label));
            let is_spare = rest.iter().filter(|&&it| it == label).count() > asked_later.count();
            if is_spare && wanted.is_none_or(|it| it == label) && !rest[..index].contains(&label) {
                start.push(rest.remove(index));
                self.solved_boards(start, rest, all);
                rest.insert(index, start.pop().unwrap());
            }
        }
    }

    /// Checks that the moves solve the board, and that the length counts them rightly.
    #[track_caller]
    pub fn assert_replays(&self, labels: &[u32], solution: &Solution, metric: Metric) {
        let mut letters: Vec<_> = solution.to_string().chars().collect();
        let end =
            letters.iter().try_fold(labels.to_vec(), |board, &letter| self.slid(&board, letter));
        assert!(end.is_some_and(|end| self.is_solved(&end)), "{labels:?} by {solution}");
        if metric == Metric::MultiTile {
            letters.dedup();
        }
        assert_eq!(solution.length(), letters.len());
    }
}
