use std::collections::HashSet;

use taquin::{Board, Goal, Size, SolveError};

use crate::truth::*;

#[test]
fn parity_tells_exactly_which_boards_reach_a_goal() {
    for size in ["2x2", "3x2", "2x3", "4x2", "2x4"].map(size) {
        let all = arrangements(size.cells() as u16);
        for goal in [0, 1, size.cells() - 2].map(|cell| goal_with_blank_in(size, cell)) {
            let reached: HashSet<_> =
                breadth_first(&goal, usize::MAX).into_iter().map(|(tiles, _)| tiles).collect();
            for tiles in &all {
                assert_eq!(
                    Board::new(size, tiles.clone()).unwrap().reaches(&goal),
                    reached.contains(tiles)
                );
            }
        }
    }
}

#[test]
fn snails_wind_clockwise_on_any_shape() {
    let snail = |text| Goal::Snail.board(size(text)).unwrap().to_string();
    assert_eq!(snail("4x4"), "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
    assert_eq!(snail("2x3"), "1 2/0 3/5 4");
    assert_eq!(snail("4x2"), "1 2 3 4/0 7 6 5");
}

#[test]
fn the_largest_board_has_room_for_its_tiles_and_a_swap_spoils_it() {
    let goal = Goal::Last.board(size("256x256")).unwrap();
    let mut tiles = goal.tiles().to_vec();
    tiles.swap(0, 65534);
    assert_eq!(solver().solve(&goal).unwrap().length(), 0);
    assert_eq!(
        solver().solve(&Board::new(goal.size(), tiles).unwrap()),
        Err(SolveError::Unsolvable)
    );
    assert!(Size::new(257, 2).is_err() && Size::new(2, 1).is_err());
}

#[test]
fn a_faulty_list_of_tiles_is_named() {
    let fault = |tiles: &[u16]| Board::new(size("2x2"), tiles.to_vec()).unwrap_err().to_string();
    assert_eq!(fault(&[1, 1, 3, 0]), "tile 1 appears twice and tile 2 is missing");
    assert_eq!(
        fault(&[1, 2, 3, 4]),
        "tile 4 does not belong on this board and the blank is missing"
    );
    assert_eq!(fault(&[1, 2, 0]), "a 2x2 board has 4 cells, not 3");
}
