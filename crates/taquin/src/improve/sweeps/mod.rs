//! One pass over a thoroughly mixed board that is too large for the networks.
//!
//! The blank sweeps the board again and again, led by a chain of short beams in a [`Window`], and
//! every tile drifts towards its home. When all are near, the board is like one that was shuffled,
//! and the sparse beam finishes it, or else `lines` do.

mod board;
mod chain;
mod course;
mod deliveries;
mod eddies;
mod lines;
mod pace;
mod window;

use board::SweptBoard;
pub(super) use course::most_strips;
use pace::Pace;
use window::{Node, Window};

use super::{
    beam::{Beam, STEP_BRANCHING},
    construct::{construct, construction_time},
    region::Point,
    sparse,
    widths::BeamWidths,
};
use crate::{
    Move,
    heuristic::manhattan,
    platform::threads,
    puzzle::{Position, Symmetry, join},
};

/// Nodes for each unit of Manhattan distance and of width, counting the moves that a beam looks
/// ahead in vain.
const NODES_PER_STEP: f64 = 4.8;
/// A node of the sparse beam takes as long as this many of a sweep.
const SPARSE_NODE_COST: f64 = 4.5;
/// It cannot be much narrower than this, and being cut short would cost many moves.
const SAFE_SPARSE_WIDTH: f64 = 24.0;
/// Sweeps go on while a move removes at least this much Manhattan distance.
const WORTHWHILE_GAIN: f64 = 0.48;
/// While tiles are on average this far from home, the sparse beam loses its way, so less will do.
const FAR: usize = 5;
const WORTHWHILE_GAIN_WHEN_FAR: f64 = 0.3;
/// The sparse beam loses its way on boards that are no wider.
const MAX_THIN_WIDTH: usize = 7;
/// A narrower beam gains less than this one does on a part of the way.
const MIN_WIDTH: usize = 6;
pub(super) const FIRST_WIDTH: usize = 8;
/// Reading a window costs too much to keep fewer moves from it.
const MIN_KEPT: usize = 16;
/// The fewest moves that the constructive solver takes for one unit of Manhattan distance.
const CONSTRUCTION_MOVES: usize = 3;

/// The Manhattan distance at which sweeps end. A small board can afford more of the sparse beam.
fn swept_distance(tiles: usize) -> usize {
    2 * tiles + tiles.min(1000)
}

/// Whether a pass would leave the whole of this board to the sparse beam.
pub(super) fn is_needless(start: &Position) -> bool {
    let size = start.size;
    manhattan(start) <= swept_distance(size.cells())
        && size.width().min(size.height()) > MAX_THIN_WIDTH
}

/// For each unit of their widths: the nodes that the sweeps need, and the same for the work of the
/// sparse beam.
pub(super) fn nodes_needed(manhattan: usize, tiles: usize) -> [f64; 2] {
    let finishing = manhattan.min(swept_distance(tiles) * 3 / 4);
    [
        NODES_PER_STEP * (manhattan - finishing) as f64,
        SPARSE_NODE_COST * sparse::nodes_needed(finishing + tiles / 2),
    ]
}

/// A solution. Each `variant` takes another way. If the limits come first, the constructive solver
/// does the rest, unless they leave no time even for it. Solutions that it finds on the way go to
/// `offer`.
pub(super) fn solve(
    start: &Position,
    variant: usize,
    budget: &mut BeamWidths,
    offer: impl Fn(Vec<Move>),
) -> Option<Vec<Move>> {
    // Lanes run the long way.
    let symmetry = Symmetry::normalising(start.size, start.blank_home);
    budget.fit(Beam::<Node>::bytes_per_width(256, STEP_BRANCHING));
    let mut pass = Pass::new(&start.seen_through(symmetry), variant, budget);
    let strips = pass.strips;
    pass.in_time()?;
    let is_swept = pass.sweep_until_near(|moves| offer(symmetry.restore_all(moves))).is_some();
    drop(pass.beam);
    *budget = pass.budget;
    let rest = pass.board.position();
    let finish = |strip| {
        let mut budget = budget.clone();
        budget.passes *= strips;
        finish(&rest, variant + strip, budget)
    };
    let endings = if is_swept { threads::run(strips, finish) } else { Vec::new() };
    let ending = endings.into_iter().flatten().min_by_key(Vec::len);
    let mut moves = pass.board.moves;
    join(&mut moves, ending.unwrap_or_else(|| construct(&rest)));
    Some(symmetry.restore_all(moves))
}

