//! Short solutions at any size: the ordinary beams' way to one solved board, cut off as soon as it
//! passes any. On a large board in the multi-tile metric, they finish what [`slide_homewards`] begins.

use std::sync::OnceLock;

use super::{
    assignment::{Measure, assign},
    long_slides::{WRITING, slide_homewards},
    unshuffle::Unshuffler,
};
use crate::{
    Metric, Move,
    heuristic::manhattan,
    improve::{
        Anytime, Improver, Turn,
        construct::{construct, construction_time},
        pass::is_lightly_shuffled,
        small,
    },
    puzzle::{Classes, Position, Problem, Symmetry, join},
    search::{Limits, SearchContext},
};

/// The Manhattan distance from which the constructive solver takes a good part of a second.
const VAST: usize = 1_000_000;
/// On more cells, a second assignment takes too much of the time.
const MAX_SQUARES_CELLS: usize = 10_000;
/// Other ways are tried within the first share of the budget, or the second if the best so far takes
/// over twice its tiles' steps.
const TRIAL_SHARES: [f64; 2] = [0.08, 0.5];
/// After a first pass along each, a later way must be shorter by this factor to be followed.
const CLEARLY_SHORTER: f64 = 0.95;
/// The unshuffler leaves some of the limits to the ordinary beams, which also search backwards and
/// solve segments again.
const UNSHUFFLING_SHARE: f64 = 0.7;
/// The most that a way's first pass may take once the unshuffler has made one. Ordinary nodes are
/// cheaper, so a pass that needs more is stuck.
const SHARE_BESIDE_UNSHUFFLING: f64 = 0.25;

pub(super) struct Labelled<'a> {
    problem: &'a Problem<'a>,
    /// To different solved boards, the likeliest first.
    ways: Vec<Way>,
    /// The constructive solver's moves along the first.
    constructed: OnceLock<Vec<Move>>,
}

/// The board on its way to one solved board, as seen through `symmetry`, after some first moves.
#[derive(Clone)]
struct Way {
    start: Position,
    symmetry: Symmetry,
    opening: Vec<Move>,
}

impl<'a> Labelled<'a> {
    /// `nearest` has the tiles of a solved board that can be reached, and is near by their steps.
    pub fn new(problem: &'a Problem<'a>, nearest: &[u16]) -> Self {
        let way_to = |goal: &[u16]| Way::to(goal, problem);
        let mut ways = vec![way_to(nearest)];
        // A shuffle began at the goal's own board. Undoing it is often easier than any way with
        // fewer steps, and then an easier goal gets no longer an answer than that board would.
        let own = Vec::from_iter((0..nearest.len()).map(|cell| cell as u16));
        if own != nearest && problem.start.is_solvable() {
            let is_first = is_lightly_shuffled(&problem.start);
            ways.insert(usize::from(!is_first), way_to(&own));
        }
        Labelled { problem, ways, constructed: OnceLock::new() }
    }

    pub fn first_solution(&self) -> Vec<Move> {
        self.ways[0].solution(self.problem, self.constructed())
    }

    /// Whether the first solution takes so long to build that long slides should come before it.
    pub fn is_vast(&self) -> bool {
        self.needs_long_slides() && manhattan(&self.ways[0].start) > VAST
    }

    fn constructed(&self) -> &[Move] {
        self.constructed.get_or_init(|| construct(&self.ways[0].start))
    }

    fn needs_long_slides(&self) -> bool {
        let start = &self.ways[0].start;
        self.problem.rules.metric == Metric::MultiTile
            && !small::fits(start.size)
            && !is_lightly_shuffled(start)
    }

    /// If a shuffle of a large board began at the goal's own board, about the least length that
    /// undoes it.
    pub fn shuffle(&self) -> Option<usize> {
        let start = &self.problem.start;
        let tiles_a_move = if self.problem.rules.metric == Metric::MultiTile { 2 } else { 1 };
        let is_shuffle =
            !small::fits(start.size) && is_lightly_shuffled(start) && start.is_solvable();
        is_shuffle.then(|| manhattan(start) / tiles_a_move)
    }

