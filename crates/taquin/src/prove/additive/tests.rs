use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use super::{
    AdditiveSearch,
    kernel::KernelKind,
    plan::{self, Candidates, Sample, Survey},
};
use crate::{
    Move, Size,
    prove::{
        iteration::Iteration, progress::IterationCursor, ranges::paths, schedule::UNIT_NODES,
        strategy::Strategy,
    },
    puzzle::Position,
    search::{Limits, Outcome, SearchContext},
    tables::{
        OnMissing, TableLoader,
        additive::{AdditivePlan, AdditiveTables, Branch, MeasuredBoard},
    },
};

impl AdditiveSearch {
    fn run(&self, iteration: Iteration, context: &SearchContext) -> Outcome {
        iteration.run(self, context)
    }
}

fn load(plan: &AdditivePlan) -> Arc<AdditiveTables> {
    let loader =
        TableLoader { cache: None, threads: 2, observer: &(), on_missing: OnMissing::Build };
    AdditiveTables::new(plan, loader).unwrap().into()
}

fn small_tables(size: Size, blank_home: usize) -> Arc<AdditiveTables> {
    load(&AdditivePlan::tiers(size, blank_home)[0])
}

fn context() -> SearchContext<'static> {
    SearchContext::new(Limits::ONE_THREAD, &(), None)
}

/// A sample of the boards at each distance, by breadth-first search from the goal.
fn by_distance(
    size: Size,
    blank_home: usize,
    boards: usize,
    sample: usize,
) -> Vec<(Position, usize)> {
    let goal =
        Position { size, homes: (0..size.cells() as u16).collect(), blank: blank_home, blank_home };
    let mut queue = vec![goal.clone()];
    let mut distances = HashMap::from([(goal, 0)]);
    for next in 0..boards {
        let Some(position) = queue.get(next).cloned() else { break };
        let distance = distances[&position];
        for (step, _) in size.neighbours(position.blank) {
            let mut child = position.clone();
            child.slide(step);
            distances.entry(child.clone()).or_insert_with(|| {
                queue.push(child);
                distance + 1
            });
        }
    }
    let stride = queue.len().div_ceil(sample);
    queue
        .into_iter()
        .step_by(stride)
        .map(|position| (position.clone(), distances[&position]))
        .collect()
}

fn iteration(bound: usize, expected_nodes: u64, threads: usize) -> Iteration<'static> {
    Iteration {
        bound,
        expected_nodes,
        last_node: u64::MAX,
        threads,
        resume: None,
        on_progress: &|_| {},
    }
}

fn with_every_kernel(tables: &Arc<AdditiveTables>, start: &Position) -> Vec<AdditiveSearch> {
    let search = |kernel| AdditiveSearch { kernel, ..AdditiveSearch::new(tables.clone(), start) };
    KernelKind::all().map(search).collect()
}

#[test]
fn every_kernel_agrees_with_breadth_first_search() {
    let corner = [(3, 3, 0), (4, 4, 0), (2, 9, 0), (5, 5, 0)];
    let elsewhere = [(2, 5, 2), (3, 3, 1), (3, 4, 4), (4, 4, 1), (4, 4, 5), (3, 6, 1)];
    compare_with_breadth_first_search(corner.into_iter().chain(elsewhere));
}

#[test]
#[ignore = "building the tables of every shape takes a minute or two"]
fn every_kernel_agrees_with_breadth_first_search_on_every_shape() {
    let shapes =
        (2..=5).flat_map(|width| (width..=25 / width).map(move |height| (width, height, 0)));
    compare_with_breadth_first_search(shapes.filter(|(width, height, _)| width * height > 10));
}

/// Takes each shape's width, height and home of the blank.
fn compare_with_breadth_first_search(shapes: impl Iterator<Item = (usize, usize, usize)>) {
    for (width, height, blank_home) in shapes {
        let size = Size::new(width, height).unwrap();
        let tables = small_tables(size, blank_home);
        for (position, distance) in by_distance(size, blank_home, 50_000, 100) {
            let mut refutations = Vec::new();
            for search in with_every_kernel(&tables, &position) {
                let refuting = context();
                for bound in (distance % 2..distance).step_by(2) {
                    assert_eq!(search.run(iteration(bound, 0, 1), &refuting), Outcome::Refuted);
                }
                refutations.push(refuting.nodes());
                let Outcome::Found(moves) = search.run(iteration(distance, 0, 1), &context())
                else {
                    panic!("{:?} misses {position:?}", search.kernel)
                };
                assert!(moves.len() == distance && position.is_solved_by(&moves), "{position:?}");
            }
            assert!(refutations.iter().all(|&nodes| nodes == refutations[0]), "{position:?}");
        }
    }
}

