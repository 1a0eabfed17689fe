//! The checker refuses any bytes or takes them, and never takes a damaged proof whose claim is false.
#![no_main]

#[path = "../../tests/engine/damage.rs"]
mod damage;
#[path = "../../tests/engine/minimax.rs"]
#[allow(dead_code, reason = "only the winner is asked for")]
mod minimax;

use minimax::{Minimax, blob};
use nimcat::games::budget::Budget;
use nimcat::games::cat::proof::{check, prove};
use nimcat::games::cat::{Cell, Side, Size, WinRule};
use nimcat::service::cat::check_proof;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"{") {
        return drop(check_proof(bytes));
    }
    let Some((&[side, row, col, turn, ref picks @ ..], edits)) = bytes.split_first_chunk::<16>() else {
        return;
    };
    let size = Size::new(5 + side % 4, 5 + side % 4).unwrap();
    let to_move = if turn & 1 == 0 { Side::Catcher } else { Side::Cat };
    let position = blob(size, Cell::new(1 + row % 3, 1 + col % 3), &picks.map(u16::from), to_move);
    let (mut proof, mut minimax) =
        (prove(Budget::unlimited(), &position, WinRule::Trapped).unwrap(), Minimax::new(&position));
    assert_eq!(check(&proof), Ok(()));
    for &edit in edits.as_chunks().0 {
        damage::damage(&mut proof, edit);
        assert!(check(&proof).is_err() || minimax.winner(&proof.position) == proof.winner);
    }
});
