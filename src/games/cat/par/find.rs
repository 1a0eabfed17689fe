//! Finding par: sharing the budget between proving that no short win exists, and finding a win.
//!
//! The work goes in rounds. In each, the exact search raises the lower bound until its nodes are spent, and then
//! quicker methods look for a shorter win. Par is proved when the two bounds meet.

use std::iter::successors;

use super::cat_model::CatModel;
use super::endgame::MIN_WALLS_OF_UNKNOWN_TRAP;
use super::exact::ExactSearch;
use super::lazy::LazyState;
use super::{eager_beam, lazy_beam, playout};
use crate::games::budget::Stopped;
use crate::games::cat::packed::{PackedBoard, with_packed_board};
use crate::games::cat::solver::{Solver, SubGame};
use crate::games::cat::strategy::{Player, Strategy};
use crate::games::cat::{Cell, Game, Side, Status, WinRule};

/// The nodes that the exact search may use in the first round.
const FIRST_ROUND_NODES: u64 = 1 << 16;
/// Each round has this many times the nodes of the round before.
const ROUND_GROWTH: u64 = 4;
/// A round's nodes are divided by this to give the width of a lazy beam. The beam then takes about as long as the
/// round's exact search.
const NODES_PER_LAZY_GAME: u64 = 4096;
/// The same for an eager beam, for each word of the board.
const NODES_PER_EAGER_GAME_WORD: u64 = 1024;
/// The same again, if the strategy has to be asked for each step.
const NODES_PER_SLOW_GAME_WORD: u64 = 4096;

/// The strategies that play a whole game as the catcher against a wary cat, or when the beam finds no win.
const PLAYOUT_CATCHERS: [Strategy; 2] = [Strategy::Greedy, Strategy::Perfect];
/// The most nodes for each of those games.
const MAX_PLAYOUT_NODES: u64 = 1 << 20;
/// The most nodes for [`enclose_by_trapping`]. This many are enough for most default boards.
const MAX_TRAPPING_NODES: u64 = 3_000_000;

/// What is known about par: a lower bound, and the shortest win found so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Par {
    /// No win takes fewer walls than this. It is `None` if there is no win at all.
    pub at_least: Option<usize>,
    /// The walls of the shortest win found, in order.
    pub walls: Option<Vec<Cell>>,
}

impl Par {
    /// Whether the shortest win found is as short as any can be, or it is proved that there is no win.
    pub fn is_proved(&self) -> bool {
        self.at_least == self.walls.as_ref().map(Vec::len)
    }

    /// Records `win`, if there is one and it is shorter than the best so far.
    fn keep_if_shorter(&mut self, win: Option<Vec<Cell>>) {
        let Some(walls) = win else { return };
        if self.walls.as_ref().is_none_or(|best| walls.len() < best.len()) {
            self.walls = Some(walls);
        }
    }
}

/// Searches for the fewest walls that beat `cat` from the end of `game`, for as long as the budget lasts. If the cat is
/// to move, it moves first. Any limit on the catcher's walls is ignored.
pub fn find_par(solver: &mut Solver, game: &Game, cat: Player) -> Par {
    let mut par = Par { at_least: Some(1), walls: None };

    let mut game = game.without_wall_limit();
    if game.status() == Status::Playing && game.position().to_move() == Side::Cat {
        let Ok(()) = playout::play_step(solver, &mut game, cat) else { return par };
    }
    match game.status().winner() {
        Some(Side::Catcher) => return Par { at_least: Some(0), walls: Some(Vec::new()) },
        Some(Side::Cat) => return Par { at_least: None, walls: None },
        None => {}
    }

    let sub_game = SubGame::board(game.start().size());
    // If the search is stopped, the caller sees bounds that have not met, so the error itself is not needed.
    let _ = with_packed_board!(sub_game, |board| narrow_bounds(solver, &game, cat, &board, &mut par));
    par
}