    /// Works until the limits, or until it can do no more.
    pub fn run(&self, context: &SearchContext) {
        let first = &self.ways[0];
        if !self.needs_long_slides() {
            let is_small = small::fits(first.start.size);
            let metric = if is_small { context.metric() } else { Metric::SingleTile };
            let (mut ways, mut unshuffler) = (self.ways.clone(), None);
            if !self.problem.rules.is_exact() && first.start.size.cells() <= MAX_SQUARES_CELLS {
                let classes = Classes::new(&self.problem.rules);
                let goal = assign(self.problem, &classes, Measure::Squares).goal;
                let way = Way::to(&goal, self.problem);
                if ways.iter().all(|other| other.start.homes != way.start.homes) {
                    ways.insert(1, way);
                }
                unshuffler = Unshuffler::new(self.problem, classes, &goal);
            }
            return self.race(&ways, unshuffler, metric, context);
        }
        let finishing = construction_time(manhattan(&first.start));
        let has_solution = context.best_length() < usize::MAX;
        if has_solution && context.left().time.is_some_and(|left| left < finishing) {
            return;
        }
        let mut way = first.clone();
        (way.opening, way.start) = slide_homewards(&first.start, context);
        // Each solution that is offered begins with the whole opening.
        let left = context.left();
        let writing = WRITING.mul_f64(way.opening.len() as f64);
        let time = left.time.map(|time| time.saturating_sub(writing));
        self.race(&[way], None, Metric::SingleTile, &context.limited_to(Limits { time, ..left }));
    }

    /// Makes a first pass along each way, and goes on with the best, unless the unshuffler finds a
    /// better one.
    fn race(
        &self,
        ways: &[Way],
        mut unshuffler: Option<Unshuffler>,
        metric: Metric,
        context: &SearchContext,
    ) {
        let as_they_are = |moves: &[Move]| moves.to_vec();
        let unshuffling = || context.relayed(metric, &as_they_are).part(UNSHUFFLING_SHARE);
        let unshuffled_length = unshuffler.as_mut().and_then(|it| it.widen(&unshuffling()));
        let trials = TRIAL_SHARES.map(|share| context.part(share));
        let mut is_poor = false;
        let translations = ways.iter().map(|way| |rest: &[Move]| way.solution(self.problem, rest));
        let translations = Vec::from_iter(translations);
        let mut leader: Option<(Anytime, SearchContext)> = None;
        for (way, translate) in ways.iter().zip(&translations) {
            if leader.is_some() && (context.is_over() || trials[usize::from(is_poor)].must_stop()) {
                break;
            }
            let own = context.relayed(metric, translate);
            let is_first = way.opening.is_empty() && way.start == self.ways[0].start;
            own.offer(if is_first { self.constructed().to_vec() } else { construct(&way.start) });
            let mut search = Anytime::new(&way.start, metric);
            if unshuffled_length.is_some() {
                search.improve(Turn::Short, &own.part(SHARE_BESIDE_UNSHUFFLING));
            } else if ways.len() > 1 && !own.is_over() {
                search.improve(Turn::Short, &own);
            }
            let to_beat = leader.as_ref().map_or(usize::MAX, |(_, other)| other.best_length());
            if (own.best_length() as f64) < CLEARLY_SHORTER * to_beat as f64 {
                is_poor = own.best_length() > 2 * manhattan(&way.start);
                leader = Some((search, own));
            }
        }
        let Some((mut search, own)) = leader else { return };
        if let Some((mut unshuffler, length)) = unshuffler.zip(unshuffled_length)
            && (length as f64) < CLEARLY_SHORTER * own.best_length() as f64
        {
            let part = unshuffling();
            while unshuffler.widen(&part).is_some() {}
            let mut end = self.problem.start.clone();
            context.best().into_iter().flatten().for_each(|step| end.slide(step));
            return self.race(&[Way::to(&end.homes, self.problem)], None, metric, context);
        }
        while !own.is_over() {
            context.report_shortening();
            if !search.improve(Turn::Long, &own) {
                break;
            }
        }
    }
}

impl Way {
    fn to(goal: &[u16], problem: &Problem) -> Way {
        let (start, symmetry) = problem.way_to(goal);
        Way { start, symmetry, opening: Vec::new() }
    }

    /// The solution of the real puzzle that the opening and these further moves make.
    fn solution(&self, problem: &Problem, rest: &[Move]) -> Vec<Move> {
        let mut moves = Vec::with_capacity(self.opening.len() + rest.len());
        moves.extend(&self.opening);
        join(&mut moves, rest.iter().copied());
        problem.until_solved(self.symmetry.restore_all(moves))
    }
}
