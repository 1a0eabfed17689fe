//! Large boards with the cat near an edge, which are the solver's hardest. A count of nodes stands in for time.

use nimcat::games::cat::solver::Win;
use nimcat::games::cat::strategy::{Strategy, perfect};
use nimcat::games::cat::{Position, Side, Status, WinRule};
use serde_json::Value;

use crate::budgets::{game_of, within};
use crate::proofs::proved_winner;
use crate::solver::solver;

/// A position that takes more nodes than this would make the tests slow, and is left out.
const MAX_NODES: u64 = 40_000;

struct HardCase {
    position: Position,
    /// The winner that the data file gives, if it gives one.
    recorded_winner: Option<Side>,
}

/// The positions of `large-boards.jsonl` that are settled within [`MAX_NODES`].
fn hard_cases() -> impl Iterator<Item = HardCase> {
    let cases = include_str!("../data/large-boards.jsonl").lines().map(parse_case);
    cases.filter(|case| within(MAX_NODES, |solver| solver.winner(&case.position)).is_ok())
}

fn parse_case(line: &str) -> HardCase {
    let case: Value = serde_json::from_str(line).unwrap();
    HardCase {
        position: game_of(case["position"].to_string().as_bytes()).position(),
        recorded_winner: serde_json::from_value(case["winner"].clone()).ok(),
    }
}

#[test]
fn hard_positions_are_settled_with_proofs() {
    let mut settled = 0;
    let mut compared = 0;
    for case in hard_cases() {
        let winner = proved_winner(&case.position);
        settled += 1;
        if let Some(recorded) = case.recorded_winner {
            assert_eq!(winner, recorded, "{:?}", case.position);
            compared += 1;
        }
    }
    assert!(settled >= 12, "only {settled} were settled");
    assert!(compared > 0, "no settled position has a recorded winner");
}

/// Each hint starts from a solver that knows nothing, as each request does.
#[test]
fn hints_keep_a_hard_win_to_the_end() {
    let mut winners = Vec::new();
    for case in hard_cases().step_by(2) {
        let mut position = case.position;
        let winner = solver().winner(&position).unwrap();
        let loser_strategy = if winner == Side::Cat { Strategy::Greedy } else { Strategy::TwoDistance };

        while position.status(WinRule::Enclosed) == Status::Playing {
            let strategy = if position.to_move() == winner { Strategy::Perfect } else { loser_strategy };
            let choice =
                within(100_000, |solver| strategy.with_seed(None).choose(solver, &position, None)).unwrap();
            position = position.after(choice.cell);
        }
        assert_eq!(position.status(WinRule::Enclosed).winner(), Some(winner));
        winners.push(winner);
    }
    assert!(winners.contains(&Side::Cat));
    assert!(winners.contains(&Side::Catcher));
}

#[test]
fn the_wall_of_a_chase_does_not_depend_on_earlier_questions() {
    let is_chase_with_catcher_to_move = |position: &Position| {
        position.to_move() == Side::Catcher && matches!(solver().win(position), Ok(Win::Chase { .. }))
    };
    let positions = hard_cases().map(|case| case.position);
    let chases: Vec<Position> = positions.filter(is_chase_with_catcher_to_move).take(3).collect();
    assert!(!chases.is_empty());

    for position in chases {
        let choice_after = |earlier_questions: &[Position]| {
            let mut solver = solver();
            for question in earlier_questions {
                solver.within_nodes(30_000, |solver| solver.winner(question)).unwrap();
            }
            perfect::choose(&mut solver, &position)
        };
        let fresh_choice = choice_after(&[]);
        assert_eq!(choice_after(&[position]), fresh_choice);
        assert_eq!(choice_after(&[position.with_turn(Side::Cat), position]), fresh_choice);
    }
}
