//! Random positions that plain minimax can solve.

use nimcat::games::cat::{Cell, Position, Side, Size};
use nimcat::wire::names::Named;
use proptest::prelude::*;

use crate::minimax::{Minimax, blob};

/// Positions that are not over and have few enough open cells for plain minimax. The cat starts two or three steps
/// from an edge where the board allows, which is where games are close.
pub fn small_position(sides: std::ops::RangeInclusive<u8>) -> impl Strategy<Value = Position> {
    let picks = prop::collection::vec(prop_oneof![3 => 0..3_u16, 1 => any::<u16>()], 9..=15);
    (sides.clone(), sides, 2..4_u8, 0..31_u8, picks, prop::sample::select(Side::VARIANTS)).prop_map(
        |(rows, cols, row, col, picks, to_move)| {
            let cat = Cell::new(row.min(rows / 2), (2 + col % cols.saturating_sub(4).max(1)).min(cols - 2));
            blob(Size::new(rows, cols).unwrap(), cat, &picks, to_move)
        },
    )
}

#[test]
fn the_small_positions_include_close_games() {
    use proptest::strategy::ValueTree;
    let mut runner = proptest::test_runner::TestRunner::new(crate::seeded(1));
    let positions = (0..200).map(|_| small_position(5..=8).new_tree(&mut runner).unwrap().current());
    let times: Vec<Option<u16>> =
        positions.map(|position| Minimax::new(&position).escape_time(&position)).collect();
    for wanted in [None, Some(2), Some(3), Some(4)] {
        assert!(times.iter().filter(|&&time| time == wanted).count() >= 5, "{wanted:?} in {times:?}");
    }
}
