use taquin::{Board, Goal, Solver, game::Difficulty, scramble::Scrambler};

/// A line is a size, a goal, a seed, what was asked for, and the board that came.
const DEALS: &str = include_str!("fixtures/deals.txt");

#[test]
fn every_seed_deals_the_board_that_it_did() {
    let solver = Solver::new().cache_dir(None);
    for line in DEALS.lines() {
        let fields: Vec<_> = line.splitn(5, ' ').collect();
        let [size, goal, seed, request, expected] = fields[..] else { panic!("{line}") };
        let goal = match goal {
            "first" => Goal::First,
            "snail" => Goal::Snail,
            _ => Goal::Last,
        };
        let goal = goal.board(size.parse().unwrap()).unwrap();
        let seed = seed.parse().unwrap();
        let dealt: Board = if let Ok(difficulty) = request.parse::<Difficulty>() {
            difficulty.deal(&goal, seed)
        } else if let Ok(distance) = request.parse() {
            Scrambler::new(goal, seed).deal_at(distance, &solver, &()).unwrap()
        } else {
            Scrambler::new(goal, seed).deal()
        };
        assert_eq!(dealt.to_string(), expected, "{line}");
    }
}
