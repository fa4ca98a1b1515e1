//! The weights as they are fitted, by gradient descent.

use std::collections::HashMap;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::{
    adam::Adam,
    features::{self, Inputs, View},
    ties,
};
use crate::improve::network::layout::{Layout, ROW_ONE, SCALAR_ONE, UNITS};

/// A board that scores this many moves less than its loser is e times as likely to win.
const TEMPERATURE: f32 = 0.8;
/// How much a distance along a solution counts beside the order of losers.
const DISTANCE_WEIGHT: f32 = 0.05;
/// The greatest learning rates.
const ROW_RATE: f32 = 0.0012;
const PART_RATE: f32 = 0.005;
/// An example whose loss is flatter than this is not worth a backward pass.
const NEGLIGIBLE_SLOPE: f32 = 0.02;
/// How the scores of an example's two boards count in their difference.
const SIGNS: [f32; 2] = [1.0, -1.0];

type Row = [f32; UNITS];

/// Two boards, and what is known of them.
pub struct Example<const SIDE: usize> {
    pub boards: [[View<SIDE>; 2]; 2],
    pub label: Label,
}

#[derive(Clone, Copy)]
pub enum Label {
    /// Both were in one layer of a beam, and the solution went through the first.
    Preferred,
    /// A solution went from the first to the second in this many moves.
    Distance(usize),
}

impl Label {
    /// The slope of the loss, when the first board scores `lead` moves more than the second. The
    /// loss is logistic for a preference, and squared for a distance.
    pub fn slope(self, lead: f32) -> f32 {
        match self {
            Label::Preferred => 4.0 / (1.0 + (-lead / TEMPERATURE).exp()),
            Label::Distance(moves) => DISTANCE_WEIGHT * (lead - moves as f32),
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
    parts_of: Vec<Vec<usize>>,
    /// What [`sources`] lists for this size.
    sources: Vec<Vec<usize>>,
}

#[inline(always)]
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
        let old = Layout { side: self.side };
        let new = Layout { side };
        let mut random =
            |spread: f32| std::array::from_fn(|_| spread * rng.random_range(-1.0..1.0));
        let mut rows: Vec<Row> = (0..new.rows()).map(|_| random(0.01)).collect();
        let known = self.rows.values.as_chunks::<UNITS>().0;
        rows[Layout::BIAS] = known.get(Layout::BIAS).copied().unwrap_or_else(|| random(0.3));
        rows[new.output([0, 0])[0]] = random(0.3);
        for (from, to) in sources(old, old.side).flatten().zip(sources(new, old.side).flatten()) {
            rows[to] = known[from];
        }
        self.rows = Adam::new(rows.into_flattened());
        let mut part = |name| {
            *self.names.entry(name).or_insert_with(|| {
                self.parts.values.push(ties::first_guess(name));
                self.parts.values.len() - 1
            })
        };
        let summed = |names: Vec<_>| names.into_iter().map(&mut part).collect();
        self.parts_of = ties::parts(new).into_iter().map(summed).collect();
        self.sources = sources(new, side).collect();
        self.side = side;
    }

    fn scalars(&self) -> Vec<f32> {
        let sum = |summed: &Vec<usize>| summed.iter().map(|&part| self.parts.values[part]).sum();
        self.parts_of.iter().map(sum).collect()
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
    pub fn fit<const SIDE: usize>(&mut self, batch: &[&Example<SIDE>], rate: f32) {
        let rows = self.rows.values.as_chunks::<UNITS>().0;
        let scalars = self.scalars();
        let sum = |sources: &Vec<usize>| {
            let mut sum = [0.0; UNITS];
            sources.iter().for_each(|&source| add(&mut sum, &rows[source]));
            sum
        };
        let mut layer = Layer::new(rows[Layout::BIAS], self.sources.iter().map(sum).collect());
        let mut by_scalar = vec![0.0; scalars.len()];
        let mut used = [Vec::new(), Vec::new()];
        let mut inputs = [Inputs::default(), Inputs::default()];
        for Example { boards: [first, second], label } in batch {
            used.iter_mut().for_each(Vec::clear);
            let mut lead = 0.0;
            let mut sums = [[[0.0; UNITS]; 2]; 2];
            for view in 0..2 {
                features::scalars(&first[view], &second[view], &mut used[0]);
                features::scalars(&second[view], &first[view], &mut used[1]);
                inputs[view].read([&first[view], &second[view]]);
                lead += layer.forward::<SIDE>(&inputs[view], &mut sums[view]);
            }
            for (used, sign) in used.iter().zip(SIGNS) {
                lead += sign * used.iter().map(|&index| scalars[index]).sum::<f32>();
            }
            let slope = label.slope(lead);
            if slope.abs() < NEGLIGIBLE_SLOPE {
                continue;
            }
            for (used, sign) in used.iter().zip(SIGNS) {
                used.iter().for_each(|&index| by_scalar[index] += sign * slope);
            }
            for (inputs, sums) in inputs.iter().zip(&sums) {
                layer.backward::<SIDE>(inputs, sums, slope);
            }
        }
        let mut by_row = vec![[0.0; UNITS]; rows.len()];
        by_row[Layout::BIAS] = layer.by_bias;
        for (gradient, sources) in layer.gradients.iter().zip(&self.sources) {
            sources.iter().for_each(|&source| add(&mut by_row[source], gradient));
        }
        let mut by_part = vec![0.0; self.parts.values.len()];
        for (gradient, summed) in by_scalar.iter().zip(&self.parts_of) {
            summed.iter().for_each(|&part| by_part[part] += gradient);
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

    /// Fills in the units' sums for two boards, and returns the first's output less the second's.
    fn forward<const SIDE: usize>(&self, inputs: &Inputs, sums: &mut [Row; 2]) -> f32 {
        let mut shared = self.bias;
        for &input in &inputs.shared {
            add(&mut shared, &self.weights[input]);
        }
        let mut terms = [0.0; UNITS];
        for (board, sign) in SIGNS.into_iter().enumerate() {
            let mut sum = shared;
            for &input in &inputs.own[board] {
                add(&mut sum, &self.weights[input]);
            }
            let weights = &self.weights[SIDE.pow(4) + inputs.blanks[board]];
            for unit in 0..UNITS {
                terms[unit] += sign * sum[unit].max(0.0) * weights[unit];
            }
            sums[board] = sum;
        }
        terms.iter().sum()
    }

    fn backward<const SIDE: usize>(&mut self, inputs: &Inputs, sums: &[Row; 2], slope: f32) {
        let mut by_shared = [0.0; UNITS];
        for (board, sign) in SIGNS.into_iter().enumerate() {
            let output = SIDE.pow(4) + inputs.blanks[board];
            let mut by_sum = self.weights[output];
            for (unit, &sum) in sums[board].iter().enumerate() {
                by_sum[unit] *= if sum > 0.0 { sign * slope } else { 0.0 };
                self.gradients[output][unit] += sign * slope * sum.max(0.0);
            }
            for &input in &inputs.own[board] {
                add(&mut self.gradients[input], &by_sum);
            }
            add(&mut by_shared, &by_sum);
        }
        add(&mut self.by_bias, &by_shared);
        for &input in &inputs.shared {
            add(&mut self.gradients[input], &by_shared);
        }
    }
}
