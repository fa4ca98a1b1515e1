//! Fits the evaluators' weights, from a fixed seed.
//!
//! It solves scrambled boards with a narrow beam, and teaches the evaluator to prefer the boards on
//! each solution to the others in their layers. Run it as docs/internals/large-boards.md describes.

mod adam;
mod features;
mod model;
mod sparse;
mod ties;

use std::{collections::VecDeque, fs, io, ops::Range, path::Path};

use model::{Example, Label, Model};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::{
    beam::{Beam, BeamProblem},
    network::{Estimator, Node, SOLVED, tables::Network},
    small,
};
use crate::{
    Metric, Move, Size,
    puzzle::{Position, Symmetry},
};

const SEED: u64 = 1;
/// The examples that a round adds, and those that are kept to draw batches from.
const FRESH: usize = 8192;
const KEPT: usize = 16 * FRESH;
const BATCH: usize = 1536;
/// A round takes this many steps of gradient descent.
const BATCHES_PER_ROUND: usize = 4;
/// The boards off the solution that are drawn from each layer of a beam.
const LOSERS: usize = 7;
/// The beams widen over this range: narrow ones give many examples, and wide ones good ones.
const WIDTHS: Range<usize> = 48..192;
const SLIDE_WIDTHS: Range<usize> = 64..384;
/// The share of boards whose blank belongs elsewhere than in cell 0, as in a backward pass.
const OTHER_GOALS: f64 = 0.25;

/// Runs one stage of the training, which writes its weights files in `folder`.
pub fn train(stage: &str, folder: &Path) -> io::Result<()> {
    let rng = ChaCha8Rng::seed_from_u64(SEED);
    let mut trainer = Trainer { model: Model::default(), metric: Metric::SingleTile, rng, folder };
    match stage {
        "networks" => {
            trainer.fit::<5>(1000)?;
            trainer.fit::<6>(9000)?;
            trainer.fit::<7>(14000)?;
            trainer.fit::<10>(4500)
        }
        "slides" => {
            trainer.metric = Metric::MultiTile;
            trainer.fit::<5>(1000)?;
            trainer.fit::<6>(1500)
        }
        "sparse" => fs::write(folder.join("sparse.bin"), sparse::train(&mut trainer.rng)),
        _ => Err(io::Error::other(format!("there is no stage {stage:?}"))),
    }
}

struct Trainer<'a> {
    model: Model,
    metric: Metric,
    rng: ChaCha8Rng,
    folder: &'a Path,
}

impl Trainer<'_> {
    /// Fits the network for one size, starting from that for the size before.
    fn fit<const SIDE: usize>(&mut self, rounds: usize) -> io::Result<()> {
        self.model.grow(SIDE, &mut self.rng);
        let mut beam = Beam::new();
        let mut examples = VecDeque::new();
        let size = Size::new(SIDE, SIDE).expect("the side is in range");
        for round in 0..rounds {
            let network = Network::<SIDE>::new(&self.model.file());
            let estimator = Estimator::new(&network, size, self.metric);
            let widths = if self.metric == Metric::SingleTile { WIDTHS } else { SLIDE_WIDTHS };
            let width = widths.start + widths.len() * round / rounds;
            let enough = examples.len() + FRESH;
            while examples.len() < enough {
                examples
                    .extend(self.play(&estimator, &mut beam, size, width).into_iter().flatten());
            }
            examples.drain(..examples.len().saturating_sub(KEPT));
            let warm_up = ((round + 1) as f32 / 10.0).min(1.0);
            let rate = warm_up * (1.0 - round as f32 / rounds as f32);
            for _ in 0..BATCHES_PER_ROUND {
                let draw = |_| &examples[self.rng.random_range(0..examples.len())];
                let batch: Vec<_> = (0..BATCH).map(draw).collect();
                self.model.fit(&batch, rate);
            }
        }
        let name = if self.metric == Metric::SingleTile { "board" } else { "slides" };
        fs::write(self.folder.join(format!("{name}-{SIDE}.bin")), self.model.file())
    }

    /// Solves one board, and returns what that teaches. A beam that loses its way teaches nothing.
    fn play<const SIDE: usize>(
        &mut self,
        estimator: &Estimator<SIDE>,
        beam: &mut Beam<Node<SIDE>>,
        size: Size,
        width: usize,
    ) -> Option<Vec<Example<SIDE>>> {
        let steps = (4.0 * (size.cells() as f32).powi(2)).powf(self.rng.random_range(0.75..1.05));
        let is_other_goal = small::serves_any_goal(size) && self.rng.random_bool(OTHER_GOALS);
        let home = if is_other_goal { self.rng.random_range(0..size.cells()) } else { 0 };
        let start = scramble(size, home, steps as usize, &mut self.rng);
        let start = start.seen_through(Symmetry::normalising(size, home));
        let most_steps = if self.metric == Metric::SingleTile { 3 } else { 9 } * SIDE.pow(3) / 2;
        let mut node = estimator.root(&start.homes, start.blank, most_steps);
        let mut losers = Vec::new();
        beam.start(estimator, node, width).ok()?;
        while beam.tree.best()?.score() != SOLVED {
            beam.advance(estimator, width, 1).ok()?;
            for _ in 0..LOSERS {
                losers.push(beam.layer().choose(&mut self.rng)?.views);
            }
        }
        let advance = |slide| {
            estimator.slide(&mut node, slide);
            node.views
        };
        let moves = beam.tree.moves_to(beam.tree.best()?);
        let path = Vec::from_iter(self.metric.split(&moves).map(advance));
        let mut examples = Vec::new();
        for (depth, losers) in losers.chunks(LOSERS).enumerate() {
            let later = (depth + self.rng.random_range(1..=20)).min(path.len() - 1);
            examples.push(Example {
                boards: [path[depth], path[later]],
                label: Label::Distance(later - depth),
            });
            let won = |&loser| Example { boards: [path[depth], loser], label: Label::Preferred };
            examples.extend(losers.iter().map(won));
        }
        Some(examples)
    }
}

/// The board after about `steps` random moves from the goal, none of which undoes the one before.
fn scramble(size: Size, blank_home: usize, steps: usize, rng: &mut ChaCha8Rng) -> Position {
    let homes = (0..size.cells()).map(|cell| cell as u16).collect();
    let mut position = Position { size, homes, blank: blank_home, blank_home };
    let mut undoing = None;
    for _ in 0..steps {
        let step = Move::ALL[rng.random_range(0..4)];
        if Some(step) != undoing && size.neighbour(position.blank, step).is_some() {
            position.slide(step);
            undoing = Some(step.opposite());
        }
    }
    position
}
