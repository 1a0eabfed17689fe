//! Everything that can be proved about one position.

use crate::games::budget::Stopped;
use crate::games::cat::paths::layers;
use crate::games::cat::solver::{Moves, Solver, Steps};
use crate::games::cat::strategy::{Choice, perfect};
use crate::games::cat::{Cell, CellSet, Move, Position, Side, Status, WinRule, pen};

/// A field that the budget did not reach is `None`, as is one that does not apply.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    pub winner: Option<Side>,
    pub best_move: Option<Cell>,
    pub moves: Moves,
    pub escape_in: Option<Steps>,
    /// It is worked out whatever the budget.
    pub trap_in: Option<usize>,
    pub tolerance: Option<Steps>,
    pub line: Option<Vec<Move>>,
    /// The budget reached every field.
    pub proved: bool,
}

#[derive(Clone, Copy)]
enum AnalysisField {
    Winner,
    BestMove,
    EscapeIn,
    Moves,
    Line,
    Tolerance,
}

/// Works out the cheap fields first, in case the budget runs out.
pub fn analyse(solver: &mut Solver, position: &Position, rule: WinRule) -> Analysis {
    use AnalysisField::{BestMove, EscapeIn, Line, Moves, Tolerance, Winner};
    let found = work_out(solver, position, rule, &[Winner, BestMove, EscapeIn, Moves, Line, Tolerance]);
    Analysis { trap_in: pen::trap_in(position), ..found }
}

/// Only the analysis's `best_move` and `moves`.
pub fn analyse_moves(solver: &mut Solver, position: &Position, rule: WinRule) -> (Option<Cell>, Moves) {
    let found = work_out(
        solver,
        position,
        rule,
        &[AnalysisField::Winner, AnalysisField::BestMove, AnalysisField::Moves],
    );
    (found.best_move, found.moves)
}

fn work_out(solver: &mut Solver, position: &Position, rule: WinRule, fields: &[AnalysisField]) -> Analysis {
    let (playing, mover) = (position.status(rule) == Status::Playing, position.to_move());
    let mut found = Analysis {
        moves: if playing { Moves::of(position) } else { Moves::default() },
        ..Analysis::default()
    };
    let (mut choice, mut line) = (None::<Choice>, Vec::new());
    let outcome = solver.cheapest_first(position.size(), fields, |solver, field| {
        match field {
            AnalysisField::Winner => {
                found.winner = Some(found.winner.map_or_else(|| solver.winner(position), Ok)?)
            }
            AnalysisField::BestMove | AnalysisField::Moves if !playing => {}
            AnalysisField::BestMove => {
                choice = perfect::choose(solver, position);
                choice.filter(|choice| choice.proved).ok_or(Stopped)?;
            }
            AnalysisField::EscapeIn => found.escape_in = solver.escape_time(position)?,
            AnalysisField::Moves => {
                let outcome = solver.settle_moves(position, &mut found.moves);
                found.winner = found.winner.or(winner_by(&found.moves, mover));
                outcome?;
            }
            AnalysisField::Line => {
                extend_line(solver, position, choice, &mut line)?;
                found.line = Some(std::mem::take(&mut line));
            }
            AnalysisField::Tolerance => found.tolerance = tolerance(solver, position)?,
        }
        Ok(())
    });
    let choice = choice.or_else(|| playing.then(|| perfect::choose(solver, position)).flatten());
    let Moves { winning, unknown } = found.moves;
    found.best_move = choice.map(|choice| choice.cell);
    match choice {
        // A proved choice by the winning side wins, even if the budget ran out before the list reached it.
        Some(Choice { cell, proved: true }) if found.winner == Some(mover) => {
            found.moves = Moves { winning: winning.with(cell), unknown: unknown.without(cell) };
        }
        // A move that is proved to win is better than a guess.
        Some(Choice { cell, proved: false }) if !winning.contains(cell) => {
            found.best_move = winning.iter().next().or(found.best_move);
        }
        _ => {}
    }
    Analysis { proved: outcome.is_ok(), ..found }
}

/// The winner, if what is known of the moves of `mover` tells.
fn winner_by(moves: &Moves, mover: Side) -> Option<Side> {
    match (moves.winning.is_empty(), moves.unknown.is_empty()) {
        (false, _) => Some(mover),
        (true, true) => Some(mover.other()),
        (true, false) => None,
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

/// Continues `line`, the game as `perfect` plays both sides from `start`, until the cat is out or has no way out.
/// `first` is its choice at the start, if that has been looked for.
fn extend_line(
    solver: &mut Solver,
    start: &Position,
    first: Option<Choice>,
    line: &mut Vec<Move>,
) -> Result<(), Stopped> {
    let mut position = line.iter().fold(*start, |position, played| position.after(played.cell()));
    while position.status(WinRule::Enclosed) == Status::Playing {
        let choice = if line.is_empty() { first } else { perfect::choose(solver, &position) };
        let cell = choice.filter(|choice| choice.proved).ok_or(Stopped)?.cell;
        line.push(Move::new(position.to_move(), cell));
        position = position.after(cell);
    }
    Ok(())
}
