use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use taquin::{
    Goal, Size,
    picture::{self, Picture, PictureError},
};

use crate::scene::{Scene, last, shuffled};

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

#[track_caller]
fn assert_no_puzzle(scrambled: &Picture, whole: Option<&Picture>, text: &str) {
    let reading = picture::read(scrambled, whole, size(text), None);
    assert!(reading.as_ref().is_err_and(PictureError::is_no_puzzle), "{reading:?}");
}

#[test]
fn a_picture_that_is_no_such_puzzle_is_refused() {
    let waves = Scene::waves(1);
    let whole = waves.picture(200, 200);
    let goal = last("4x4");
    let scrambled = waves.cut(&shuffled(&goal, true, 1), &goal, [0.0; 3], 0.0).picture(200, 200);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let noise = Vec::from_iter((0..200 * 200).map(|_| random.random::<u8>()));
    let noise = Picture::new(200, 200, &noise).unwrap();
    let plain = Scene::new(|_, _| [77.0; 3]).picture(200, 200);
    for lid in [Some(&whole), None] {
        for other in [&whole, &noise, &plain] {
            assert_no_puzzle(other, lid, "4x4");
        }
        for wrong_size in ["2x2", "3x3", "5x5", "4x3"] {
            let reading = picture::read(&scrambled, lid, size(wrong_size), None);
            assert!(!reading.is_ok_and(|reading| reading.is_sure()), "{wrong_size}");
        }
    }
    assert_no_puzzle(&plain, Some(&plain), "4x4");
    let read = |whole| picture::read(&scrambled, whole, goal.size(), None).unwrap();
    assert_eq!(read(Some(&Scene::waves(2).picture(200, 200))), read(None));
}

#[test]
fn tiles_with_only_marks_in_their_middles_need_the_whole_picture() {
    let waves = Scene::waves(3);
    let is_middle = |at: f32| (0.3..0.7).contains(&(at * 3.0).fract());
    let marks = Scene::new(
        move |x, y| if is_middle(x) && is_middle(y) { waves.at(x, y) } else { [230.0; 3] },
    );
    let goal = last("3x3");
    let board = shuffled(&goal, true, 3);
    let scrambled = marks.cut(&board, &goal, [90.0; 3], 0.04).picture(200, 200);
    assert_no_puzzle(&scrambled, None, "3x3");
    let reading = picture::read(&scrambled, Some(&marks.picture(150, 150)), goal.size(), None);
    assert_eq!(reading.unwrap().board(), &board);
}

#[test]
fn bad_input_names_its_cause() {
    let new = |width, height, length| Picture::new(width, height, &vec![0; length]);
    assert_eq!(new(0, 0, 0).unwrap_err(), PictureError::WrongLength(0, 0));
    assert_eq!(new(4, 4, 80).unwrap_err(), PictureError::WrongLength(4, 4));
    assert_eq!(new(8001, 8000, 0).unwrap_err(), PictureError::TooLarge(8001, 8000));
    assert_eq!(new(usize::MAX, 2, 0).unwrap_err(), PictureError::TooLarge(usize::MAX, 2));

    let small = new(30, 30, 900).unwrap();
    let read = |text, goal| picture::read(&small, None, size(text), goal).unwrap_err();
    assert_eq!(read("4x4", None), PictureError::TooSmall(size("4x4")));
    assert_eq!(read("11x2", None), PictureError::BoardTooLarge(size("11x2")));
    assert_eq!(read("3x3", Some(&Goal::Rows)), PictureError::InexactGoal);
    assert!(matches!(read("3x3", Some(&Goal::Custom(last("2x2")))), PictureError::GoalSize(_)));
    let tiny = picture::read(&small, Some(&new(9, 9, 81).unwrap()), size("3x3"), None);
    assert_eq!(tiny.unwrap_err(), PictureError::TooSmall(size("3x3")));

    let [a, b, c, d] = [[0.0, 0.0], [30.0, 0.0], [30.0, 30.0], [0.0, 30.0]];
    for corners in
        [[a, b, d, c], [a, d, c, b], [a, a, c, d], [a, b, [f32::NAN; 2], d], [a, b, [99.0; 2], d]]
    {
        assert_eq!(small.clone().with_corners(corners).unwrap_err(), PictureError::Corners);
    }
}