/// Improves both bounds of `par`, round by round, until they meet. The catcher is to move in `game`.
fn narrow_bounds<const W: usize>(
    solver: &mut Solver,
    game: &Game,
    cat: Player,
    board: &PackedBoard<W>,
    par: &mut Par,
) -> Result<(), Stopped> {
    let position = game.position();
    let start = LazyState::new(board.bit(position.cat()), game.heading(), board.pack(position.open()));
    let mut search = ExactSearch::new(CatModel::new(board, position.size(), cat), game.rule(), &start);

    // An optimal cat can be beaten exactly when the catcher can force a win, and then perfect play beats it.
    if cat.strategy.is_optimal() {
        if solver.winner(&position)? == Side::Cat {
            par.at_least = None;
            return Ok(());
        }
        let win = playout::with_strategy(solver, game, Player::PERFECT, cat)?;
        par.keep_if_shorter(win);
    }
    if search.has_known_endgames {
        let known_length = solver.trap_in(&position)?;
        par.at_least = Some(known_length.unwrap_or(MIN_WALLS_OF_UNKNOWN_TRAP));
    }

    let nodes_by_round = successors(Some(FIRST_ROUND_NODES), |nodes| nodes.checked_mul(ROUND_GROWTH));
    for (round, nodes) in nodes_by_round.enumerate() {
        let finished =
            solver.within_nodes(nodes, |solver| raise_lower_bound(&mut search, solver, &start, par))?;
        if finished.is_some() {
            break;
        }

        // Against an optimal cat, the first win was found before the rounds began.
        let needs_first_win = round == 0 && !cat.strategy.is_optimal();
        if needs_first_win && game.rule() == WinRule::Enclosed {
            let win = enclose_by_trapping(solver, game, cat)?;
            par.keep_if_shorter(win);
            continue;
        }

        // A wary cat can keep a beam busy for long, so a quick win is secured first. It also limits the beam's depth.
        if needs_first_win && search.cat.is_wary() {
            try_playouts(solver, game, cat, par)?;
        }

        // While no win is known, any win will do, even one that walls every open cell.
        let to_beat = par.walls.as_ref().map_or(position.moves().len() + 1, Vec::len);
        let win = run_beam(&mut search, solver, &start, nodes, to_beat)?;
        par.keep_if_shorter(win);

        if needs_first_win && !search.cat.is_wary() && par.walls.is_none() {
            try_playouts(solver, game, cat, par)?;
        }
    }
    Ok(())
}

/// Looks for a win with fewer walls than `to_beat`, with the beam that suits the cat and a round of `nodes` nodes.
fn run_beam<const W: usize>(
    search: &mut ExactSearch<'_, W>,
    solver: &mut Solver,
    start: &LazyState<W>,
    nodes: u64,
    to_beat: usize,
) -> Result<Option<Vec<Cell>>, Stopped> {
    if !search.cat.is_wary() {
        let width = nodes / NODES_PER_LAZY_GAME;
        return lazy_beam::find_win(search, solver, start, width as usize, to_beat);
    }
    let nodes_per_word =
        if search.cat.is_slow() { NODES_PER_SLOW_GAME_WORD } else { NODES_PER_EAGER_GAME_WORD };
    let width = nodes / (nodes_per_word * W as u64);
    eager_beam::find_win(search, solver, start, width as usize, to_beat)
}

/// Searches all games of one length after another, starting at the lower bound, until the bounds meet.
fn raise_lower_bound<const W: usize>(
    search: &mut ExactSearch<'_, W>,
    solver: &mut Solver,
    start: &LazyState<W>,
    par: &mut Par,
) -> Result<(), Stopped> {
    while !par.is_proved() {
        let Some(wall_count) = par.at_least else { break };

        search.cut_short = false;
        // The current turn places the first wall, so `wall_count - 1` more turns may follow.
        let win = search.win_within(solver, start, wall_count - 1)?;
        if win.is_some() {
            par.keep_if_shorter(win);
        } else if search.cut_short {
            par.at_least = Some(wall_count + 1);
        } else {
            // The cat won every game outright, so more walls would not help.
            par.at_least = None;
        }
    }
    Ok(())
}

/// Lets each of [`PLAYOUT_CATCHERS`] play against `cat`, and records their wins.
fn try_playouts(solver: &mut Solver, game: &Game, cat: Player, par: &mut Par) -> Result<(), Stopped> {
    for catcher in PLAYOUT_CATCHERS {
        let play = |solver: &mut Solver| playout::with_strategy(solver, game, catcher.with_seed(None), cat);
        if let Some(win) = solver.within_nodes(MAX_PLAYOUT_NODES, play)? {
            par.keep_if_shorter(win);
        }
    }
    Ok(())
}

/// Finds a win under the rule `Enclosed` by finding a win under `Trapped`, and playing its walls until the cat is
/// enclosed.
fn enclose_by_trapping(solver: &mut Solver, game: &Game, cat: Player) -> Result<Option<Vec<Cell>>, Stopped> {
    let trapping_game = game.under(WinRule::Trapped);
    let trapping =
        solver.within_nodes(MAX_TRAPPING_NODES, |solver| Ok(find_par(solver, &trapping_game, cat)))?;
    let Some(Par { walls: Some(walls), .. }) = trapping else { return Ok(None) };
    playout::with_walls(solver, game, walls, cat)
}