/// Every kind of strategy that the search offers.
fn strategies(search: &AdditiveSearch) -> Vec<Strategy> {
    // The last heuristics mix the most symmetries.
    let last = |is_backward| search.ends.end(is_backward).catalogue().heuristics.last().unwrap().id;
    let (forward, backward) = (last(false), last(true));
    let one_way = [Strategy::Forward(forward), Strategy::Backward(backward)];
    let two_way = (-2..=1).map(|split_offset| Strategy::TwoWay { forward, backward, split_offset });
    one_way.into_iter().chain(two_way).collect()
}

fn run_by(
    strategy: Strategy,
    search: &AdditiveSearch,
    iteration: Iteration,
    context: &SearchContext,
) -> Outcome {
    let cursor = IterationCursor::start(iteration.bound, strategy);
    search.run(Iteration { resume: Some(&cursor), ..iteration }, context)
}

fn weak_tables(tiles: usize, size: Size) -> Arc<AdditiveTables> {
    load(&AdditivePlan::with_groups_of(tiles, size))
}

#[test]
fn every_strategy_finds_a_solution_exactly_when_breadth_first_search_has_one() {
    for (width, height, blank_home, tiles) in
        [(3, 3, 0, 2), (3, 3, 4, 3), (2, 4, 2, 2), (3, 4, 1, 4), (4, 4, 0, 4)]
    {
        let size = Size::new(width, height).unwrap();
        let tables = weak_tables(tiles, size);
        for (position, distance) in by_distance(size, blank_home, 180_000, 500) {
            for search in with_every_kernel(&tables, &position) {
                for strategy in strategies(&search) {
                    let run = |bound| run_by(strategy, &search, iteration(bound, 0, 1), &context());
                    assert!(distance < 2 || run(distance - 2) == Outcome::Refuted);
                    for bound in [distance, distance + 2] {
                        let Outcome::Found(moves) = run(bound) else {
                            panic!("{strategy:?} misses {position:?} within {bound}")
                        };
                        assert!(moves.len() <= bound && position.is_solved_by(&moves));
                    }
                }
            }
        }
    }
}

#[test]
fn a_solution_shorter_than_the_units_is_found() {
    let size = Size::new(3, 3).unwrap();
    let tables = weak_tables(3, size);
    for (position, distance) in by_distance(size, 0, 20, 20) {
        for search in with_every_kernel(&tables, &position) {
            let many_units = iteration(distance + 8, 1000 * UNIT_NODES, 1);
            let outcome = run_by(strategies(&search)[0], &search, many_units, &context());
            assert!(matches!(outcome, Outcome::Found(moves) if position.is_solved_by(&moves)));
        }
    }
}

/// Korf's first board, which takes 57 moves.
fn hard_position() -> Position {
    let homes = vec![14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3];
    Position { size: Size::new(4, 4).unwrap(), homes, blank: 9, blank_home: 0 }
}

/// The hard board, with tables that serve both directions.
fn both_ways() -> AdditiveSearch {
    let start = hard_position();
    let mut plan = AdditivePlan::tiers(start.size, 0).swap_remove(0);
    plan.families[0].append(&mut AdditivePlan::tiers(start.size, 5).swap_remove(0).families[0]);
    AdditiveSearch::new(load(&plan), &start)
}

#[test]
fn on_a_hard_board_every_kernel_and_number_of_threads_visits_the_same_nodes() {
    let searches = with_every_kernel(&both_ways().ends.forward.tables, &hard_position());
    for strategy in strategies(&searches[0]) {
        let nodes = |search, threads| {
            let context = context();
            // So many units that the threads do not change how the tree is split.
            let refutation = iteration(55, 2100 * UNIT_NODES, threads);
            assert_eq!(run_by(strategy, search, refutation, &context), Outcome::Refuted);
            context.nodes()
        };
        let reference = nodes(&searches[0], 1);
        assert!(searches.iter().all(|search| nodes(search, 3) == reference), "{strategy:?}");
    }
}

#[test]
fn deferring_nodes_loses_none_and_finds_the_solution_in_any_pass() {
    let size = Size::new(3, 3).unwrap();
    let tables = weak_tables(2, size);
    for (position, distance) in by_distance(size, 0, 180_000, 300).into_iter().skip(1) {
        for search in with_every_kernel(&tables, &position) {
            let [in_order, deferring] = [0, 10_000].map(|expected_nodes| {
                let refuting = context();
                let shorter = iteration(distance - 2, expected_nodes, 1);
                assert_eq!(search.run(shorter, &refuting), Outcome::Refuted);
                let found = search.run(iteration(distance, expected_nodes, 1), &context());
                assert!(matches!(found, Outcome::Found(moves) if position.is_solved_by(&moves)));
                refuting.nodes()
            });
            assert_eq!(in_order, deferring, "{:?} on {position:?}", search.kernel);
        }
    }
}

