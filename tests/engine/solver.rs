//! Tests the solver against plain minimax, against known positions, and against itself.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use nimcat::games::budget::{Budget, Stopped};
use nimcat::games::cat::coach::analyse;
use nimcat::games::cat::solver::{Solver, SubGame, UNLIMITED_STEPS};
use nimcat::games::cat::{Cell, CellSet, Position, Side, Size, WinRule, deal};
use nimcat::wire::cat::diagram;
use nimcat::wire::names::Named;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::minimax::Minimax;
use crate::positions::small_position;
use crate::proofs::proved_winner;
use crate::seeded;
use crate::strategies::dealt;

/// A solver that knows nothing and is never stopped.
pub fn solver() -> Solver {
    Solver::new(Budget::unlimited())
}

/// A square board with the catcher to move. Cells are given as `(row, col)`.
pub fn square(side: u8, cat: (u8, u8), walls: &[(u8, u8)]) -> Position {
    let cell = |&(row, col): &(u8, u8)| Cell::new(row, col);
    let size = Size::new(side, side).unwrap();
    Position::new(size, cell(&cat), walls.iter().map(cell), Side::Catcher).unwrap()
}

/// A square board without walls, with the cat in the middle and the catcher to move.
pub fn empty(side: u8) -> Position {
    square(side, (side / 2, side / 2), &[])
}

/// Square boards with a few walls and the cat away from the edge, which makes for close games.
pub fn open_position(side: u8) -> impl Strategy<Value = Position> {
    let coordinate = 3..side - 3;
    let wall_count = 2..14_usize;
    let to_move = prop::sample::select(Side::VARIANTS);
    let choices = (coordinate.clone(), coordinate, wall_count, to_move, any::<u64>());
    choices.prop_map(move |(row, col, wall_count, to_move, seed)| {
        let without_walls = square(side, (row, col), &[]).with_turn(to_move);
        deal::candidates(without_walls, wall_count, seed).next().unwrap()
    })
}

fn cat_wins(solver: &mut Solver, sub_game: &SubGame, position: &Position) -> bool {
    solver.escape_from(sub_game, position, UNLIMITED_STEPS).unwrap().is_some()
}

