//! Large boards with the cat near an edge. A count of nodes stands in for time.

use nimcat::games::cat::solver::{Solver, Win};
use nimcat::games::cat::strategy::{Strategy, perfect};
use nimcat::games::cat::{Position, Side, Status, WinRule};
use nimcat::service::cat::setup;
use nimcat::wire::input::json::from_body;
use serde_json::Value;

use crate::budgets::within;
use crate::proofs::proved_winner;
use crate::solver::solver;

/// The hard positions that take few enough nodes for a test, each with its winner if that was known before.
fn hard_positions() -> impl Iterator<Item = (Position, Option<Side>)> {
    include_str!("../data/large-boards.jsonl").lines().filter_map(|line| {
        let case: Value = serde_json::from_str(line).unwrap();
        let position =
            setup::game(&from_body(case["position"].to_string().as_bytes()).unwrap()).unwrap().position();
        within(40_000, |solver| solver.winner(&position)).ok()?;
        Some((position, serde_json::from_value(case["winner"].clone()).ok()))
    })
}

#[test]
fn hard_positions_are_settled_with_proofs() {
    let mut settled = 0;
    for (position, known) in hard_positions() {
        let winner = proved_winner(&position);
        assert!(known.is_none_or(|known| known == winner), "{position:?}");
        settled += 1;
    }
    assert!(settled >= 12, "{settled}");
}

/// Each hint starts from a solver that knows nothing, as each request does.
#[test]
fn hints_keep_a_hard_win_to_the_end() {
    let mut winners = Vec::new();
    for (mut position, _) in hard_positions().step_by(2) {
        let winner = solver().winner(&position).unwrap();
        let loser = if winner == Side::Cat { Strategy::Greedy } else { Strategy::TwoDistance };
        while position.status(WinRule::Enclosed) == Status::Playing {
            let strategy = if position.to_move() == winner { Strategy::Perfect } else { loser };
            position = position
                .after(within(100_000, |solver| strategy.choose(solver, &position, None)).unwrap().cell);
        }
        assert_eq!(position.status(WinRule::Enclosed).winner(), Some(winner));
        winners.push(winner);
    }
    assert!(winners.contains(&Side::Cat) && winners.contains(&Side::Catcher));
}

#[test]
fn the_wall_of_a_chase_does_not_depend_on_earlier_questions() {
    let is_chase = |position: &Position| matches!(solver().win(position), Ok(Win::Chase { .. }));
    let positions =
        hard_positions().map(|(position, _)| position).filter(|position| position.to_move() == Side::Catcher);
    let chases: Vec<Position> = positions.filter(is_chase).take(3).collect();
    assert!(!chases.is_empty());
    for position in chases {
        let cold = perfect::choose(&mut solver(), &position);
        let after = |questions: &[Position]| {
            let mut solver: Solver = solver();
            for question in questions {
                solver.within_nodes(30_000, |solver| solver.winner(question)).unwrap();
            }
            perfect::choose(&mut solver, &position)
        };
        assert_eq!(after(&[position]), cold);
        assert_eq!(after(&[position.with_turn(Side::Cat), position]), cold);
    }
}
