//! What both front ends say.

use taquin::{Move, game::Game, notation::Labels};

use crate::output::count;

pub fn direction(step: Move) -> &'static str {
    match step {
        Move::Down => "down",
        Move::Left => "left",
        Move::Right => "right",
        Move::Up => "up",
    }
}

/// A move of the blank as the tile's move: `slide 7 left`.
pub fn slide(game: &Game, labels: Labels, step: Move) -> String {
    let tile = game.board().clone().slide(step).and_then(|tile| labels.label(tile));
    format!("slide {} {}", tile.unwrap_or_default(), direction(step.opposite()))
}

/// The announcement of a win, with the shortest solution for comparison.
pub fn win(game: &Game) -> String {
    let comparison = match game.shortest() {
        Some(best) if best.exact && best.moves == game.moves() => " No way is shorter.".to_owned(),
        Some(best) if best.exact => format!(" The shortest way takes {}.", best.moves),
        Some(best) => format!(" The solver's best was {}.", best.moves),
        None => String::new(),
    };
    format!("Solved in {}!{comparison}", count(game.moves(), "move"))
}
