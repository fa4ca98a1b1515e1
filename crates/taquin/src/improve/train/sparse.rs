//! Fits the evaluator for partly disturbed boards.
//!
//! A score is a sum of what the moves from the root added. So the slopes of the loss are summed up
//! the beam's tree, and every node of a search is an example at the cost of one more walk through it.

use std::collections::HashMap;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::{adam::Adam, model::Label, scramble, ties::Name};
use crate::{
    Size,
    improve::sparse::{
        search::{SOLVED, Search},
        weights::{
            self, COUNT, NEAR, ONE, REACH, ROUTE_CELL, SINGLE_REACH, STEP, WALL, Weights, heading,
        },
    },
    puzzle::Position,
};

const STEPS: usize = 1000;
const GAMES_PER_STEP: usize = 4;
const WIDTH: usize = 48;
/// The greatest learning rate. At twice this, the beams soon get lost for good.
const RATE: f32 = 0.0035;
/// How much a distance along a solution counts beside the order within a layer.
const DISTANCE_SHARE: f32 = 0.3;
/// A beam counts as lost after three times the Manhattan distance, and this many more moves.
const SPARE_MOVES: usize = 159;

type Offset = [i32; 2];

/// Returns the contents of the weights file.
pub fn train(rng: &mut ChaCha8Rng) -> Vec<u8> {
    let mut names = HashMap::new();
    let mut parts = Adam::default();
    let mut number = |name: Name| {
        *names.entry(name).or_insert_with(|| {
            parts.values.push(first_guess(name));
            parts.values.len() - 1
        })
    };
    let parts_of: Vec<Vec<usize>> = named_parts()
        .into_iter()
        .map(|names| names.into_iter().map(&mut number).collect())
        .collect();
    let file = |parts: &Adam| -> Vec<u8> {
        let sum = |summed: &[usize]| summed.iter().map(|&part| parts.values[part]).sum::<f32>();
        let weights = parts_of.iter().map(|summed| (sum(summed) * ONE as f32).round() as i16);
        weights.flat_map(i16::to_le_bytes).collect()
    };
    for step in 0..STEPS {
        let weights = weights::read(&file(&parts));
        let mut by_weight = vec![0.0; COUNT];
        for _ in 0..GAMES_PER_STEP {
            play(&deal(rng), &weights, rng, &mut by_weight);
        }
        let mut by_part = vec![0.0; parts.values.len()];
        for (gradient, summed) in by_weight.iter().zip(&parts_of) {
            summed.iter().for_each(|&part| by_part[part] += gradient);
        }
        let warm_up = ((step + 1) as f32 / 30.0).min(1.0);
        parts.step(&by_part, RATE * warm_up * (1.0 - step as f32 / STEPS as f32), 16.0);
    }
    file(&parts)
}

/// A board of any shape, for any goal, that is lightly or heavily shuffled.
fn deal(rng: &mut ChaCha8Rng) -> Position {
    let mut side = || (6.0 * 8f32.powf(rng.random())) as usize;
    let size = Size::new(side(), side()).expect("the sides are in range");
    let home = if rng.random() { 0 } else { rng.random_range(0..size.cells()) };
    let steps = 150.0 * 12f32.powf(rng.random());
    scramble(size, home, steps as usize, rng)
}

/// Solves a board, and adds what that teaches to `gradients`. A lost beam teaches nothing.
fn play(
    start: &Position,
    weights: &Weights,
    rng: &mut ChaCha8Rng,
    gradients: &mut [f32],
) -> Option<()> {
    let mut search = Search::new(start, weights, usize::MAX);
    let max_depth = 3 * search.grid.manhattan + SPARE_MOVES;
    let mut scores = Vec::new();
    search.start(WIDTH, 0).ok()?;
    while search.tree.best()?.score() != SOLVED {
        search.advance(WIDTH).ok().filter(|()| search.tree.depth() < max_depth)?;
        scores.extend(search.tree.chosen.iter().map(|node| node.score() as f32 / ONE as f32));
    }
    let tree = &search.tree;
    let ends = tree.layer_starts.iter().skip(1).copied().chain([tree.links.len()]);
    let layers: Vec<_> =
        tree.layer_starts.iter().zip(ends).map(|(&start, end)| start..end).collect();
    let mut solution = vec![0; layers.len()];
    let mut link = tree.best()?.link;
    for (node, layer) in solution.iter_mut().zip(&layers).rev() {
        *node = layer.start + link.parent();
        link = tree.links[*node];
    }
    let mut slopes = vec![0.0; scores.len()];
    let mut teach = |first: usize, second: usize, label: Label, share: f32| {
        let slope = share * label.slope(scores[first] - scores[second]);
        slopes[first] += slope;
        slopes[second] -= slope;
    };
    for (depth, (&node, layer)) in solution.iter().zip(&layers).enumerate() {
        for other in layer.clone() {
            teach(node, other, Label::Preferred, 1.0 / layer.len() as f32);
        }
        let later = (depth + rng.random_range(1..=20usize)).min(solution.len() - 1);
        teach(node, solution[later], Label::Distance(later - depth), DISTANCE_SHARE);
    }
    // A move counts in the scores of all the nodes below it.
    for depth in (1..layers.len()).rev() {
        for node in layers[depth].clone() {
            slopes[layers[depth - 1].start + tree.links[node].parent()] += slopes[node];
        }
    }
    for (depth, layer) in layers.iter().enumerate() {
        for node in layer.clone() {
            let link = search.tree.links[node];
            search.go_to(depth, link.parent());
            let slide = search.grid.preview(link.step());
            search
                .grid
                .changes(slide, |weight, times| gradients[weight] += times as f32 * slopes[node]);
            let before = search.route.count as f32;
            search.go_to(depth + 1, node - layer.start);
            gradients[ROUTE_CELL] += (search.route.count as f32 - before) * slopes[node];
        }
    }
    Some(())
}

