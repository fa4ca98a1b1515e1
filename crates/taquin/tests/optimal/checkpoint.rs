use std::fs;

use taquin::{Goal, SolveError};

use crate::truth::*;

#[test]
fn a_proof_in_many_short_runs_ends_at_the_true_length() {
    let (folder, board) =
        (tempfile::tempdir().unwrap(), board("15 2 12 11/14 13 9 5/1 3 8 7/0 10 6 4"));
    let solver = solver().goal(Goal::First).optimal(true);
    let whole = solver.clone().node_limit(u64::MAX).solve(&board).unwrap();
    let solver = solver.checkpoint(folder.path().join("proof"));
    // The limit grows, since a run gains nothing unless it finishes a unit.
    let mut runs = (1..).map(|run| solver.clone().node_limit(run * 200_000).solve(&board).unwrap());
    let last = runs.find(|run| run.is_optimal()).unwrap();
    assert!(last.nodes() < whole.nodes(), "{last:?} {whole:?}");
    assert_proves(&solver.node_limit(0), &board, &Goal::First, 65);
}

#[test]
fn a_checkpoint_that_is_changed_or_from_another_board_is_refused_and_kept() {
    let (folder, (korf, _)) = (tempfile::tempdir().unwrap(), korf());
    let file = folder.path().join("proof");
    let solver = solver().goal(Goal::First).checkpoint(file.clone()).node_limit(100);
    let bound = solver.solve(&korf).unwrap().lower_bound();
    let good = fs::read_to_string(&file).unwrap();
    let refusal = |text: &str, board| {
        fs::write(&file, text).unwrap();
        let Err(SolveError::Checkpoint(why)) = solver.solve(board) else {
            panic!("accepted {text}")
        };
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
        why
    };
    let raised = good
        .replace(&format!("\"lower_bound\":{bound}"), &format!("\"lower_bound\":{}", bound + 2));
    assert!(refusal(&raised, &korf).contains("damaged"));
    assert!(refusal(&good[..good.len() / 2], &korf).contains("damaged"));
    assert!(
        refusal(&good.replace("checkpoint\":1", "checkpoint\":2"), &korf).contains("version 2")
    );
    let other = Goal::First.board(korf.size()).unwrap();
    assert!(refusal(&good, &other).contains("another board"));
}
