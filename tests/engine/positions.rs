//! Random positions that plain minimax can solve.

use std::ops::RangeInclusive;

use nimcat::games::cat::{Cell, Position, Side, Size};
use nimcat::wire::names::Named;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::minimax::{Minimax, blob};

/// Positions that are not over and have few enough open cells for plain minimax. The cat starts two or three steps
/// from an edge where the board allows, which is where games are close.
pub fn small_position(sides: RangeInclusive<u8>) -> impl Strategy<Value = Position> {
    let size = (sides.clone(), sides).prop_map(|(rows, cols)| Size::new(rows, cols).unwrap());
    // Each pick opens one cell, and the low ones open it toward the edge.
    let picks = prop::collection::vec(prop_oneof![3 => 0..3_u16, 1 => any::<u16>()], 9..=15);
    let to_move = prop::sample::select(Side::VARIANTS);

    (size, 2..4_u8, 0..31_u8, picks, to_move).prop_map(|(size, row, col_pick, picks, to_move)| {
        let row = row.min(size.rows() / 2);
        let middle_cols = size.cols().saturating_sub(4).max(1);
        let col = (2 + col_pick % middle_cols).min(size.cols() - 2);
        blob(size, Cell::new(row, col), &picks, to_move)
    })
}

#[test]
fn the_small_positions_include_close_games() {
    let mut runner = TestRunner::new(crate::seeded(1));
    let mut escape_times = Vec::new();
    for _ in 0..200 {
        let position = small_position(5..=8).new_tree(&mut runner).unwrap().current();
        escape_times.push(Minimax::new(&position).escape_time(&position));
    }

    for wanted in [None, Some(2), Some(3), Some(4)] {
        let count = escape_times.iter().filter(|&&time| time == wanted).count();
        assert!(count >= 5, "{wanted:?} in {escape_times:?}");
    }
}
