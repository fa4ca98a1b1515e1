use super::{Board, Move, Size};

/// A board as the searches see it: each tile is named by its home cell, so the goal is always
/// `0 1 2 …`, and the blank is the tile named `blank_home`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub size: Size,
    /// For each cell, the home of the tile in it.
    pub homes: Vec<u16>,
    pub blank: usize,
    pub blank_home: usize,
}

impl Position {
    /// `board` on its way to `goal`, which has the same size.
    pub fn new(board: &Board, goal: &Board) -> Position {
        let (size, homes) = (board.size(), board.homes(goal));
        Position { size, homes, blank: board.blank(), blank_home: goal.blank() }
    }

    pub fn is_solved(&self) -> bool {
        self.homes.iter().enumerate().all(|(cell, &home)| cell == usize::from(home))
    }

    /// Whether `moves` are all legal and end at the goal.
    #[cfg(any(test, feature = "cache"))]
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        let mut position = self.clone();
        let legal = moves.iter().all(|&step| {
            let cell = position.size.neighbour(position.blank, step);
            cell.inspect(|_| position.slide(step)).is_some()
        });
        legal && position.is_solved()
    }

    /// Makes a move that is known to be legal.
    pub fn slide(&mut self, step: Move) {
        let cell = self.size.neighbour(self.blank, step).expect("searches make legal moves");
        self.homes.swap(self.blank, cell);
        self.blank = cell;
    }

    /// The way back: the goal as the board, and this board as its goal.
    pub fn reversed(&self) -> Position {
        let homes = inverse(&self.homes);
        Position { size: self.size, homes, blank: self.blank_home, blank_home: self.blank }
    }

    /// The same puzzle, seen through `symmetry`.
    pub fn seen_through(&self, symmetry: Symmetry) -> Position {
        let (images, mut homes) = (symmetry.cells(self.size), self.homes.clone());
        let image = |cell: usize| usize::from(images[cell]);
        for (cell, &home) in self.homes.iter().enumerate() {
            homes[image(cell)] = images[usize::from(home)];
        }
        let size = if symmetry.transpose { self.size.transposed() } else { self.size };
        Position { size, homes, blank: image(self.blank), blank_home: image(self.blank_home) }
    }
}

/// The inverse of a permutation.
pub(crate) fn inverse(permutation: &[u16]) -> Vec<u16> {
    let mut places = vec![0; permutation.len()];
    for (place, &item) in permutation.iter().enumerate() {
        places[usize::from(item)] = place as u16;
    }
    places
}

/// One of the eight ways to turn a board over: the flips come first, then the transposition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symmetry {
    flip_rows: bool,
    flip_columns: bool,
    transpose: bool,
}

impl Symmetry {
    /// Those that keep this size: the identity, then a square's transposition, then the flips.
    pub fn all(size: Size) -> impl Iterator<Item = Symmetry> {
        let all = (0..8).map(|bits| Symmetry {
            transpose: bits & 1 != 0,
            flip_columns: bits & 2 != 0,
            flip_rows: bits & 4 != 0,
        });
        all.filter(move |symmetry| !symmetry.transpose || size.width() == size.height())
    }

    /// The symmetry that makes a board at least as tall as it is wide and brings the blank's home
    /// nearest to cell 0, so that all goals which look alike share their tables.
    pub fn normalising(size: Size, blank_home: usize) -> Symmetry {
        let (row, column) = size.row_column(blank_home);
        let (below, beside) = (size.height() - 1 - row, size.width() - 1 - column);
        let transpose = (size.width(), row.min(below)) > (size.height(), column.min(beside));
        Symmetry { flip_rows: below < row, flip_columns: beside < column, transpose }
    }

    /// Where each cell of a board of `size` goes.
    pub fn cells(self, size: Size) -> Vec<u16> {
        let (width, height) = (size.width(), size.height());
        let mut images = Vec::with_capacity(size.cells());
        for row in (0..height).map(|row| if self.flip_rows { height - 1 - row } else { row }) {
            images.extend((0..width).map(|column| {
                let column = if self.flip_columns { width - 1 - column } else { column };
                (if self.transpose { column * height + row } else { row * width + column }) as u16
            }));
        }
        images
    }

    /// The move on the original board that looks like `step` through this symmetry.
    pub fn restore(self, step: Move) -> Move {
        const TRANSPOSED: [Move; 4] = [Move::Right, Move::Up, Move::Down, Move::Left];
        let step = if self.transpose { TRANSPOSED[step as usize] } else { step };
        let vertical = matches!(step, Move::Up | Move::Down);
        let flipped = if vertical { self.flip_rows } else { self.flip_columns };
        if flipped { step.opposite() } else { step }
    }
}
