//! Boards that are found with no help: no size, and no corners.

use taquin::{
    Board, Goal,
    picture::{self, Doubt, PictureError, Reading},
};

use crate::{
    digits::numbered,
    scene::{Scene, last, shuffled},
};

/// A window with a title bar and a side panel.
fn window() -> Scene {
    Scene::new(|x, y| {
        [if y < 0.08 {
            90.0
        } else if x > 0.93 {
            200.0
        } else {
            235.0
        }; 3]
    })
}

fn tiles(board: &Board) -> Scene {
    numbered(board.size(), board.tiles(), [20.0; 3], [240.0, 220.0, 170.0])
}

fn find(scene: &Scene) -> Result<Reading, PictureError> {
    picture::find(&scene.picture(640, 640), None, None, None)
}

/// Turned by an angle about its middle, with its top further away.
fn photographed(scene: Scene, angle: f32) -> Scene {
    let (sin, cos) = angle.sin_cos();
    Scene::new(move |x, y| {
        let [x, y] = [x, y].map(|at| (at - 0.5) / (1.0 + 0.25 * (y - 0.5)));
        let colour = scene.at(0.5 + x * cos + y * sin, 0.5 + y * cos - x * sin);
        colour.map(|value| value * (0.85 + 0.3 * x))
    })
}

#[track_caller]
fn assert_finds(scene: &Scene, board: &Board) -> Reading {
    let reading = find(scene).unwrap();
    assert_eq!((reading.board(), reading.doubtful()), (board, vec![]));
    reading
}

#[test]
fn numbered_boards_of_any_size_colour_and_parity_are_read() {
    let colours = [[255.0; 3], [20.0, 40.0, 160.0], [230.0, 200.0, 40.0], [180.0, 0.0, 0.0]];
    for (seed, size) in (0..).zip(["3x3", "4x4", "5x4", "7x7", "10x10"]) {
        let board = shuffled(&last(size), seed % 2 == 0, seed as u64);
        let drawn =
            numbered(board.size(), board.tiles(), colours[seed % 4], colours[(seed + 1) % 4]);
        let reading = assert_finds(&window().with(&drawn, [0.1, 0.2], 0.75), &board);
        let [x, y] = reading.corners()[0];
        assert!(reading.is_numbered() && (x - 64.0).hypot(y - 128.0) < 8.0, "{x} {y}");
    }
}

#[test]
fn a_numbered_toy_is_read_from_a_slanted_or_sideways_photo() {
    let board = shuffled(&last("4x4"), true, 1);
    for angle in [-0.3, 0.15, 1.5, 3.2] {
        let table = Scene::waves(1).with(&tiles(&board), [0.2, 0.2], 0.6);
        assert_finds(&photographed(table, angle), &board);
    }
}

#[test]
fn a_number_that_occurs_twice_makes_both_cells_doubtful() {
    let labels = [5, 2, 3, 4, 0, 1, 7, 5, 6];
    let drawn = numbered(last("3x3").size(), &labels, [0.0; 3], [255.0; 3]);
    assert_eq!(find(&window().with(&drawn, [0.2, 0.2], 0.6)).unwrap().doubtful(), [0, 7]);
}

#[test]
fn two_rows_of_numbers_are_a_sure_board_only_if_that_size_is_given() {
    let board = shuffled(&last("4x2"), true, 1);
    let screen = window().with(&tiles(&board), [0.2, 0.2], 0.6).picture(640, 320);
    for size in [None, Some(board.size())] {
        let reading = picture::find(&screen, None, size, None).unwrap();
        assert_eq!((reading.board(), reading.is_sure()), (&board, size.is_some()));
    }
}

#[test]
fn a_second_board_is_passed_over_only_if_it_is_solved() {
    let goal = last("3x3");
    let [first, second] = [1, 2].map(|seed| shuffled(&goal, true, seed));
    let pair = |left, right| {
        window().with(&tiles(left), [0.03, 0.3], 0.36).with(&tiles(right), [0.56, 0.3], 0.36)
    };
    assert_finds(&pair(&goal, &second), &second);
    let reading = find(&pair(&first, &second)).unwrap();
    assert_eq!((reading.board(), reading.doubt()), (&first, Some(Doubt::SeveralBoards)));
    assert!(!reading.is_sure());
}

#[test]
fn a_picture_puzzle_is_found_with_its_size_and_the_blanks_home() {
    for (seed, goal) in
        (0..).zip(["1 2 3/4 5 6/7 8 0", "0 1 2 3/4 5 6 7/8 9 10 11", "1 2 3/4 5 6/0 7 8"])
    {
        let goal: Board = goal.parse().unwrap();
        let board = shuffled(&goal, true, seed);
        let cut = Scene::waves(seed).cut(&board, &goal, [0.0; 3], 0.04 * seed as f32);
        let screen = window().with(&cut, [0.2, 0.25], 0.55);
        for scene in [screen.clone(), photographed(screen, 0.2)] {
            let reading = find(&scene).unwrap();
            assert_eq!((reading.board(), reading.goal()), (&board, &Goal::Custom(goal.clone())));
        }
    }
}

#[test]
fn a_preview_serves_as_the_whole_picture() {
    // The tiles are plain along their edges, so they cannot be fitted together.
    let waves = Scene::waves(3);
    let is_middle = |at: f32| (0.15..0.85).contains(&(at * 3.0).fract());
    let whole = Scene::new(move |x, y| match is_middle(x) && is_middle(y) {
        true => waves.at(x, y),
        false => [140.0; 3],
    });
    let goal = last("3x3");
    let board = shuffled(&goal, true, 3);
    let screen = window().with(&whole.cut(&board, &goal, [0.0; 3], 0.04), [0.05, 0.25], 0.55);
    assert!(!find(&screen).is_ok_and(|reading| reading.is_sure()));
    assert_finds(&screen.with(&whole, [0.67, 0.3], 0.22), &board);
}

#[test]
fn a_picture_without_a_board_says_so() {
    for scene in [window(), Scene::waves(4), window().with(&Scene::waves(5), [0.2, 0.2], 0.6)] {
        assert_eq!(find(&scene), Err(PictureError::NoBoard));
    }
    for (width, height) in [(1, 1), (1, 900), (900, 2), (9, 9)] {
        let sliver = Scene::waves(6).picture(width, height);
        assert_eq!(picture::find(&sliver, None, None, None), Err(PictureError::NoBoard));
    }
}
