use std::{collections::HashMap, sync::Mutex};

use super::*;
use crate::{
    Size,
    search::Limits,
    tables::{Duty, Plan, Supply},
};

fn load(plan: &Plan) -> Arc<TableSet> {
    let supply = Supply { cache: None, threads: 2, observer: &(), duty: Duty::Build };
    TableSet::new(plan, supply).unwrap().into()
}

fn small_tables(size: Size, blank_home: usize) -> Arc<TableSet> {
    load(&Plan::ladder(size, blank_home)[0])
}

fn control() -> Control<'static> {
    let limits = Limits { threads: 1, memory: u64::MAX, time: None, nodes: None };
    Control::new(limits, &(), Default::default())
}

/// A sample of the boards at each distance, by breadth-first search from the goal.
fn by_distance(size: Size, blank_home: usize, boards: usize) -> Vec<(Position, usize)> {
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
    queue
        .into_iter()
        .step_by(boards / 200)
        .map(|position| (position.clone(), distances[&position]))
        .collect()
}

fn iteration(bound: usize, expected: u64, threads: usize) -> Iteration<'static> {
    Iteration { bound, expected, threads, resume: &[], bookmark: &|_| {} }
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
        for (position, distance) in by_distance(size, blank_home, 100_000) {
            let runs = Instructions::available().map(|instructions| {
                let (search, control) = (
                    Batched { instructions, ..Batched::new(tables.clone(), &position) },
                    control(),
                );
                let outcomes = (distance % 2..=distance)
                    .step_by(2)
                    .map(|bound| search.run(&iteration(bound, 0, 1), &control));
                (outcomes.collect::<Vec<_>>(), control.nodes())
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
        let (search, control) = (Batched { instructions, ..hard_board() }, control());
        assert_eq!(
            search.run(&iteration(55, 64 * UNIT_NODES, threads), &control),
            Outcome::Refuted
        );
        control.nodes()
    };
    let portable = nodes(Instructions::Portable, 1);
    assert!(Instructions::available().all(|instructions| nodes(instructions, 3) == portable));
}

#[test]
fn resuming_at_a_bookmark_skips_work_but_not_the_solution() {
    let (search, whole, bookmarks) = (hard_board(), control(), Mutex::new(Vec::new()));
    let bookmark = &|resume: &[Move]| bookmarks.lock().unwrap().push(resume.to_vec());
    let found = search.run(&Iteration { bookmark, ..iteration(57, 300 * UNIT_NODES, 1) }, &whole);
    let resume = &bookmarks.into_inner().unwrap().pop().unwrap();
    for units in [20, 300, 1000] {
        let rest = control();
        let outcome =
            search.run(&Iteration { resume, ..iteration(57, units * UNIT_NODES, 1) }, &rest);
        assert!(matches!(&outcome, Outcome::Found(moves) if moves.len() == 57));
        assert!(units != 300 || (outcome == found && rest.nodes() < whole.nodes()));
    }
}

#[test]
fn a_trial_picks_the_choice_of_views_with_the_smallest_tree() {
    let (start, control) = (hard_position(), control());
    let nodes = |choices: &[u32]| {
        let mut plan = Plan::ladder(start.size, 0).swap_remove(0);
        plan.choices = choices.to_vec();
        let search = Batched::new(load(&plan), &start);
        let chosen = trial::best_root(&search, &iteration(59, u64::MAX, 2), &control);
        let mut walker = search.walker();
        let before = control.nodes();
        let go_on = |nodes| {
            control.count(nodes);
            true
        };
        assert_eq!(walker.search(&chosen.with_budget(53), MAX_BATCH, &go_on), Outcome::Refuted);
        control.nodes() - before + walker.take_count()
    };
    // The first view alone, the second alone, and both, which can only prune more.
    let [first, second, both] = [0b01, 0b10, 0b11].map(|views| nodes(&[views]));
    assert!(both < first.min(second) && first != second);
    assert_eq!(nodes(&[0b01, 0b10]), first.min(second));
    assert_eq!(nodes(&[0b01, 0b11, 0b10]), both);
}
