//! Fits the weights in `src/anytime/network/weights`, from a fixed seed.
//!
//! It solves scrambled boards with a narrow beam, and teaches the network to prefer the boards on
//! each solution to their rivals in the beam. Run it as docs/large-boards.md describes.

// The trainer shares the library's private search, and does not use all of it.
#![allow(dead_code)]

#[path = "../../src/anytime/beam.rs"]
mod beam;
mod features;
mod model;
#[path = "../../src/anytime/network/mod.rs"]
mod network;
#[path = "../../src/platform"]
mod platform {
    pub mod threads;
}
mod ties;

use std::{collections::VecDeque, io, path::Path};

use beam::{Beam, Landscape};
use model::{Fact, Model, Sample};
use network::{Estimator, Node, SOLVED, tables::Network};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use taquin::{Move, Size};

const SEED: u64 = 1;
/// The samples that a round adds, and those that are kept to draw batches from.
const FRESH: usize = 4096;
const KEPT: usize = 16 * FRESH;
const BATCH: usize = 512;
const BATCHES_PER_ROUND: usize = 4;
/// The losers that are drawn from each layer of a beam.
const RIVALS: usize = 3;

fn main() -> io::Result<()> {
    let folder = std::env::args().nth(1).ok_or(io::Error::other("usage: train FOLDER"))?;
    std::fs::create_dir_all(&folder)?;
    let mut trainer = Trainer { model: Model::default(), rng: ChaCha8Rng::seed_from_u64(SEED) };
    trainer.train::<5>(400, folder.as_ref())?;
    trainer.train::<6>(800, folder.as_ref())?;
    trainer.train::<7>(4200, folder.as_ref())?;
    trainer.train::<10>(300, folder.as_ref())
}

struct Trainer {
    model: Model,
    rng: ChaCha8Rng,
}

impl Trainer {
    /// Fits the network for one size, starting from that for the size before.
    fn train<const SIDE: usize>(&mut self, rounds: usize, folder: &Path) -> io::Result<()> {
        self.model.grow(SIDE, &mut self.rng);
        let (mut beam, mut samples) = (Beam::new(), VecDeque::new());
        let size = Size::new(SIDE, SIDE).expect("the side is in range");
        for round in 0..rounds {
            let network = Network::<SIDE>::new(&self.model.file());
            let estimator = Estimator::new(&network, size);
            // Narrow beams give many lessons, and wide ones give good lessons.
            let (width, enough) = (64 + 192 * round / rounds, samples.len() + FRESH);
            while samples.len() < enough {
                samples.extend(self.play(&estimator, &mut beam, size, width).into_iter().flatten());
            }
            samples.drain(..samples.len().saturating_sub(KEPT));
            let warmth = ((round + 1) as f32 / 10.0).min(1.0);
            let rate = warmth * (1.0 - round as f32 / rounds as f32);
            for _ in 0..BATCHES_PER_ROUND {
                let mut draw = || &samples[self.rng.random_range(0..samples.len())];
                self.model.fit(&[(); BATCH].map(|()| draw()), rate);
            }
        }
        let file = folder.join(format!("{SIDE}.bin"));
        std::fs::write(&file, self.model.file())?;
        println!("wrote {}", file.display());
        Ok(())
    }

    /// Solves one board, and returns what that teaches. A beam that loses its way teaches nothing.
    fn play<const SIDE: usize>(
        &mut self,
        estimator: &Estimator<SIDE>,
        beam: &mut Beam<Node<SIDE>>,
        size: Size,
        width: usize,
    ) -> Option<Vec<Sample<SIDE>>> {
        let steps = (4.0 * (size.cells() as f32).powi(2)).powf(self.rng.random_range(0.75..1.05));
        let (homes, blank) = scramble(size, steps as usize, &mut self.rng);
        let mut node = estimator.root(&homes, blank, 3 * SIDE.pow(3) / 2);
        let mut rivals = Vec::new();
        beam.start(estimator, node, width);
        while beam.best()?.0 != SOLVED {
            beam.advance(estimator, width, 1);
            for _ in 0..RIVALS {
                rivals.push(beam.layer().choose(&mut self.rng)?.views);
            }
        }
        let advance = |step| {
            estimator.slide(&mut node, step);
            node.views
        };
        let path: Vec<_> = beam.best()?.1().into_iter().map(advance).collect();
        let mut samples = Vec::new();
        for (depth, rivals) in rivals.chunks(RIVALS).enumerate() {
            let later = (depth + self.rng.random_range(1..=20)).min(path.len() - 1);
            samples.push(Sample {
                boards: [path[depth], path[later]],
                fact: Fact::Led(later - depth),
            });
            let won = |&rival| Sample { boards: [path[depth], rival], fact: Fact::Won };
            samples.extend(rivals.iter().map(won));
        }
        Some(samples)
    }
}

/// The homes of the tiles and the blank's cell, after a random walk that never turns back.
fn scramble(size: Size, steps: usize, rng: &mut ChaCha8Rng) -> (Vec<u16>, usize) {
    let mut homes: Vec<u16> = (0..size.cells() as u16).collect();
    let (mut blank, mut before) = (0, 0);
    for _ in 0..steps {
        let step = Move::ALL[rng.random_range(0..4)];
        if let Some(next) = size.neighbour(blank, step).filter(|&next| next != before) {
            homes.swap(blank, next);
            (blank, before) = (next, blank);
        }
    }
    (homes, blank)
}
