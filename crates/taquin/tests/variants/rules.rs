use taquin::{Goal, LabelError, Metric, Move, Target, game::Game};

use crate::truth::{Puzzle, solver};

#[test]
fn mismatched_labels_are_named() {
    let fault = |labels: [u32; 4], wanted: [Option<u32>; 4]| {
        Target::new("2x2".parse().unwrap(), &labels, &wanted).unwrap_err()
    };
    assert_eq!(
        fault([1, 1, 7, 0], [1, 2, 2, 0].map(Some)).to_string(),
        "the board and the goal have different tiles: tile 1 is twice on the board and once in \
         the goal; tile 2 is only in the goal; tile 7 is only on the board"
    );
    let partial = fault([1, 2, 3, 0], [Some(9), None, None, None]).to_string();
    assert!(partial.ends_with(": tile 9 is only in the goal"), "{partial}");
    assert_eq!(fault([1, 0, 0, 2], [None; 4]), LabelError::Blanks(2));
}

#[test]
fn rows_and_fringes_label_their_tiles() {
    let size = "4x3".parse().unwrap();
    assert_eq!(Goal::Rows.target(size).unwrap().to_string(), "1 1 1 1/2 2 2 2/3 3 3 0");
    assert_eq!(Goal::Fringe.target(size).unwrap().to_string(), "1 1 1 1/1 2 2 2/1 2 3 0");
}

#[test]
fn a_game_is_won_whichever_alike_tile_lies_where() {
    let goal = Goal::Labelled(Puzzle::new("112/340", "").target());
    let mut game =
        Game::new("2 1 3/0 4 5".parse().unwrap(), &goal).unwrap().metric(Metric::MultiTile);
    let board = game.question().unwrap().clone();
    let solution = solver().goal(goal).metric(Metric::MultiTile).solve(&board).unwrap();
    assert!(game.learn(&board, &solution));
    assert_eq!(game.remaining().map(|left| (left.moves, left.exact)), Some((1, true)));
    game.slide(Move::Right);
    game.slide(Move::Right);
    assert!(game.is_solved());
    assert_eq!(game.moves(), 1);
}
