use taquin::{
    Board, Goal, Move,
    picture::{self, Picture, Reading},
};

use crate::scene::{Scene, last, shuffled};

const BLACK: [f32; 3] = [0.0; 3];

fn read(scrambled: &Scene, whole: Option<&Scene>, goal: &Board) -> Reading {
    let whole = whole.map(|whole| whole.picture(130, 130));
    picture::read(&scrambled.picture(240, 240), whole.as_ref(), goal.size(), None).unwrap()
}

#[track_caller]
fn assert_sure_of(reading: &Reading, board: &Board) {
    assert_eq!((reading.board(), reading.doubtful(), reading.swapped()), (board, vec![], None));
}

#[test]
fn any_shape_is_read_with_or_without_the_whole_picture_and_lines() {
    for (seed, size) in (0..).zip(["2x2", "3x3", "4x4", "5x3", "3x4", "6x6"]) {
        let whole = Scene::waves(seed);
        let goal = last(size);
        let board = shuffled(&goal, true, seed);
        for (blank, line) in [(BLACK, 0.0), ([250.0, 240.0, 90.0], 0.06)] {
            let scrambled = whole.cut(&board, &goal, blank, line);
            assert_sure_of(&read(&scrambled, Some(&whole), &goal), &board);
            assert_eq!(read(&scrambled, None, &goal).board(), &board);
        }
    }
}

#[test]
fn a_nearly_solved_puzzle_is_read_and_a_solved_one_is_doubted() {
    let whole = Scene::waves(1);
    let goal = last("4x4");
    for moves in [&[][..], &[Move::Up, Move::Left]] {
        let mut board = goal.clone();
        board.play(moves).unwrap();
        for whole_if_any in [Some(&whole), None] {
            let reading = read(&whole.cut(&board, &goal, BLACK, 0.0), whole_if_any, &goal);
            assert_eq!((reading.board(), reading.is_sure()), (&board, board != goal));
        }
    }
}

#[test]
fn tiles_are_numbered_as_the_goal_has_them() {
    let whole = Scene::waves(2);
    for goal in [Goal::First, Goal::Snail] {
        let solved = goal.board(last("3x3").size()).unwrap();
        let board = shuffled(&solved, true, 2);
        let scrambled = whole.cut(&board, &solved, BLACK, 0.0).picture(200, 200);
        for lid in [Some(&whole.picture(150, 150)), None] {
            assert_sure_of(
                &picture::read(&scrambled, lid, board.size(), Some(&goal)).unwrap(),
                &board,
            );
        }
    }
}

#[test]
fn the_whole_picture_shows_which_piece_is_missing() {
    let whole = Scene::waves(3);
    let goal = Board::new(last("3x3").size(), vec![1, 2, 0, 3, 4, 5, 6, 7, 8]).unwrap();
    let board = shuffled(&goal, true, 3);
    let reading = read(&whole.cut(&board, &goal, BLACK, 0.0), Some(&whole), &goal);
    assert_sure_of(&reading, &board);
    assert_eq!(reading.goal(), &Goal::Custom(goal));
}

#[test]
fn a_turned_and_slanted_photo_in_uneven_light_is_straightened() {
    let whole = Scene::waves(4);
    let goal = last("4x4");
    let board = shuffled(&goal, true, 4);
    let flat = whole.cut(&board, &goal, [90.0, 60.0, 30.0], 0.05);
    // The board's top is to the right, and its left is further away.
    let photo = Scene::new(move |x, y| {
        let [u, v] = [y - 0.5, 0.5 - x].map(|at| at / (0.7 + 0.3 * (y - 0.5)) + 0.5);
        let is_on_board = [u, v].iter().all(|at| (0.0..1.0).contains(at));
        let colour = if is_on_board { flat.at(u, v) } else { [200.0; 3] };
        colour.map(|value| value * (0.6 + 0.4 * x) + 10.0)
    });
    let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|[u, v]: [f32; 2]| {
        let scale = 0.7 / (1.0 - 0.3 * u);
        // A hand marks them a little off.
        [0.5 - v * scale, 0.5 + u * scale].map(|at| at * 400.0 + 3.0)
    });
    let photo = photo.picture(400, 400).with_corners(corners).unwrap();
    let reading = picture::read(&photo, Some(&whole.picture(200, 200)), goal.size(), None);
    assert_sure_of(&reading.unwrap(), &board);
}

#[test]
fn a_wide_whole_picture_may_have_been_stretched_or_cropped() {
    let wide = Scene::waves(5);
    let lid = wide.picture(320, 160);
    let goal = last("4x4");
    let board = shuffled(&goal, true, 5);
    let copy = wide.clone();
    for used in [wide, Scene::new(move |x, y| copy.at(0.25 + x / 2.0, y))] {
        let scrambled = used.cut(&board, &goal, BLACK, 0.0).picture(200, 200);
        assert_sure_of(&picture::read(&scrambled, Some(&lid), goal.size(), None).unwrap(), &board);
    }
}