#[test]
fn every_kernel_finds_the_same_solution_though_it_is_longer_than_its_trail() {
    let searches = with_every_kernel(&both_ways().ends.forward.tables, &hard_position());
    for expected_nodes in [0, 100_000] {
        let run =
            |search: &AdditiveSearch| search.run(iteration(57, expected_nodes, 1), &context());
        let reference = run(&searches[0]);
        let Outcome::Found(moves) = &reference else { panic!("{reference:?}") };
        assert!(moves.len() == 57 && hard_position().is_solved_by(moves));
        assert!(searches.iter().all(|search| run(search) == reference));
    }
}

#[test]
fn resuming_at_a_cursor_skips_work_but_not_the_solution() {
    let search = both_ways();
    for strategy in strategies(&search) {
        let whole = context();
        let cursors = Mutex::new(Vec::new());
        let on_progress = &|cursor| cursors.lock().unwrap().push(cursor);
        let recorded = Iteration { on_progress, ..iteration(57, 600 * UNIT_NODES, 1) };
        let found = run_by(strategy, &search, recorded, &whole);
        let last = cursors.into_inner().unwrap().pop().unwrap();
        for units in [20, 600, 2000] {
            let rest = context();
            let resumed = Iteration { resume: Some(&last), ..iteration(57, units * UNIT_NODES, 1) };
            let outcome = search.run(resumed, &rest);
            assert!(matches!(&outcome, Outcome::Found(moves) if moves.len() == 57));
            assert!(units != 600 || (outcome == found && rest.nodes() < whole.nodes()));
        }
    }
}

#[test]
fn a_cursor_from_other_tables_or_another_bound_skips_nothing() {
    let search = both_ways();
    let at_the_end = |bound, strategy| {
        let mut cursor = IterationCursor::start(bound, strategy);
        cursor.refuted.insert(paths(0, &[]));
        cursor
    };
    for cursor in [at_the_end(57, Strategy::Forward(1)), at_the_end(55, strategies(&search)[0])] {
        let resumed = Iteration { resume: Some(&cursor), ..iteration(57, 300 * UNIT_NODES, 1) };
        let outcome = search.run(resumed, &context());
        assert!(matches!(outcome, Outcome::Found(moves) if moves.len() == 57));
    }
}

#[test]
fn samples_predict_each_strategys_size_and_a_small_one_is_chosen() {
    let search = both_ways();
    let counted = |strategy| {
        let context = context();
        assert_eq!(run_by(strategy, &search, iteration(55, 0, 1), &context), Outcome::Refuted);
        context.nodes() as f64
    };
    let mut least = f64::MAX;
    for strategy in strategies(&search) {
        let trees = search.ends.trees(strategy, 55).unwrap();
        let predicted: f64 =
            trees.iter().map(|tree| Sample::new(tree, 1000, &context()).size).sum();
        let nodes = counted(strategy);
        assert!(
            (0.67..1.5).contains(&(predicted / nodes)),
            "{strategy:?}: {predicted} for {nodes}"
        );
        least = least.min(nodes);
    }
    let (chosen, _) =
        Candidates::new(&search.ends).choose(&search.ends, 55, 100_000_000, 2, &context());
    assert!(counted(chosen) < 1.6 * least);
}

#[cfg(feature = "cache")]
#[test]
fn pieces_that_are_split_again_and_again_hold_a_solution_exactly_when_breadth_first_search_has_one()
{
    use std::time::Duration;

    use crate::prove::{
        pieces::{Piece, PieceOutcome},
        ranges::{Boundary, PathSet},
    };

    let size = Size::new(3, 3).unwrap();
    let tables = weak_tables(2, size);
    let mut splits = 0;
    for (position, distance) in by_distance(size, 0, 180_000, 200).into_iter().skip(1) {
        let search = AdditiveSearch::new(tables.clone(), &position);
        let cases =
            strategies(&search).into_iter().flat_map(|it| [(it, distance - 2), (it, distance)]);
        for (strategy, bound) in cases {
            let cursor = IterationCursor::start(bound, strategy);
            let resumed = Iteration { resume: Some(&cursor), ..iteration(bound, 0, 1) };
            let mut cuts = resumed.divide(&search, Duration::ZERO, |_| 6, &context()).cuts;
            cuts.extend((0..=strategy.paths().end.tree()).map(Boundary::start_of));
            cuts.sort();
            let between = |cuts: &[Boundary]| -> Vec<_> {
                cuts.windows(2).map(|pair| pair[0].clone()..pair[1].clone()).collect()
            };
            let mut waiting = between(&cuts);
            let mut refuted = PathSet::default();
            let mut is_solved = false;
            while !is_solved && let Some(paths) = waiting.pop() {
                let piece = Piece { paths: paths.clone(), cost: Duration::ZERO };
                match piece.search(&search, strategy, bound, Duration::ZERO, &context()) {
                    PieceOutcome::Found(moves) => is_solved = position.is_solved_by(&moves),
                    PieceOutcome::Refuted => refuted.insert(paths),
                    PieceOutcome::Unfinished { mut cuts, .. } => {
                        splits += 1;
                        refuted.insert(paths.start..cuts[0].clone());
                        cuts.push(paths.end);
                        waiting.extend(between(&cuts));
                    }
                    PieceOutcome::Stopped => panic!("there is no limit"),
                }
            }
            assert_eq!(is_solved, bound == distance, "{strategy:?} on {position:?}");
            assert_eq!(refuted.contains(&strategy.paths()), !is_solved);
        }
    }
    assert!(splits > 100, "{splits}");
}

