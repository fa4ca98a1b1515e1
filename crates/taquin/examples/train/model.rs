//! The weights as they are fitted, by gradient descent.

use std::collections::HashMap;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::{
    features::{self, Views},
    network::layout::{Layout, ROW_ONE, SCALAR_ONE, UNITS},
    ties,
};

/// A board that scores this many moves less than its rival is e times as likely to win.
const TEMPERATURE: f32 = 0.8;
/// How much a distance along a solution counts beside the order of rivals.
const DISTANCE_WEIGHT: f32 = 0.05;
/// The greatest learning rates.
const ROW_RATE: f32 = 0.0012;
const PART_RATE: f32 = 0.005;

type Row = [f32; UNITS];

/// Two boards, and what is known of them.
pub struct Sample<const SIDE: usize> {
    pub boards: [Views<SIDE>; 2],
    pub fact: Fact,
}

#[derive(Clone, Copy)]
pub enum Fact {
    /// Both were in one layer of a beam, and the solution went through the first.
    Won,
    /// A solution went from the first to the second in this many moves.
    Led(usize),
}

/// Numbers that the Adam method fits.
#[derive(Clone, Default)]
struct Adam {
    values: Vec<f32>,
    /// The running means of each value's gradient and of its square.
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Adam {
    fn step(&mut self, gradients: &[f32], rate: f32, limit: f32) {
        self.means.resize(self.values.len(), 0.0);
        self.squares.resize(self.values.len(), 0.0);
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((value, (mean, square)), gradient) in
            self.values.iter_mut().zip(moments).zip(gradients)
        {
            // The tiny term keeps idle weights' means from becoming slow subnormal numbers.
            let gradient = gradient + 1e-12;
            *mean += 0.1 * (gradient - *mean);
            *square += 0.01 * (gradient * gradient - *square);
            *value = (*value - rate * *mean / (*square + 10.0).sqrt()).clamp(-limit, limit);
        }
    }
}

#[derive(Default)]
pub struct Model {
    side: usize,
    rows: Adam,
    parts: Adam,
    names: HashMap<ties::Name, usize>,
    /// For each scalar, the parts that it sums.
    recipes: Vec<Vec<usize>>,
    /// What [`sources`] lists for this size.
    sources: Vec<Vec<usize>>,
}

fn add(sum: &mut Row, row: &Row) {
    sum.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight);
}

/// For each tile in each cell, then for each cell of the blank, the rows that its weights sum.
fn sources(layout: Layout, side: usize) -> impl Iterator<Item = Vec<usize>> {
    let spots = Layout { side }.spots();
    let placements =
        spots.clone().flat_map(move |home| Layout { side }.spots().map(move |cell| (home, cell)));
    let input =
        move |(home, cell)| if home == cell { Vec::new() } else { layout.input(home, cell).into() };
    placements.map(input).chain(spots.map(move |cell| layout.output(cell).into()))
}

impl Model {
    /// Moves on to a larger board, keeping what was learnt.
    pub fn grow(&mut self, side: usize, rng: &mut ChaCha8Rng) {
        let (old, new) = (Layout { side: self.side }, Layout { side });
        let mut random =
            |spread: f32| std::array::from_fn(|_| spread * rng.random_range(-1.0..1.0));
        let mut rows: Vec<Row> = (0..new.rows()).map(|_| random(0.01)).collect();
        let known = self.rows.values.as_chunks::<UNITS>().0;
        rows[Layout::BIAS] = known.get(Layout::BIAS).copied().unwrap_or_else(|| random(0.3));
        rows[new.output([0, 0])[0]] = random(0.3);
        for (from, to) in sources(old, old.side).flatten().zip(sources(new, old.side).flatten()) {
            rows[to] = known[from];
        }
        self.rows = Adam { values: rows.into_flattened(), ..Adam::default() };
        let mut part = |name| {
            *self.names.entry(name).or_insert_with(|| {
                self.parts.values.push(ties::first_guess(name));
                self.parts.values.len() - 1
            })
        };
        let recipe = |names: Vec<_>| names.into_iter().map(&mut part).collect();
        self.recipes = ties::parts(new).into_iter().map(recipe).collect();
        self.sources = sources(new, side).collect();
        self.side = side;
    }

    fn scalars(&self) -> Vec<f32> {
        let sum = |recipe: &Vec<usize>| recipe.iter().map(|&part| self.parts.values[part]).sum();
        self.recipes.iter().map(sum).collect()
    }

