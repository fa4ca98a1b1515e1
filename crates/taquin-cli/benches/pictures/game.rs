//! A picture puzzle as a game would draw it.

use image::{
    Rgb, RgbImage,
    imageops::{self, FilterType},
};
use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;
use taquin::{Board, Move, Size};

/// A board's side in pixels, which most numbers of tiles divide.
const SIDE: u32 = 720;
/// Two pieces look the same if their thumbnails differ by this root mean square, out of 255.
const SAME: f64 = 3.0;

pub struct Game {
    pub whole: RgbImage,
    pub board: Board,
    goal: Board,
}

impl Game {
    /// A random solvable board, of a random square of the photograph. In one game of five, the
    /// missing piece is not the last.
    pub fn deal(photograph: &RgbImage, size: Size, random: &mut ChaCha8Rng) -> Game {
        let most = photograph.width().min(photograph.height());
        let side = random.random_range(most * 4 / 5..=most);
        let left = random.random_range(0..=photograph.width() - side);
        let top = random.random_range(0..=photograph.height() - side);
        let square = imageops::crop_imm(photograph, left, top, side, side).to_image();
        let whole = imageops::resize(&square, SIDE, SIDE, FilterType::CatmullRom);
        let last = size.cells() - 1;
        let mut tiles = Vec::from_iter(1..=last as u16);
        tiles
            .insert(if random.random_ratio(1, 5) { random.random_range(0..last) } else { last }, 0);
        let goal = Board::new(size, tiles.clone()).expect("each tile is there once");
        loop {
            tiles.shuffle(random);
            let board = Board::new(size, tiles.clone()).expect("a shuffle keeps every tile");
            if board.reaches(&goal) {
                return Game { whole, board, goal };
            }
        }
    }

    /// The board, with a blank of any colour. Lines are 1 to 8% of a tile wide, and either cover
    /// the pieces' edges or are gaps between shrunken pieces.
    pub fn draw(&self, has_lines: bool, random: &mut ChaCha8Rng) -> RgbImage {
        let size = self.board.size();
        let columns = size.width() as u32;
        let tile = SIDE / columns;
        let background = colour(random);
        let blank = if random.random() { background } else { colour(random) };
        let inset = if has_lines { random.random_range(1..=tile / 25) } else { 0 };
        let has_gaps = has_lines && random.random();
        let frame = if has_gaps { inset } else { 0 };
        let inner = tile - 2 * inset;
        let side = tile * columns + 2 * frame;
        let mut screen = RgbImage::from_pixel(side, side, background);
        for (cell, &number) in self.board.tiles().iter().enumerate() {
            let face = match number {
                0 => RgbImage::from_pixel(inner, inner, blank),
                _ if has_gaps => {
                    imageops::resize(&self.piece(number), inner, inner, FilterType::Triangle)
                }
                _ => imageops::crop_imm(&self.piece(number), inset, inset, inner, inner).to_image(),
            };
            let (row, column) = size.row_column(cell);
            let [left, top] = [column, row].map(|index| frame + index as u32 * tile + inset);
            imageops::replace(&mut screen, &face, left.into(), top.into());
        }
        screen
    }

    /// Whether the moves can be played, and leave in each cell a piece that looks like its own.
    pub fn is_restored_by(&self, moves: &[Move]) -> bool {
        let mut board = self.board.clone();
        board.play(moves).is_ok()
            && board.blank() == self.goal.blank()
            && (self.goal.tiles().iter().zip(board.tiles()))
                .all(|(&own, &tile)| own == tile || self.look_the_same(own, tile))
    }

    fn look_the_same(&self, first: u16, second: u16) -> bool {
        let [first, second] =
            [first, second].map(|tile| imageops::thumbnail(&self.piece(tile), 24, 24));
        let squares =
            first.iter().zip(second.iter()).map(|(&a, &b)| f64::from(a.abs_diff(b)).powi(2));
        squares.sum::<f64>() <= SAME * SAME * first.len() as f64
    }

    fn piece(&self, tile: u16) -> RgbImage {
        let size = self.board.size();
        let side = SIDE / size.width() as u32;
        let (row, column) = size
            .row_column(usize::from(tile) - 1 + usize::from(usize::from(tile) > self.goal.blank()));
        imageops::crop_imm(&self.whole, column as u32 * side, row as u32 * side, side, side)
            .to_image()
    }
}

pub fn colour(random: &mut ChaCha8Rng) -> Rgb<u8> {
    let choices = [[0; 3], [255; 3], [random.random(); 3], random.random()];
    Rgb(*choices.choose(random).expect("there are four"))
}
