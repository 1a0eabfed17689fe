//! The solver against plain minimax. One solver answers every question, so each reason meets the next position.
#![no_main]

#[path = "../../tests/engine/minimax.rs"]
mod minimax;

use minimax::{Minimax, blob};
use nimcat::games::budget::Budget;
use nimcat::games::cat::solver::Solver;
use nimcat::games::cat::strategy::perfect;
use nimcat::games::cat::{Cell, Side, Size, Status, WinRule};

/// More open cells than this would make minimax slow.
const OPEN_CELLS: usize = 13;

libfuzzer_sys::fuzz_target!(|input: ([u8; 5], [u8; OPEN_CELLS], &[u8])| {
    let ([rows, cols, row, col, flags], picks, moves) = input;
    let size = Size::new(3 + rows % 29, 3 + cols % 29).unwrap();
    // Games are close only near an edge.
    let cat = Cell::new(1 + row % (size.rows() - 2).min(3), 1 + col % (size.cols() - 2));
    let mut position =
        blob(size, cat, &picks.map(u16::from), if flags & 1 == 0 { Side::Catcher } else { Side::Cat });
    // With no memory to speak of, the solver keeps forgetting its reasons.
    let mut solver = Solver::new(Budget::unlimited().with_memory(if flags & 2 == 0 { 16 << 20 } else { 0 }));
    let mut minimax = Minimax::new(&position);
    for &pick in moves {
        assert_eq!(solver.escape_time(&position), Ok(minimax.escape_time(&position)));
        if position.status(WinRule::Trapped) != Status::Playing {
            break;
        }
        assert_eq!(solver.winning_moves(&position).winning, minimax.winning_moves(&position));
        let best = perfect::choose(&mut solver, &position).unwrap().cell;
        assert_eq!(minimax.winner(&position.after(best)), minimax.winner(&position));
        position =
            position.after(position.moves().iter().nth(usize::from(pick) % position.moves().len()).unwrap());
    }
});
