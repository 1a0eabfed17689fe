//! Everything that can be proved about one position.

use crate::games::budget::Stopped;
use crate::games::cat::paths::layers;
use crate::games::cat::solver::{ProvedMoves, Solver, StepCount};
use crate::games::cat::strategy::{Choice, perfect};
use crate::games::cat::{Cell, CellSet, Move, Position, Side, Status, WinRule};

/// The facts about a position. A field is `None` if it does not apply, if it was not asked for, or if the budget ran
/// out before it was settled.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// The winner with best play.
    pub winner: Option<Side>,
    /// The move of the strategy `perfect`, or the best guess at it if the budget ran out.
    pub best_move: Option<Cell>,
    /// Which moves of the side to move win.
    pub moves: ProvedMoves,
    /// Every move that keeps to `trap_in` or `escape_in`, if one of those is known and the winner is to move.
    pub fastest_moves: Option<CellSet>,
    /// The fewest steps in which the cat can force its way out.
    pub escape_in: Option<StepCount>,
    /// The fewest walls that trap the cat, as [`Solver::trap_in`] finds them.
    pub trap_in: Option<usize>,
    /// How many steps in a row the catcher could let the cat take, and still win if he moves next.
    pub tolerance: Option<StepCount>,
    /// The moves that follow when `perfect` plays both sides, until the cat is out or has no way out. If the
    /// catcher's walls are limited, they run to the end of the game.
    pub line: Option<Vec<Move>>,
    /// Whether the budget was enough for every field.
    pub proved: bool,
}

/// A field of [`Analysis`] that takes a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fact {
    Winner,
    BestMove,
    EscapeIn,
    TrapIn,
    ProvedMoves,
    FastestMoves,
    Line,
    Tolerance,
}

/// The order in which facts are settled. The cheap ones come first, in case the budget runs out.
const ALL_FACTS: [Fact; 8] = [
    Fact::Winner,
    Fact::BestMove,
    Fact::EscapeIn,
    Fact::TrapIn,
    Fact::ProvedMoves,
    Fact::FastestMoves,
    Fact::Line,
    Fact::Tolerance,
];

/// Works out every fact about a position.
pub fn analyse(solver: &mut Solver, position: &Position, rule: WinRule) -> Analysis {
    analyse_only(solver, position, rule, &ALL_FACTS)
}

/// Works out the facts that are `wanted`.
pub(crate) fn analyse_only(
    solver: &mut Solver,
    position: &Position,
    rule: WinRule,
    wanted: &[Fact],
) -> Analysis {
    // The line starts with the best move.
    let is_needed =
        |fact: &Fact| wanted.contains(fact) || (*fact == Fact::BestMove && wanted.contains(&Fact::Line));
    let facts: Vec<Fact> = ALL_FACTS.into_iter().filter(is_needed).collect();
    Analyser::new(position, rule).run(solver, &facts)
}

/// An analysis in progress. The search for a field may be stopped and started again, so partial results are kept here.
struct Analyser<'a> {
    position: &'a Position,
    is_playing: bool,
    analysis: Analysis,
    /// The latest move that `perfect` chose in `position`. It is not proved if its search was stopped.
    choice: Option<Choice>,
    /// The moves of [`Analysis::line`] that have been found so far.
    partial_line: Vec<Move>,
}

impl<'a> Analyser<'a> {
    fn new(position: &'a Position, rule: WinRule) -> Self {
        let is_playing = position.status(rule) == Status::Playing;
        let moves = if is_playing { ProvedMoves::of(position) } else { ProvedMoves::default() };
        let analysis = Analysis { moves, ..Analysis::default() };
        Self { position, is_playing, analysis, choice: None, partial_line: Vec::new() }
    }

    fn run(mut self, solver: &mut Solver, facts: &[Fact]) -> Analysis {
        let size = self.position.size();
        let outcome = solver.cheapest_first(size, facts, |solver, &&fact| self.settle(solver, fact));
        self.analysis.proved = outcome.is_ok();

        // A short trap is found even after the deadline.
        if outcome.is_err() && facts.contains(&Fact::TrapIn) && self.analysis.trap_in.is_none() {
            self.analysis.trap_in = solver.trap_in(self.position).unwrap_or(None);
        }
        // A move is given even if the budget ran out before the search for it began.
        if self.is_playing && self.choice.is_none() && facts.contains(&Fact::BestMove) {
            self.choice = perfect::choose(solver, self.position);
        }
        if let Some(choice) = self.choice {
            self.record_best_move(choice);
        }
        self.analysis
    }