#[test]
fn ranges_after_an_unfinished_one_are_not_searched_again() {
    let search = both_ways();
    for strategy in strategies(&search) {
        let nodes_without = |prefixes: &[Move]| {
            let mut cursor = IterationCursor::start(55, strategy);
            for (tree, step) in
                [0, 1].into_iter().flat_map(|tree| prefixes.iter().map(move |&step| (tree, step)))
            {
                cursor.refuted.insert(paths(tree, &[step]));
            }
            let context = context();
            let resumed = Iteration { resume: Some(&cursor), ..iteration(55, 300 * UNIT_NODES, 1) };
            assert_eq!(search.run(resumed, &context), Outcome::Refuted);
            context.nodes()
        };
        let [down, left, right, up] = Move::ALL;
        let parts = [nodes_without(&[down, right]), nodes_without(&[left, up])];
        assert_eq!(parts[0] + parts[1], nodes_without(&[]), "{strategy:?}");
    }
}

#[test]
fn every_view_is_admissible_and_follows_a_path_as_it_measures_its_end() {
    for (width, height, blank_home, tiles) in
        [(3, 3, 0, 2), (3, 3, 4, 3), (3, 4, 1, 3), (4, 4, 5, 4)]
    {
        let size = Size::new(width, height).unwrap();
        let tables = weak_tables(tiles, size);
        for (position, distance) in by_distance(size, blank_home, 180_000, 300) {
            let board = MeasuredBoard::new(tables.clone(), position.clone());
            let (step, blank) = size.neighbours(position.blank).last().unwrap();
            let mut child = position.clone();
            child.slide(step);
            let child = MeasuredBoard::new(tables.clone(), child);
            let path = [position.blank, blank].map(|cell| Branch { parent: 0, blank: cell as u8 });
            assert!(board.catalogue().views.len() > 1);
            for view in &board.catalogue().views {
                let estimate: u32 = view.iter().map(|&group| board.group(group).distance).sum();
                assert!(estimate as usize <= distance && estimate as usize % 2 == distance % 2);
                for &group in view {
                    let followed = board.group(group).distances(&tables, &path)[1];
                    assert_eq!(u32::from(followed), child.group(group).distance);
                }
            }
        }
    }
}

#[test]
fn tuning_finds_about_the_smallest_tree_of_all() {
    let size = Size::new(3, 3).unwrap();
    let tables = weak_tables(2, size);
    let [mut least, mut tuned, mut untuned] = [0; 3];
    for (position, distance) in by_distance(size, 0, 180_000, 12).into_iter().skip(1) {
        let search = AdditiveSearch::new(tables.clone(), &position);
        let counted = |strategy| {
            let context = context();
            run_by(strategy, &search, iteration(distance - 2, 0, 1), &context);
            context.nodes()
        };
        let all = search.ends.forward.catalogue().heuristics.iter();
        least += all.map(|it| counted(Strategy::Forward(it.id))).min().unwrap();
        let first = search.ends.strategies()[0];
        untuned += counted(first);
        let tree = &search.ends.trees(first, distance - 2).unwrap()[0];
        let survey = Survey::new(&search.ends, tree, &Sample::new(tree, 500, &context()), 500);
        tuned += counted(plan::tuned(&search.ends, first, &[survey]));
    }
    assert!(2 * (tuned - least) < untuned - least, "{least}, {tuned}, {untuned}");
}

#[test]
fn an_iteration_stops_at_its_last_node() {
    let limited = Iteration { last_node: 1000, ..iteration(55, 0, 1) };
    assert_eq!(both_ways().run(limited, &context()), Outcome::Stopped);
}
