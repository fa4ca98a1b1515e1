use std::{collections::HashMap, sync::Mutex};

use super::{schedule::UNIT_NODES, *};
use crate::{
    Size,
    search::Limits,
    tables::{OnMissing, Plan, TableLoader},
};

fn load(plan: &Plan) -> Arc<TableSet> {
    let supply =
        TableLoader { cache: None, threads: 2, observer: &(), on_missing: OnMissing::Build };
    TableSet::new(plan, supply).unwrap().into()
}

fn small_tables(size: Size, blank_home: usize) -> Arc<TableSet> {
    load(&Plan::tiers(size, blank_home)[0])
}

fn context() -> SearchContext<'static> {
    let limits = Limits { threads: 1, memory: u64::MAX, time: None, nodes: None };
    SearchContext::new(limits, &(), Default::default())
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
    let (mut queue, mut distances) = (vec![goal.clone()], HashMap::from([(goal, 0)]));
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

fn iteration(bound: usize, expected: u64, threads: usize) -> Iteration<'static> {
    Iteration { bound, expected, threads, resume: None, bookmark: &|_| {} }
}

#[test]
fn every_instruction_set_agrees_with_breadth_first_search_and_with_the_others() {
    for (width, height, blank_home) in [
        (2, 5, 2),
        (3, 3, 0),
        (3, 3, 1),
        (3, 4, 4),
        (4, 4, 0),
        (4, 4, 1),
        (4, 4, 5),
        (2, 9, 0),
        (3, 6, 1),
        (5, 5, 0),
    ] {
        let size = Size::new(width, height).unwrap();
        let tables = small_tables(size, blank_home);
        for (position, distance) in by_distance(size, blank_home, 100_000, 200) {
            let runs = Instructions::available().map(|instructions| {
                let (search, context) = (
                    Batched { instructions, ..Batched::new(tables.clone(), &position) },
                    context(),
                );
                let outcomes = (distance % 2..=distance)
                    .step_by(2)
                    .map(|bound| search.run(iteration(bound, 0, 1), &context));
                (outcomes.collect::<Vec<_>>(), context.nodes())
            });
            let runs: Vec<_> = runs.collect();
            let (Outcome::Found(moves), shorter) = runs[0].0.split_last().unwrap() else {
                panic!("{position:?}")
            };
            assert!(moves.len() == distance && position.is_solved_by(moves), "{position:?}");
            assert!(shorter.iter().all(|outcome| *outcome == Outcome::Refuted), "{position:?}");
            assert!(runs.iter().all(|run| *run == runs[0]), "{position:?}");
        }
    }
}

/// Korf's first board, which takes 57 moves.
fn hard_position() -> Position {
    let homes = vec![14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3];
    Position { size: Size::new(4, 4).unwrap(), homes, blank: 9, blank_home: 0 }
}

fn hard_board() -> Batched {
    let start = hard_position();
    Batched::new(small_tables(start.size, 0), &start)
}

#[test]
fn a_refutation_visits_the_same_nodes_with_any_instructions_and_threads() {
    let nodes = |instructions, threads| {
        let (search, context) = (Batched { instructions, ..hard_board() }, context());
        assert_eq!(search.run(iteration(55, 64 * UNIT_NODES, threads), &context), Outcome::Refuted);
        context.nodes()
    };
    let portable = nodes(Instructions::Portable, 1);
    assert!(Instructions::available().all(|instructions| nodes(instructions, 3) == portable));
}

/// Every kind of route that the search offers.
fn routes(search: &Batched) -> Vec<Route> {
    let [forward, backward] =
        [&search.ends.forward, &search.ends.backward].map(|end| end.gauges[0].id);
    let two_way = (-2..=1).map(|lean| Route::TwoWay { forward, backward, lean });
    two_way.chain([Route::Forward(forward), Route::Backward(backward)]).collect()
}

fn run_by(
    route: Route,
    search: &Batched,
    iteration: Iteration,
    context: &SearchContext,
) -> Outcome {
    let mark = Mark { bound: iteration.bound, route, leg: 0, moves: Vec::new() };
    search.run(Iteration { resume: Some(&mark), ..iteration }, context)
}

