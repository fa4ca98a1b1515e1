//! Matches the tiles to the places of the whole picture.
//!
//! A rough match tells how the two pictures differ in light and alignment. With that undone the
//! match gets better, and so on for a few rounds.

mod align;
mod light;
mod patch;
mod verdict;

use pathfinding::matrix::Matrix;

use crate::picture::{
    PictureError, assignment::Assignment, cheapest, median, pieces::alike, pieces::grid::Grid,
    pieces::placement::Placement, pieces::raster::Raster,
};
use align::align;
use light::{ColourPair, Light};
use patch::{Difference, Patch, RESOLUTION};

/// The steps by which each round moves the grids, in tiles.
const ROUNDS: [&[f32]; 4] =
    [&[0.06, 0.04, 0.03], &[0.04, 0.02, 0.02], &[0.02, 0.01], &[0.01, 0.005]];
/// The difference expected of a right match before the light is known, and the least after.
const FIRST_NOISE: Difference =
    Difference { brightness: 900.0, chroma: 100.0, coarse: 4.0, fine: 4.0 };
const LEAST_NOISE: Difference = Difference { brightness: 0.3, chroma: 0.2, coarse: 0.1, fine: 0.1 };
/// The cost of a missing piece other than the last, if the goal does not say which it is.
const UNUSUAL_HOME: f32 = 14.0;
/// The cost of what must not happen.
const FORBIDDEN: f32 = 1e4;

/// `framings` are the ways to lay the whole picture on the board, of which the best is used.
pub fn place(
    scrambled: &Raster,
    framings: &[Raster],
    blank_home: Option<usize>,
) -> Result<Placement, PictureError> {
    let seen = scrambled.reduced(RESOLUTION);
    let grids = [Grid::even(seen.size), Grid::detect(scrambled)];
    let starts = framings
        .iter()
        .flat_map(|whole| grids.map(|grid| (whole, Matcher::new(&seen, grid, whole, blank_home))));
    let (whole, mut matcher) = cheapest(starts, |(_, matcher)| matcher.misfit());
    for steps in ROUNDS {
        matcher.refine(steps);
    }
    verdict::conclude(&matcher, alike::classes(whole, &Grid::even(seen.size)))
}

struct Matcher<'a> {
    seen: &'a Raster,
    seen_grid: Grid,
    whole: Raster,
    whole_grid: Grid,
    blank_home: Option<usize>,
    /// By cell, in the whole picture's light.
    tiles: Vec<Patch>,
    /// By place.
    pieces: Vec<Patch>,
    noise: Difference,
    /// From the cells, and a last row for the missing piece, to the places and a last column for
    /// the blank.
    assignment: Assignment,
}

impl<'a> Matcher<'a> {
    fn new(seen: &'a Raster, seen_grid: Grid, whole: &Raster, blank_home: Option<usize>) -> Self {
        let whole = whole.reduced(RESOLUTION);
        let whole_grid = Grid::even(whole.size);
        let tiles = Patch::all(seen, &seen_grid);
        let pieces = Patch::all(&whole, &whole_grid);
        let noise = FIRST_NOISE;
        let assignment = assign(&tiles, &pieces, &noise, blank_home);
        Matcher { seen, seen_grid, whole, whole_grid, blank_home, tiles, pieces, noise, assignment }
    }

    /// Each cell other than the blank, with its place.
    fn pairs(&self) -> Vec<(usize, usize)> {
        let cells = self.tiles.len();
        let places = self.assignment.columns[..cells].iter().copied();
        places.enumerate().filter(|&(_, place)| place < cells).collect()
    }

    fn difference(&self, (cell, place): (usize, usize)) -> Difference {
        self.tiles[cell].difference(&self.pieces[place])
    }

    /// The cost of the matches, less what they would cost if the pieces were flat.
    fn misfit(&self) -> f32 {
        let misfit = |pair: (usize, usize)| {
            self.difference(pair).cost(&self.noise)
                - self.tiles[pair.0].contrast().cost(&self.noise)
        };
        self.pairs().into_iter().map(misfit).sum()
    }

    fn refine(&mut self, steps: &[f32]) {
        let pairs = self.pairs();
        let light = self.fit_light(&pairs);
        let lit = self.seen.recoloured(|point, colour| light.undo(point, colour));
        align(&mut self.seen_grid, &lit, &self.pieces, &pairs, steps);
        self.tiles = Patch::all(&lit, &self.seen_grid);
        let reversed = Vec::from_iter(pairs.iter().map(|&(cell, place)| (place, cell)));
        align(&mut self.whole_grid, &self.whole, &self.tiles, &reversed, steps);
        self.pieces = Patch::all(&self.whole, &self.whole_grid);

        let differences = Vec::from_iter(pairs.iter().map(|&pair| self.difference(pair)));
        let usual = |band: fn(&Difference) -> f32, factor: f32| {
            factor * median(differences.iter().map(band)) + band(&LEAST_NOISE)
        };
        // The light was fitted to the mean colours, so they agree better than they should.
        self.noise = Difference {
            brightness: usual(|difference| difference.brightness, 6.0),
            chroma: usual(|difference| difference.chroma, 4.0),
            coarse: usual(|difference| difference.coarse, 0.5),
            fine: usual(|difference| difference.fine, 0.3),
        };
        self.assignment = assign(&self.tiles, &self.pieces, &self.noise, self.blank_home);
    }

    fn fit_light(&self, pairs: &[(usize, usize)]) -> Light {
        let errors = Vec::from_iter(pairs.iter().map(|&pair| self.difference(pair).total()));
        let usual = median(errors.iter().copied()) + 1.0;
        let mut samples = Vec::new();
        for (&(cell, place), error) in pairs.iter().zip(errors) {
            let tile = Patch::new(self.seen, &self.seen_grid, cell);
            for ((offset, seen), (_, wanted)) in tile.blocks().zip(self.pieces[place].blocks()) {
                let point = self.seen_grid.point(cell, offset);
                samples.push(ColourPair { point, seen, wanted, weight: 1.0 / (error + usual) });
            }
        }
        Light::fit(self.seen.size, &samples)
    }
}

fn assign(
    tiles: &[Patch],
    pieces: &[Patch],
    noise: &Difference,
    blank_home: Option<usize>,
) -> Assignment {
    let cells = tiles.len();
    let missing = |place: usize| match blank_home {
        _ if place == blank_home.unwrap_or(cells - 1) => 0.0,
        None if place < cells => UNUSUAL_HOME,
        _ => FORBIDDEN,
    };
    Assignment::new(Matrix::from_fn(cells + 1, cells + 1, |(cell, place)| {
        match (tiles.get(cell), pieces.get(place)) {
            (Some(tile), Some(piece)) => tile.difference(piece).cost(noise),
            // The blank may have any colour, but is likely to be flat.
            (Some(tile), None) => tile.contrast().cost(noise),
            (None, _) => missing(place),
        }
    }))
}