    /// The contents of a weights file.
    pub fn file(&self) -> Vec<u8> {
        let rows =
            self.rows.values.iter().map(|weight| (weight * ROW_ONE as f32).round() as i8 as u8);
        let scalars =
            self.scalars().into_iter().map(|weight| (weight * SCALAR_ONE as f32).round() as i16);
        rows.chain(scalars.flat_map(i16::to_le_bytes)).collect()
    }

    /// Takes one step of gradient descent, at a share of the greatest learning rates.
    pub fn fit<const SIDE: usize>(&mut self, batch: &[&Sample<SIDE>], rate: f32) {
        let (rows, scalars) = (self.rows.values.as_chunks::<UNITS>().0, self.scalars());
        let sum = |sources: &Vec<usize>| {
            let mut sum = [0.0; UNITS];
            sources.iter().for_each(|&source| add(&mut sum, &rows[source]));
            sum
        };
        let mut layer = Layer::new(rows[Layout::BIAS], self.sources.iter().map(sum).collect());
        let mut by_scalar = vec![0.0; scalars.len()];
        let mut used = [Vec::new(), Vec::new()];
        for Sample { boards, fact } in batch {
            let [first, second] = [0, 1].map(|which| {
                used[which].clear();
                features::scalars(&boards[which], &boards[1 - which], &mut used[which]);
                let hidden = boards[which].each_ref().map(|board| layer.forward(board));
                let scalar: f32 = used[which].iter().map(|&index| scalars[index as usize]).sum();
                (scalar + hidden[0].1 + hidden[1].1, hidden)
            });
            // The slope of the loss: logistic for the order of rivals, squared for a distance.
            let slope = match *fact {
                Fact::Won => 4.0 / (1.0 + ((second.0 - first.0) / TEMPERATURE).exp()),
                Fact::Led(moves) => DISTANCE_WEIGHT * (first.0 - second.0 - moves as f32),
            };
            for (which, (hidden, slope)) in
                [(first.1, slope), (second.1, -slope)].into_iter().enumerate()
            {
                used[which].iter().for_each(|&index| by_scalar[index as usize] += slope);
                for (board, (sums, _)) in boards[which].iter().zip(hidden) {
                    layer.backward(board, &sums, slope);
                }
            }
        }
        let mut by_row = vec![[0.0; UNITS]; rows.len()];
        by_row[Layout::BIAS] = layer.by_bias;
        for (gradient, sources) in layer.gradients.iter().zip(&self.sources) {
            sources.iter().for_each(|&source| add(&mut by_row[source], gradient));
        }
        let mut by_part = vec![0.0; self.parts.values.len()];
        for (gradient, recipe) in by_scalar.iter().zip(&self.recipes) {
            recipe.iter().for_each(|&part| by_part[part] += gradient);
        }
        self.rows.step(by_row.as_flattened(), rate * ROW_RATE, 127.0 / ROW_ONE as f32);
        self.parts.step(&by_part, rate * PART_RATE, 16.0);
    }
}

/// The hidden layer, with its weights in the order of [`sources`], and their gradients.
struct Layer {
    bias: Row,
    weights: Vec<Row>,
    by_bias: Row,
    gradients: Vec<Row>,
}

impl Layer {
    fn new(bias: Row, weights: Vec<Row>) -> Layer {
        Layer { bias, by_bias: [0.0; _], gradients: vec![[0.0; _]; weights.len()], weights }
    }

    fn inputs<const SIDE: usize>(board: &[[u8; SIDE]; SIDE]) -> impl Iterator<Item = usize> {
        let layout = Layout { side: SIDE };
        features::tiles(board)
            .map(move |(home, cell)| layout.cell(home) * SIDE * SIDE + layout.cell(cell))
    }

    /// The units' sums, and the layer's output.
    fn forward<const SIDE: usize>(&self, board: &[[u8; SIDE]; SIDE]) -> (Row, f32) {
        let mut sums = self.bias;
        Layer::inputs(board).for_each(|input| add(&mut sums, &self.weights[input]));
        let terms = sums.iter().zip(&self.weights[SIDE.pow(4) + features::blank(board)]);
        (sums, terms.map(|(sum, weight)| sum.max(0.0) * weight).sum())
    }

    fn backward<const SIDE: usize>(&mut self, board: &[[u8; SIDE]; SIDE], sums: &Row, slope: f32) {
        let output = SIDE.pow(4) + features::blank(board);
        let weights = &self.weights[output];
        let back =
            std::array::from_fn(|unit| if sums[unit] > 0.0 { slope * weights[unit] } else { 0.0 });
        add(&mut self.gradients[output], &sums.map(|sum| slope * sum.max(0.0)));
        add(&mut self.by_bias, &back);
        Layer::inputs(board).for_each(|input| add(&mut self.gradients[input], &back));
    }
}
