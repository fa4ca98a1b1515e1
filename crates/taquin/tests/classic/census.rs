use std::collections::HashSet;

use taquin::{Goal, classic::Census};

use crate::{board, last, layers};

#[test]
fn a_census_equals_plain_breadth_first_search() {
    let custom = ["3 0 1 7/6 5 2 4", "5 2 7/8 0 1/3 6 4", "4 2/0 1/5 3"].map(board);
    for goal in ["2x2", "3x2", "2x4", "3x3"].map(last).into_iter().chain(custom) {
        let layers = layers(&goal, usize::MAX);
        let census = Census::take(goal.size(), &Goal::Custom(goal.clone()), 2).unwrap();
        assert_eq!(census.counts(), layers.iter().map(|at| at.len() as u64).collect::<Vec<_>>());
        let hardest: HashSet<_> = layers.last().unwrap().iter().collect();
        assert_eq!(census.hardest().iter().collect::<HashSet<_>>(), hardest, "{goal}");
    }
}

#[test]
fn ten_cells_have_the_published_counts() {
    for size in ["5x2", "2x5"] {
        let census = Census::take(size.parse().unwrap(), &Goal::Last, 1).unwrap();
        assert_eq!(census.counts().iter().sum::<u64>(), 1_814_400);
        assert_eq!((census.counts()[36], &census.counts()[53..]), (133_107, &[75, 20, 2][..]));
    }
}

#[test]
fn more_than_twelve_cells_are_refused() {
    let error = Census::take("7x2".parse().unwrap(), &Goal::Last, 1).unwrap_err();
    assert_eq!(error.to_string(), "the census is for boards of up to 12 cells, not 7x2");
}
