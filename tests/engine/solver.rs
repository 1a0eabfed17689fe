//! The solver against plain minimax, against known positions, and against itself.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use nimcat::games::budget::{Budget, Stopped};
use nimcat::games::cat::coach::analyse;
use nimcat::games::cat::solver::{Solver, SubGame, UNLIMITED_STEPS};
use nimcat::games::cat::{Cell, CellSet, Position, Side, Size, WinRule};
use nimcat::wire::cat::diagram;
use nimcat::wire::names::Named;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::minimax::Minimax;
use crate::positions::small_position;
use crate::proofs::proved_winner;
use crate::seeded;
use crate::strategies::dealt;

pub fn solver() -> Solver {
    Solver::new(Budget::unlimited())
}

pub fn square(side: u8, cat: (u8, u8), walls: &[(u8, u8)]) -> Position {
    let cell = |&(row, col): &(u8, u8)| Cell::new(row, col);
    Position::new(Size::new(side, side).unwrap(), cell(&cat), walls.iter().map(cell), Side::Catcher).unwrap()
}

pub fn empty(side: u8) -> Position {
    square(side, (side / 2, side / 2), &[])
}

/// Close games on boards of one size.
pub fn open_position(side: u8) -> impl Strategy<Value = Position> {
    (3..side - 3, 3..side - 3, 2..14_usize, prop::sample::select(Side::VARIANTS), any::<u64>()).prop_map(
        move |(row, col, walls, to_move, seed)| {
            nimcat::games::cat::deal::candidates(
                square(side, (row, col), &[]).with_turn(to_move),
                walls,
                seed,
            )
            .next()
            .unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(500))]

    /// Boards of every size, so that every width of bitboard and the fences all take part.
    #[test]
    fn small_positions_agree_with_minimax(position in prop_oneof![small_position(3..=6), small_position(3..=31)]) {
        let (board, mut solver) = (SubGame::board(position.size()), solver());
        let mut minimax = Minimax::new(&position);
        let time = minimax.escape_time(&position);
        prop_assert_eq!(solver.winner(&position), Ok(minimax.winner(&position)));
        prop_assert_eq!(solver.escape_time(&position), Ok(time));
        prop_assert_eq!(solver.winning_moves(&position).winning, minimax.winning_moves(&position));
        prop_assert_eq!(solver.escape_from(&board, &position, UNLIMITED_STEPS).unwrap().is_some(), time.is_some());
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn warm_and_cold_solvers_agree(positions in prop_oneof![
        prop::collection::vec((open_position(11), 1..14_u16), 12),
        prop::collection::vec((open_position(13), 1..14_u16), 4),
    ]) {
        let mut warm = solver();
        for (position, limit) in positions {
            let fence = SubGame::around(CellSet::of(position.cat()).neighbours().neighbours());
            let ask = |solver: &mut Solver| (
                solver.escape(&position, limit).unwrap().is_some(),
                solver.escape_from(&fence, &position, UNLIMITED_STEPS).unwrap().is_some(),
                analyse(solver, &position, WinRule::Trapped),
            );
            let mut cold = solver();
            let analysis = analyse(&mut cold, &position, WinRule::Trapped);
            let within = analysis.escape_in.is_some_and(|steps| steps <= limit);
            let fenced = solver().escape_from(&fence, &position, UNLIMITED_STEPS).unwrap().is_some();
            prop_assert_eq!(ask(&mut warm), (within, fenced, analysis));
        }
    }

    #[test]
    fn a_solver_that_keeps_forgetting_gives_the_same_answers(position in open_position(11)) {
        let mut forgetful = Solver::new(Budget::unlimited().with_memory(0));
        prop_assert_eq!(analyse(&mut forgetful, &position, WinRule::Trapped), analyse(&mut solver(), &position, WinRule::Trapped));
    }
}

#[test]
fn two_hundred_solved_positions_are_reproduced() {
    for line in include_str!("../data/cat-positions.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let board: Vec<String> = serde_json::from_value(case["board"].clone()).unwrap();
        let position =
            diagram::read(&board.join("\n"), serde_json::from_value(case["to_move"].clone()).unwrap())
                .unwrap();
        let found = analyse(&mut solver(), &position, WinRule::Trapped);
        let index =
            |cell: Cell| usize::from(cell.row) * usize::from(position.size().cols()) + usize::from(cell.col);
        assert_eq!(
            json!([
                found.winner,
                found.escape_in,
                found.tolerance,
                found.moves.winning.iter().map(index).collect::<Vec<_>>()
            ]),
            json!([case["winner"], case["escape_in"], case["tolerance"], case["winning_moves"]]),
            "{line}"
        );
    }
}

#[test]
fn empty_boards_are_lost_below_13_by_13() {
    for (side, steps) in [(5, 2), (7, 4), (9, 6), (11, 9)] {
        assert_eq!(solver().escape_time(&empty(side)), Ok(Some(steps)));
    }
    for cat in [(5, 5), (5, 6), (6, 5), (6, 6)] {
        assert_eq!(proved_winner(&square(12, cat, &[])), Side::Cat);
    }
    for side in 13..=31 {
        assert_eq!(proved_winner(&empty(side)), Side::Catcher, "{side}");
    }
}

#[test]
fn three_starting_walls_are_the_fewest_that_win_on_11_by_11() {
    let (start, mut solver) = (empty(11), solver());
    for first in start.moves().iter() {
        let one = start.after(first).with_turn(Side::Catcher);
        assert_eq!(solver.winner(&one), Ok(Side::Cat));
        for second in one.moves().iter().filter(|&second| second > first) {
            assert_eq!(solver.winner(&one.after(second).with_turn(Side::Catcher)), Ok(Side::Cat));
        }
    }
    assert_eq!(solver.winner(&square(11, (5, 5), &[(0, 3), (1, 9), (5, 1)])), Ok(Side::Catcher));
}

#[test]
fn the_share_of_won_boards_grows_with_the_walls() {
    for (walls, known) in [(3, 1..=6), (4, 26..=38), (6, 79..=89), (8, 94..=99), (12, 99..=100)] {
        let mut solver = solver();
        let boards = (0..500).map(|seed| dealt(Size::DEFAULT, walls, Side::Catcher, seed));
        let percent = boards.filter(|board| solver.winner(board) == Ok(Side::Catcher)).count() / 5;
        assert!(known.contains(&percent), "{walls} walls: {percent}%");
    }
}

/// The count of nodes stands in for time, which would make the test depend on the machine.
#[test]
fn the_hardest_known_positions_take_few_nodes() {
    for position in [square(11, (5, 7), &[(5, 10)]), square(11, (6, 4), &[(7, 0)]), empty(11)] {
        let mut solver = solver();
        assert_eq!(analyse(&mut solver, &position, WinRule::Trapped).winner, Some(Side::Cat));
        assert!(solver.nodes() < 100_000, "{}", solver.nodes());
    }
}

#[test]
fn a_stopped_search_claims_nothing_and_spoils_nothing() {
    // One solver is cut off at ever later nodes, and what it kept from each attempt must serve the next.
    for (position, winner) in [(empty(13), Side::Catcher), (empty(11), Side::Cat)] {
        let checks_left = Arc::new(AtomicUsize::new(0));
        let left = Arc::clone(&checks_left);
        let spent = move |_| left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_err();
        let mut solver = Solver::new(Budget::new(128 << 20, spent));
        let mut attempts = (0..).map(|checks| {
            checks_left.store(checks, Relaxed);
            solver.winner(&position)
        });
        assert!(attempts.by_ref().take(3).all(|outcome| outcome == Err(Stopped)));
        assert_eq!(attempts.flatten().next(), Some(winner));
    }

    let mut late = Solver::new(Budget::new(usize::MAX, |_| true));
    let found = analyse(&mut late, &empty(11), WinRule::Trapped);
    assert_eq!((found.winner, found.escape_in, found.line, found.proved), (None, None, None, false));
    assert_eq!(
        (found.moves.winning.len(), found.moves.unknown.len(), found.best_move.is_some()),
        (0, 120, true)
    );
}

#[test]
fn reasons_stay_within_the_memory_budget_on_the_largest_board() {
    let most_held = Arc::new(AtomicUsize::new(0));
    let held = Arc::clone(&most_held);
    let mut solver = Solver::new(Budget::new(Solver::MIN_MEMORY, move |bytes| {
        held.fetch_max(bytes, Relaxed);
        false
    }));
    for col in 1..30 {
        let position = square(31, (15, col), &[]);
        solver.escape_from(&SubGame::board(position.size()), &position, 6).unwrap();
        solver.escape(&position, 12).unwrap();
    }
    solver.winner(&square(31, (4, 15), &[])).unwrap();
    let most_held = most_held.load(Relaxed);
    assert!((Solver::MIN_MEMORY / 8..=Solver::MIN_MEMORY / 3 * 2).contains(&most_held), "{most_held}");
}