    fn settle(&mut self, solver: &mut Solver, fact: Fact) -> Result<(), Stopped> {
        match fact {
            Fact::Winner => {
                // `settle_moves` may have found the winner already.
                if self.analysis.winner.is_none() {
                    self.analysis.winner = Some(solver.winner(self.position)?);
                }
            }
            Fact::BestMove | Fact::ProvedMoves | Fact::FastestMoves if !self.is_playing => {}
            Fact::BestMove => {
                self.choice = perfect::choose(solver, self.position);
                // An unproved choice is an error, so that a later round searches again.
                proved_move(self.choice)?;
            }
            Fact::EscapeIn => self.analysis.escape_in = solver.escape_time(self.position)?,
            Fact::TrapIn => self.analysis.trap_in = solver.trap_in(self.position)?,
            Fact::ProvedMoves => self.settle_moves(solver)?,
            Fact::FastestMoves => self.analysis.fastest_moves = fastest_moves(solver, self.position)?,
            Fact::Line => self.settle_line(solver)?,
            Fact::Tolerance => self.analysis.tolerance = tolerance(solver, self.position)?,
        }
        Ok(())
    }

    fn settle_moves(&mut self, solver: &mut Solver) -> Result<(), Stopped> {
        // The loser has no winning move, so none needs a search.
        if self.analysis.winner == Some(self.position.to_move().other()) {
            self.analysis.moves = ProvedMoves::default();
            return Ok(());
        }

        let outcome = solver.settle_moves(self.position, &mut self.analysis.moves);
        // Even a search that was stopped may have settled enough moves to tell the winner.
        if self.analysis.winner.is_none() {
            self.analysis.winner = winner_by_moves(&self.analysis.moves, self.position.to_move());
        }
        outcome
    }

    /// Continues the line from where the last attempt left off.
    fn settle_line(&mut self, solver: &mut Solver) -> Result<(), Stopped> {
        let mut position = *self.position;
        for played in &self.partial_line {
            position = position.after(played.cell());
        }

        // A cat with no way out is as good as caught, unless it may still outlast the catcher's walls.
        let rule = if position.walls_left().is_some() { WinRule::Trapped } else { WinRule::Enclosed };
        while position.status(rule) == Status::Playing {
            // The first move of the line is the best move, which is searched for as a field of its own.
            let choice =
                if self.partial_line.is_empty() { self.choice } else { perfect::choose(solver, &position) };
            let cell = proved_move(choice)?;
            self.partial_line.push(Move::new(position.to_move(), cell));
            position = position.after(cell);
        }
        self.analysis.line = Some(std::mem::take(&mut self.partial_line));
        Ok(())
    }

    /// Sets the best move, and makes it agree with the set of winning moves. If the budget ran out, either of the two
    /// searches may have got further than the other.
    fn record_best_move(&mut self, choice: Choice) {
        let analysis = &mut self.analysis;
        let ProvedMoves { winning, unknown } = analysis.moves;
        analysis.best_move = Some(choice.cell);

        if choice.proved {
            // A proved choice by the winning side wins, even if `settle_moves` did not get as far as that move.
            if analysis.winner == Some(self.position.to_move()) {
                analysis.moves =
                    ProvedMoves { winning: winning.with(choice.cell), unknown: unknown.without(choice.cell) };
            }
        } else if !winning.is_empty() && !winning.contains(choice.cell) {
            // A move that is proved to win is better than a guess.
            analysis.best_move = winning.iter().next();
        }
    }
}

/// The cell of a choice whose search finished. Any other choice counts as a stopped search.
fn proved_move(choice: Option<Choice>) -> Result<Cell, Stopped> {
    match choice {
        Some(Choice { cell, proved: true }) => Ok(cell),
        _ => Err(Stopped),
    }
}

/// The winner, if enough is known about the moves of `mover` to tell.
fn winner_by_moves(moves: &ProvedMoves, mover: Side) -> Option<Side> {
    if !moves.winning.is_empty() {
        Some(mover)
    } else if moves.unknown.is_empty() {
        Some(mover.other())
    } else {
        None
    }
}

/// Every move that wins soonest, in a game that is not over. Returns `None` if the side to move loses, or wins in a
/// number of moves that is not known.
fn fastest_moves(solver: &mut Solver, position: &Position) -> Result<Option<CellSet>, Stopped> {
    let moves = match position.to_move() {
        Side::Catcher => solver.fastest_walls(position)?,
        Side::Cat => solver.fastest_steps(position)?,
    };
    Ok((!moves.is_empty()).then_some(moves))
}

/// How many steps in a row the catcher could let the cat take, and still win if he moves next. Returns `None` if the
/// cat wins already, or has no way out.
fn tolerance(solver: &mut Solver, position: &Position) -> Result<Option<StepCount>, Stopped> {
    if !position.has_way_out() {
        return Ok(None);
    }
    if solver.winner(position)? == Side::Cat {
        return Ok(None);
    }

    let by_distance = layers(CellSet::of(position.cat()), position.open());
    for (safe_steps, layer) in (0..).zip(by_distance.skip(1)) {
        // One cell from which the cat wins settles the matter, and cells near the edge are the likeliest.
        let mut cells: Vec<Cell> = layer.iter().collect();
        cells.sort_by_key(|&cell| position.size().depth(cell));

        for cell in cells {
            let with_cat_moved = position.with_turn(Side::Cat).after(cell);
            if solver.winner(&with_cat_moved)? == Side::Cat {
                return Ok(Some(safe_steps));
            }
        }
    }
    Ok(None)
}
