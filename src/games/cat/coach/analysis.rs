//! Everything that can be proved about one position.

use crate::games::cat::routes::layers;
use crate::games::cat::solver::{Moves, Solver, Steps, Stopped};
use crate::games::cat::strategy::{Choice, perfect};
use crate::games::cat::{Cell, CellSet, Move, Position, Side, Status, WinRule};

/// A field that the budget did not reach is `None`, as is one that does not apply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub winner: Option<Side>,
    pub best_move: Option<Cell>,
    pub moves: Moves,
    pub escape_in: Option<Steps>,
    pub tolerance: Option<Steps>,
    pub line: Option<Vec<Move>>,
    /// The budget reached every field.
    pub proved: bool,
}

/// Works out the most useful fields first, in case the budget runs out.
pub fn analyse(solver: &mut Solver, position: &Position, rule: WinRule) -> Analysis {
    let playing = position.status(rule) == Status::Playing;
    let winner = solver.winner(position);
    let choice = playing.then(|| perfect::choose(solver, position)).flatten();
    let escape_in = solver.escape_time(position);
    let mut moves = if playing { solver.winning_moves(position) } else { Moves::default() };
    // A proved choice by the winning side wins, even if the budget ran out before the list reached it.
    if let Some(Choice { cell, proved: true }) = choice.filter(|_| winner == Ok(position.to_move())) {
        moves = Moves { winning: moves.winning.with(cell), unknown: moves.unknown.without(cell) };
    }
    let line = match choice {
        Some(first) if !first.proved => Err(Stopped),
        _ => line(solver, *position, choice.map(|first| first.cell)),
    };
    let tolerance = tolerance(solver, position);
    Analysis {
        proved: winner.is_ok()
            && escape_in.is_ok()
            && moves.unknown.is_empty()
            && tolerance.is_ok()
            && line.is_ok(),
        winner: winner.ok(),
        best_move: choice.map(|first| first.cell),
        moves,
        escape_in: escape_in.ok().flatten(),
        tolerance: tolerance.ok().flatten(),
        line: line.ok(),
    }
}

/// The most unanswered steps that the cat could take with the catcher, then to move, still winning.
/// `None` if the cat wins already, or has no way out.
fn tolerance(solver: &mut Solver, position: &Position) -> Result<Option<Steps>, Stopped> {
    if !position.has_way_out() || solver.winner(position)? == Side::Cat {
        return Ok(None);
    }
    for (safe, layer) in (0..).zip(layers(CellSet::of(position.cat()), position.open()).skip(1)) {
        // One cell where the cat wins settles the matter, and those near the edge are the likeliest.
        let mut cells: Vec<Cell> = layer.iter().collect();
        cells.sort_by_key(|&cell| position.size().depth(cell));
        for cell in cells {
            if solver.winner(&position.with_turn(Side::Cat).after(cell))? == Side::Cat {
                return Ok(Some(safe));
            }
        }
    }
    Ok(None)
}

/// The game as `perfect` plays both sides, from its move `first`, until the cat is out or has no way out.
fn line(solver: &mut Solver, mut position: Position, mut first: Option<Cell>) -> Result<Vec<Move>, Stopped> {
    let mut moves = Vec::new();
    while position.status(WinRule::Enclosed) == Status::Playing {
        let next =
            || perfect::choose(solver, &position).filter(|choice| choice.proved).map(|choice| choice.cell);
        let cell = first.take().or_else(next).ok_or(Stopped)?;
        moves.push(Move::new(position.to_move(), cell));
        position = position.after(cell);
    }
    Ok(moves)
}