proptest! {
    #![proptest_config(seeded(500))]

    /// The boards are of every size, so that every width of bitboard and the fences all take part.
    #[test]
    fn small_positions_agree_with_minimax(
        position in prop_oneof![small_position(3..=6), small_position(3..=31)],
    ) {
        let mut solver = solver();
        let mut minimax = Minimax::new(&position);
        let time = minimax.escape_time(&position);

        prop_assert_eq!(solver.winner(&position), Ok(minimax.winner(&position)));
        prop_assert_eq!(solver.escape_time(&position), Ok(time));
        prop_assert_eq!(solver.winning_moves(&position).winning, minimax.winning_moves(&position));

        let whole_board = SubGame::board(position.size());
        prop_assert_eq!(cat_wins(&mut solver, &whole_board, &position), time.is_some());
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    /// A warm solver has the reasons from earlier questions at hand, and a cold one has none.
    #[test]
    fn warm_and_cold_solvers_agree(questions in prop_oneof![
        prop::collection::vec((open_position(11), 1..14_u16), 12),
        prop::collection::vec((open_position(13), 1..14_u16), 4),
    ]) {
        let mut warm = solver();
        for (position, limit) in questions {
            let cold_analysis = analyse(&mut solver(), &position, WinRule::Trapped);
            let escapes_in_time = cold_analysis.escape_in.is_some_and(|steps| steps <= limit);
            prop_assert_eq!(warm.escape(&position, limit).unwrap().is_some(), escapes_in_time);

            let fence = SubGame::around(CellSet::of(position.cat()).neighbours().neighbours());
            prop_assert_eq!(cat_wins(&mut warm, &fence, &position), cat_wins(&mut solver(), &fence, &position));

            prop_assert_eq!(analyse(&mut warm, &position, WinRule::Trapped), cold_analysis);
        }
    }

    #[test]
    fn a_solver_that_keeps_forgetting_gives_the_same_answers(position in open_position(11)) {
        let expected = analyse(&mut solver(), &position, WinRule::Trapped);
        let mut forgetful = Solver::new(Budget::unlimited().with_memory(0));
        prop_assert_eq!(analyse(&mut forgetful, &position, WinRule::Trapped), expected);
    }
}

#[test]
fn two_hundred_solved_positions_are_reproduced() {
    let lines: Vec<&str> = include_str!("../data/cat-positions.jsonl").lines().collect();
    assert_eq!(lines.len(), 200);

    for line in lines {
        let case: Value = serde_json::from_str(line).unwrap();
        let rows: Vec<String> = serde_json::from_value(case["board"].clone()).unwrap();
        let to_move = serde_json::from_value(case["to_move"].clone()).unwrap();
        let position = diagram::read(&rows.join("\n"), to_move).unwrap();

        let found = analyse(&mut solver(), &position, WinRule::Trapped);
        assert_eq!(json!(found.winner), case["winner"], "{line}");
        assert_eq!(json!(found.escape_in), case["escape_in"], "{line}");
        assert_eq!(json!(found.tolerance), case["tolerance"], "{line}");

        // The file numbers the cells row by row.
        let cols = usize::from(position.size().cols());
        let number_of = |cell: Cell| usize::from(cell.row) * cols + usize::from(cell.col);
        let winning_moves: Vec<usize> = found.moves.winning.iter().map(number_of).collect();
        assert_eq!(json!(winning_moves), case["winning_moves"], "{line}");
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
    let mut solver = solver();
    let no_walls = empty(11);
    for first in no_walls.moves().iter() {
        let one_wall = no_walls.after(first).with_turn(Side::Catcher);
        assert_eq!(solver.winner(&one_wall), Ok(Side::Cat));

        for second in one_wall.moves().iter().filter(|&second| second > first) {
            let two_walls = one_wall.after(second).with_turn(Side::Catcher);
            assert_eq!(solver.winner(&two_walls), Ok(Side::Cat));
        }
    }
    let three_walls = square(11, (5, 5), &[(0, 3), (1, 9), (5, 1)]);
    assert_eq!(solver.winner(&three_walls), Ok(Side::Catcher));
}

#[test]
fn the_share_of_won_boards_grows_with_the_walls() {
    const BOARDS: u64 = 500;
    for (walls, known_percent) in [(3, 1..=6), (4, 26..=38), (6, 79..=89), (8, 94..=99), (12, 99..=100)] {
        let mut solver = solver();
        let mut won = 0;
        for seed in 0..BOARDS {
            let board = dealt(Size::DEFAULT, walls, Side::Catcher, seed);
            if solver.winner(&board).unwrap() == Side::Catcher {
                won += 1;
            }
        }
        let percent = won * 100 / BOARDS;
        assert!(known_percent.contains(&percent), "{walls} walls: {percent}%");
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

/// One solver is stopped at ever later nodes. What it keeps from each attempt must not lead the next to a wrong answer.
#[test]
fn a_stopped_search_spoils_nothing() {
    for (position, winner) in [(empty(13), Side::Catcher), (empty(11), Side::Cat)] {
        let checks_left = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&checks_left);
        let should_stop = move |_| {
            let left = counter.load(Relaxed);
            counter.store(left.saturating_sub(1), Relaxed);
            left == 0
        };
        let mut solver = Solver::new(Budget::new(128 << 20, should_stop));

        let mut result = Err(Stopped);
        for allowed_checks in 0..10_000 {
            checks_left.store(allowed_checks, Relaxed);
            result = solver.winner(&position);
            if result.is_ok() {
                assert!(allowed_checks >= 3, "the search was stopped only {allowed_checks} times");
                break;
            }
        }
        assert_eq!(result, Ok(winner));
    }
}

#[test]
fn a_stopped_search_claims_nothing() {
    let mut stopped = Solver::new(Budget::new(usize::MAX, |_| true));
    let position = empty(11);
    let found = analyse(&mut stopped, &position, WinRule::Trapped);

    assert!(!found.proved);
    assert_eq!(found.winner, None);
    assert_eq!(found.escape_in, None);
    assert_eq!(found.line, None);
    assert_eq!(found.moves.winning, CellSet::EMPTY);
    assert_eq!(found.moves.unknown, position.moves());
    assert!(found.best_move.is_some(), "there must still be a move to suggest");
}

#[test]
fn reasons_stay_within_the_memory_budget_on_the_largest_board() {
    let peak_bytes = Arc::new(AtomicUsize::new(0));
    let recorder = Arc::clone(&peak_bytes);
    let mut solver = Solver::new(Budget::new(Solver::MIN_MEMORY, move |bytes| {
        recorder.fetch_max(bytes, Relaxed);
        false
    }));

    for col in 1..30 {
        let position = square(31, (15, col), &[]);
        solver.escape_from(&SubGame::board(position.size()), &position, 6).unwrap();
        solver.escape(&position, 12).unwrap();
    }
    solver.winner(&square(31, (4, 15), &[])).unwrap();

    let peak_bytes = peak_bytes.load(Relaxed);
    assert!(peak_bytes >= Solver::MIN_MEMORY / 8, "{peak_bytes} bytes are too few to test the limit");
    assert!(peak_bytes <= Solver::MIN_MEMORY / 3 * 2, "{peak_bytes} bytes are more than the reasons' share");
}