#[test]
fn every_route_finds_a_solution_exactly_when_breadth_first_search_has_one() {
    for (width, height, blank_home, tiles) in
        [(3, 3, 0, 2), (3, 3, 4, 3), (2, 4, 2, 2), (3, 4, 1, 4), (4, 4, 0, 3)]
    {
        let size = Size::new(width, height).unwrap();
        let tables = load(&Plan::with_groups_of(tiles, size));
        for (position, distance) in by_distance(size, blank_home, 180_000, 1500) {
            let search = Batched::new(tables.clone(), &position);
            for route in routes(&search) {
                let run = |bound| run_by(route, &search, iteration(bound, 0, 1), &context());
                assert!(distance < 2 || run(distance - 2) == Outcome::Refuted);
                for bound in [distance, distance + 2] {
                    let Outcome::Found(moves) = run(bound) else {
                        panic!("{route:?} misses {position:?} within {bound}")
                    };
                    assert!(moves.len() <= bound && position.is_solved_by(&moves));
                }
            }
        }
    }
}

#[test]
fn a_solution_shorter_than_the_units_is_found() {
    let size = Size::new(3, 3).unwrap();
    let tables = load(&Plan::with_groups_of(3, size));
    for (position, distance) in by_distance(size, 0, 20, 20) {
        let many_units = iteration(distance + 8, 1000 * UNIT_NODES, 1);
        let search = Batched::new(tables.clone(), &position);
        let outcome = run_by(routes(&search)[4], &search, many_units, &context());
        assert!(matches!(outcome, Outcome::Found(moves) if position.is_solved_by(&moves)));
    }
}

/// The hard board, with tables that serve both directions.
fn both_ways() -> Batched {
    let start = hard_position();
    let mut plan = Plan::tiers(start.size, 0).swap_remove(0);
    plan.families[0].append(&mut Plan::tiers(start.size, 5).swap_remove(0).families[0]);
    Batched::new(load(&plan), &start)
}

#[test]
fn resuming_at_a_mark_skips_work_but_not_the_solution() {
    let search = both_ways();
    for route in routes(&search) {
        let (whole, marks) = (context(), Mutex::new(Vec::new()));
        let bookmark = &|mark| marks.lock().unwrap().push(mark);
        let found = run_by(
            route,
            &search,
            Iteration { bookmark, ..iteration(57, 600 * UNIT_NODES, 1) },
            &whole,
        );
        let last = marks.into_inner().unwrap().pop().unwrap();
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
fn a_mark_from_other_tables_or_another_bound_skips_nothing() {
    let search = both_ways();
    let at_the_end = |bound, route| Mark { bound, route, leg: 0, moves: vec![Move::Up; 9] };
    for mark in [at_the_end(57, Route::Forward(1)), at_the_end(55, routes(&search)[4])] {
        let outcome = search.run(
            Iteration { resume: Some(&mark), ..iteration(57, 300 * UNIT_NODES, 1) },
            &context(),
        );
        assert!(matches!(outcome, Outcome::Found(moves) if moves.len() == 57));
    }
}

#[test]
fn surveys_foretell_each_routes_size_and_the_trial_takes_a_small_one() {
    let search = both_ways();
    let counted = |route, instructions| {
        let (search, context) =
            (Batched { instructions, ..search.at(&hard_position()) }, context());
        assert_eq!(run_by(route, &search, iteration(55, 0, 1), &context), Outcome::Refuted);
        context.nodes() as f64
    };
    let mut least = f64::MAX;
    for route in routes(&search) {
        let (legs, nodes) = (search.ends.legs(route, 55), counted(route, Instructions::Portable));
        assert!(Instructions::available().all(|other| counted(route, other) == nodes));
        let foretold: f64 =
            legs.iter().map(|leg| survey::size(&mut search.walker(leg), 1000, &context())).sum();
        assert!((0.67..1.5).contains(&(foretold / nodes)), "{route:?}: {foretold} for {nodes}");
        least = least.min(nodes);
    }
    let (chosen, _) = trial::best_route(&search, 55, 100_000_000, 2, &context());
    assert!(counted(chosen, Instructions::Portable) < 1.6 * least);
}