/// Solves a board that has been swept, and stands upright.
fn finish(rest: &Position, variant: usize, mut budget: BeamWidths) -> Option<Vec<Move>> {
    if rest.size.width() <= MAX_THIN_WIDTH {
        return Some(lines::solve(rest, variant, &mut budget));
    }
    sparse::solve(rest, usize::MAX, variant, &mut budget.for_last_stage(SPARSE_NODE_COST))
}

struct Pass<'a> {
    board: SweptBoard,
    budget: BeamWidths<'a>,
    beam: Beam<Node>,
    variant: usize,
    /// How many threads share each sweep.
    strips: usize,
    pace: Pace,
}

/// Methods return `None` when the limits end the pass.
impl<'a> Pass<'a> {
    fn new(start: &Position, variant: usize, budget: &BeamWidths<'a>) -> Self {
        Pass {
            board: SweptBoard::new(start),
            budget: budget.clone(),
            beam: Beam::new(),
            variant,
            strips: budget.free_threads().min(budget.threads()).min(most_strips(start.size)),
            pace: Pace::default(),
        }
    }

    fn in_time(&self) -> Option<()> {
        self.budget.can_spare(construction_time(self.board.manhattan)).then_some(())
    }

    fn sweep_until_near(&mut self, offer: impl Fn(Vec<Move>)) -> Option<()> {
        let mut round = self.variant;
        let tiles = self.board.size.cells();
        let mut milestone = self.board.manhattan;
        while self.board.manhattan > swept_distance(tiles) {
            let is_far = self.board.manhattan > FAR * tiles;
            let worthwhile = if is_far { WORTHWHILE_GAIN_WHEN_FAR } else { WORTHWHILE_GAIN };
            let gain = self.gain_of_sweep(round)?;
            if self.board.manhattan < FAR * tiles {
                eddies::undo_eddies(&mut self.board);
            }
            if gain < worthwhile {
                break;
            }
            if self.board.manhattan < milestone {
                self.secure_gains(&offer);
                milestone = self.board.manhattan * 3 / 4;
            }
            round += 1;
        }
        Some(())
    }

    /// A pass that meets a node limit is thrown away. So it offers a solution from time to time, at
    /// points that do not depend on the limit.
    fn secure_gains(&self, offer: impl Fn(Vec<Move>)) {
        let context = self.budget.context;
        let least = self.board.moves.len() + CONSTRUCTION_MOVES * self.board.manhattan;
        if context.limits.nodes.is_some() && least < context.best_length() {
            let mut moves = self.board.moves.clone();
            join(&mut moves, construct(&self.board.position()));
            offer(moves);
        }
    }

    /// Sweeps once, and returns the Manhattan distance gained for each move.
    fn gain_of_sweep(&mut self, round: usize) -> Option<f64> {
        let manhattan = self.board.manhattan as f64;
        let moves = self.board.moves.len() as f64;
        self.sweep(round)?;
        let spent = (self.board.moves.len() as f64 - moves).max(1.0);
        Some((manhattan - self.board.manhattan as f64) / spent)
    }

    /// The width that leaves time for a sparse beam of the same, or else for a safe one.
    fn width(&self) -> usize {
        let [all, finishing] = nodes_needed(self.board.manhattan, self.board.size.cells());
        let (sweeping, nodes) = (all / self.strips as f64, self.budget.affordable(1.0));
        let beside_safe = (nodes - finishing * SAFE_SPARSE_WIDTH) / sweeping;
        let width = (nodes / (sweeping + finishing)).min(beside_safe);
        (width as usize).min(self.budget.max_width).max(MIN_WIDTH)
    }

    /// Some moves that bring tiles nearer their homes, with the blank drawn towards `target`.
    fn search(&mut self, target: Point) -> Option<Vec<Move>> {
        self.in_time()?;
        let width = self.width();
        let kept = (2 + 7 * width.ilog2() as usize / 2).max(MIN_KEPT);
        let (mut window, root) = Window::new(&self.board, self.variant);
        window.draw_blank(target);
        self.pace.local_distance = window.typical_distance();
        chain::first_moves(&mut self.beam, (&window, root), width, kept, false, &mut self.budget)
    }
}