/// Waves under a plain sky, which fills the top third.
fn with_sky(sky: [f32; 3]) -> Scene {
    let waves = Scene::waves(6);
    Scene::new(move |x, y| if y < 1.0 / 3.0 { sky } else { waves.at(x, y) })
}

#[test]
fn tiles_that_look_the_same_are_alike_at_either_parity() {
    let whole = with_sky([120.0, 170.0, 240.0]);
    let goal = last("3x3");
    assert_eq!(
        picture::alike(&whole.picture(150, 150), goal.size()).unwrap(),
        [0, 0, 0, 3, 4, 5, 6, 7, 8]
    );
    for is_solvable in [true, false] {
        let board = shuffled(&goal, is_solvable, 6);
        let reading = read(&whole.cut(&board, &goal, BLACK, 0.0), Some(&whole), &goal);
        let target = reading.goal().target(goal.size()).unwrap();
        let labels = |board: &Board| {
            Vec::from_iter(board.tiles().iter().map(|&tile| target.labels()[usize::from(tile)]))
        };
        assert_eq!(target.to_string(), "1 1 1/4 5 6/7 8 0");
        assert_eq!((labels(reading.board()), reading.is_sure()), (labels(&board), true));
    }
}

#[test]
fn a_small_mark_or_a_gentle_gradient_tells_pieces_apart() {
    let size = last("3x2").size();
    let star = Scene::new(|x, y| [if (x - 0.5).hypot(y - 0.25) < 0.01 { 255.0 } else { 20.0 }; 3]);
    assert_eq!(picture::alike(&star.picture(300, 200), size).unwrap(), [0, 1, 0, 0, 0, 0]);
    let dusk = Scene::new(|x, _| [100.0 + 12.0 * x; 3]);
    assert_eq!(picture::alike(&dusk.picture(300, 200), size).unwrap(), [0, 1, 2, 0, 1, 2]);
}

#[test]
fn a_blank_that_looks_like_a_tile_is_doubtful() {
    let whole = with_sky(BLACK);
    let goal = last("3x3");
    let scrambled = whole.cut(&shuffled(&goal, true, 7), &goal, BLACK, 0.0);
    for whole in [Some(&whole), None] {
        let reading = read(&scrambled, whole, &goal);
        assert!(reading.doubtful().contains(&reading.board().blank()));
    }
}

#[test]
fn a_clear_picture_of_an_unsolvable_puzzle_is_read_as_it_is() {
    let (whole, goal) = (Scene::waves(8), last("3x3"));
    let board = shuffled(&goal, false, 8);
    assert_sure_of(&read(&whole.cut(&board, &goal, BLACK, 0.0), Some(&whole), &goal), &board);
}

#[test]
fn two_near_twins_are_swapped_and_doubted_if_the_reading_is_unsolvable() {
    let top_row = |greys: [f32; 3]| {
        let waves = Scene::waves(6);
        Scene::new(
            move |x, y| if y < 1.0 / 3.0 { [greys[(3.0 * x) as usize]; 3] } else { waves.at(x, y) },
        )
    };
    // The first two pieces differ a little in the whole picture, and not at all on the board.
    let (whole, seen) = (top_row([98.0, 102.0, 200.0]), top_row([100.0, 100.0, 200.0]));
    let goal = last("3x3");
    let mut swaps = 0;
    for board in ["1 8 3/4 0 2/7 6 5", "1 8 3/4 0 2/7 5 6"] {
        let board: Board = board.parse().unwrap();
        let reading = read(&seen.cut(&board, &goal, BLACK, 0.0), Some(&whole), &goal);
        assert!(reading.board().reaches(&goal));
        swaps += usize::from(reading.swapped() == Some((0, 5)) && reading.doubtful() == [0, 5]);
    }
    assert_eq!(swaps, 1);
}

#[test]
fn grey_and_transparent_pixels_are_read_as_they_look() {
    let goal = last("3x3");
    let board = shuffled(&goal, true, 9);
    let whole = Scene::waves(9);
    let grey = |scene: &Scene| Vec::from_iter(scene.bytes(150, 150).into_iter().step_by(3));
    let lid = Picture::new(150, 150, &grey(&whole)).unwrap();
    let values = grey(&whole.cut(&board, &goal, [255.0; 3], 0.0));
    let read = |bytes: &[u8]| {
        picture::read(&Picture::new(150, 150, bytes).unwrap(), Some(&lid), goal.size(), None)
    };
    let plain = read(&values).unwrap();
    assert_sure_of(&plain, &board);
    // The blank is transparent, and hides a pattern.
    let with_alpha =
        |(at, &value): (usize, &u8)| if value == 255 { [at as u8, 0] } else { [value, 255] };
    let pairs = Vec::from_iter(values.iter().enumerate().map(with_alpha));
    let rgba =
        Vec::from_iter(pairs.iter().flat_map(|&[value, alpha]| [value, value, value, alpha]));
    assert_eq!(read(pairs.as_flattened()).unwrap(), plain);
    assert_eq!(read(&rgba).unwrap(), plain);
}