/// The value that a part starts from: roughly Manhattan distance, linear conflicts and bridges.
fn first_guess(name: Name) -> f32 {
    match name {
        ("route cell", _) => 2.5,
        ("step", _) => 1.4,
        ("misplaced", _) => -2.7,
        ("conflict", _) => 2.0,
        _ => 0.0,
    }
}

/// For each weight, the parts that it sums. Mirror images, and cases that are alike, share parts.
fn named_parts() -> Vec<Vec<Name>> {
    let mut parts = vec![Vec::new(); COUNT];
    parts[ROUTE_CELL].push(("route cell", [0; 4]));
    parts[STEP].push(("step", [0; 4]));
    for [x, y] in square(0, SINGLE_REACH as i32).skip(1) {
        let [less, more] = [x.min(y), x.max(y)].map(|steps| steps as isize);
        let mut names = vec![("misplaced", [0; 4]), ("single", [less, more, 0, 0])];
        // Each step along an axis also has a part, which all longer ways share.
        names.extend((2..=less).chain(2..=more).map(|step| ("nth step", [step, 0, 0, 0])));
        parts[weights::single([x, y])] = names;
    }
    for own in square(-REACH, REACH) {
        for (side, offset) in NEAR.into_iter().enumerate() {
            let wall = least_image("wall", offset, own, [0; 2], |own, _| [own, [0; 2]]);
            parts[weights::pair(heading(own), side, WALL)] = vec![wall, beside(offset, own)];
            for other in square(-REACH, REACH) {
                parts[weights::pair(heading(own), side, heading(other))] = pair(offset, own, other);
            }
        }
    }
    parts
}

fn square(least: i32, most: i32) -> impl Iterator<Item = Offset> {
    (least..=most).flat_map(move |y| (least..=most).map(move |x| [x, y]))
}

/// The part for a tile that has anything but the blank at `offset`.
fn beside(offset: Offset, own: Offset) -> Name {
    least_image("beside", offset, own, [0; 2], |own, _| [own, [0; 2]])
}

/// The parts for two tiles with these ways home, the other being at `offset` from the first.
fn pair(offset: Offset, own: Offset, other: Offset) -> Vec<Name> {
    let back = offset.map(|steps| -steps);
    let either_way = |kind, describe: fn(Offset, Offset) -> [Offset; 2]| {
        least_image(kind, offset, own, other, describe)
            .min(least_image(kind, back, other, own, describe))
    };
    let mut names = vec![
        beside(offset, own),
        beside(back, other),
        either_way("ways", |own, other| [own, other]),
        either_way("directions", |own, other| [own.map(i32::signum), other.map(i32::signum)]),
        either_way("difference", |[a, b], [c, d]| [[a - c, b - d], [0; 2]]),
    ];
    let along = |[x, y]: Offset| x * offset[0] + y * offset[1];
    let is_in_line = |[x, y]: Offset| x * offset[1] == y * offset[0];
    let is_straight = offset.contains(&0);
    if is_straight
        && is_in_line(own)
        && is_in_line(other)
        && along(own) > along(offset) + along(other)
    {
        names.push(("conflict", [0; 4]));
    }
    names
}

/// Names a case by the least of its eight mirror images.
fn least_image(
    kind: &'static str,
    offset: Offset,
    own: Offset,
    other: Offset,
    describe: fn(Offset, Offset) -> [Offset; 2],
) -> Name {
    let number = |[x, y]: Offset| (100 * y + x) as isize;
    let image = |(transposed, across, down): (bool, i32, i32)| {
        let turn = |[x, y]: Offset| {
            if transposed { [across * y, down * x] } else { [across * x, down * y] }
        };
        let [first, second] = describe(turn(own), turn(other));
        [number(turn(offset)), number(first), number(second), 0]
    };
    let flips = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
    let symmetries = flips.into_iter().flat_map(|(x, y)| [(false, x, y), (true, x, y)]);
    (kind, symmetries.map(image).min().expect("there are eight"))
}
