//! Pictures made of formulas, and puzzles cut from them.

use std::rc::Rc;

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use taquin::{Board, Goal, Size, picture::Picture};

pub type Colour = [f32; 3];

/// The colour at each point of the unit square.
#[derive(Clone)]
pub struct Scene(Rc<dyn Fn(f32, f32) -> Colour>);

impl Scene {
    pub fn new(colour: impl Fn(f32, f32) -> Colour + 'static) -> Scene {
        Scene(Rc::new(colour))
    }

    /// Waves of many lengths, the long ones strongest, as in a photograph.
    pub fn waves(seed: u64) -> Scene {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let wave = |number: i32| {
            let frequency = 4.0 * 1.3_f32.powi(number);
            let (across, down) = random.random_range(0.0..6.3_f32).sin_cos();
            let colour: Colour =
                [(); 3].map(|()| random.random_range(-60.0..60.0) / frequency.sqrt());
            (frequency * across, frequency * down, random.random_range(0.0..6.3), colour)
        };
        let waves: Vec<(f32, f32, f32, Colour)> = (0..10).map(wave).collect();
        Scene::new(move |x, y| {
            let mut sum = [128.0; 3];
            for (across, down, phase, colour) in &waves {
                let height = (x * across + y * down + phase).sin();
                sum = [0, 1, 2].map(|channel| sum[channel] + height * colour[channel]);
            }
            sum
        })
    }

    pub fn at(&self, x: f32, y: f32) -> Colour {
        self.0(x, y)
    }

    /// With another scene over a square of it, which has this top left corner and this side.
    pub fn with(&self, inner: &Scene, [left, top]: [f32; 2], side: f32) -> Scene {
        let (outer, inner) = (self.clone(), inner.clone());
        Scene::new(move |x, y| match [(x - left) / side, (y - top) / side] {
            [u, v] if [u, v].iter().all(|at| (0.0..1.0).contains(at)) => inner.at(u, v),
            _ => outer.at(x, y),
        })
    }

    /// The puzzle of this scene, with lines of this share of a tile's width between its tiles.
    pub fn cut(&self, board: &Board, goal: &Board, blank: Colour, line: f32) -> Scene {
        let (whole, board, goal) = (self.clone(), board.clone(), goal.clone());
        let size = board.size();
        let [columns, rows] = [size.width(), size.height()].map(|side| side as f32);
        Scene::new(move |x, y| {
            let [x, y] = [x * columns, y * rows];
            if [x, y].iter().any(|at| (at - at.round()).abs() < line / 2.0) {
                return [30.0; 3];
            }
            let tile = board.tiles()[y as usize * size.width() + x as usize];
            let place = goal.tiles().iter().position(|&other| other == tile).unwrap();
            let (row, column) = size.row_column(place);
            let piece =
                whole.at((column as f32 + x.fract()) / columns, (row as f32 + y.fract()) / rows);
            if tile == 0 { blank } else { piece }
        })
    }

    /// Three bytes a pixel.
    pub fn bytes(&self, width: usize, height: usize) -> Vec<u8> {
        let middle = |pixel: usize, side: usize| (pixel as f32 + 0.5) / side as f32;
        let pixel = |at| self.at(middle(at % width, width), middle(at / width, height));
        (0..width * height).flat_map(pixel).map(|value| value.round() as u8).collect()
    }

    pub fn picture(&self, width: usize, height: usize) -> Picture {
        Picture::new(width, height, &self.bytes(width, height)).unwrap()
    }
}

pub fn last(size: &str) -> Board {
    Goal::Last.board(size.parse::<Size>().unwrap()).unwrap()
}

/// A random board that can reach `goal`, or one that cannot.
pub fn shuffled(goal: &Board, is_solvable: bool, seed: u64) -> Board {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut tiles = goal.tiles().to_vec();
    loop {
        tiles.shuffle(&mut random);
        let board = Board::new(goal.size(), tiles.clone()).unwrap();
        if board.reaches(goal) == is_solvable {
            return board;
        }
    }
}
