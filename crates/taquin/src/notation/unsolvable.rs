use crate::{Board, Goal};

/// One sentence on why `board` cannot reach `goal`, naming the goals that it does reach.
///
/// ```
/// use taquin::{Goal, notation::explain_unsolvable};
///
/// let sentence = explain_unsolvable(&"1 3 4/8 0 2/7 6 5".parse()?, &Goal::Last);
/// assert!(sentence.ends_with("it does reach the goal \"snail\"."));
/// # Ok::<(), taquin::notation::ReadError>(())
/// ```
pub fn explain_unsolvable(board: &Board, goal: &Goal) -> String {
    let name = |goal: &Goal| format!("\"{goal}\"");
    let target = if matches!(goal, Goal::Custom(_) | Goal::Labelled(_)) {
        "given".to_owned()
    } else {
        name(goal)
    };
    let others = match &Goal::reachable_from(board).iter().map(name).collect::<Vec<_>>()[..] {
        [] => "none of last, first and snail can be reached".to_owned(),
        [only] => format!("it does reach the goal {only}"),
        [most @ .., last] => format!("it does reach the goals {} and {last}", most.join(", ")),
    };
    let reason = if board.size().cells() == 4 && !goal.is_exact() {
        "on 2x2 the tiles can only go round in their order"
    } else {
        "its parity is wrong and two tiles would always be left swapped"
    };
    format!("No moves take this board to the goal {target}, because {reason}; {others}.")
}
