//! Sharing the budget between proving that no short win exists, and finding a win.

use super::beam::find_win;
use super::board::PackedBoard;
use super::cat_model::CatModel;
use super::exact::ExactSearch;
use super::lazy::LazyState;
use crate::games::budget::Stopped;
use crate::games::cat::solver::Solver;
use crate::games::cat::solver::arena::Layout;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Cell, Game, Side, Status, WinRule};

/// The nodes for the exact search in the first round. Each later round has four times those of the one before.
const FIRST_ROUND: u64 = 1 << 16;
/// The nodes for playing out a game with a strategy as the catcher.
const FOLLOWING_NODES: u64 = 1 << 20;
/// The nodes for a line that traps the cat, when it need only be enclosed. They settle most default boards.
const TRAPPING_NODES: u64 = 3_000_000;

/// For every so many nodes of a round, its beam follows one game, and so takes about as long as its exact search.
const NODES_A_GAME: u64 = 4096;

/// What is known of par.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Par {
    /// No win takes fewer walls. `None` if there is no win at all.
    pub at_least: Option<usize>,
    /// The walls of the shortest win found, in order.
    pub walls: Option<Vec<Cell>>,
}

impl Par {
    pub fn is_proved(&self) -> bool {
        self.at_least == self.walls.as_ref().map(Vec::len)
    }

    fn offer(&mut self, walls: Option<Vec<Cell>>) {
        self.walls = self.walls.take().into_iter().chain(walls).min_by_key(Vec::len);
    }
}

/// The fewest walls that beat `cat` from the end of `game`, as far as the budget reaches. If the cat is to move, it
/// moves first.
pub fn par(solver: &mut Solver, game: &Game, cat: Strategy) -> Par {
    let (mut game, mut par) = (game.clone(), Par { at_least: Some(1), walls: None });
    if game.status() == Status::Playing
        && game.position().to_move() == Side::Cat
        && play(solver, &mut game, cat).is_err()
    {
        return par;
    }
    match game.status().winner() {
        Some(Side::Catcher) => return Par { at_least: Some(0), walls: Some(Vec::new()) },
        Some(Side::Cat) => return Par { at_least: None, walls: None },
        None => {}
    }
    let layout = Layout::of(game.start().size().cells());
    // Being stopped shows as bounds that have not met.
    let _ = match layout.span {
        0..=128 => narrow::<2>(solver, &game, cat, layout, &mut par),
        129..=512 => narrow::<8>(solver, &game, cat, layout, &mut par),
        _ => narrow::<16>(solver, &game, cat, layout, &mut par),
    };
    par
}

/// Brings the bounds together.
fn narrow<const W: usize>(
    solver: &mut Solver,
    game: &Game,
    cat: Strategy,
    layout: Layout,
    par: &mut Par,
) -> Result<(), Stopped> {
    let position = game.position();
    let board = PackedBoard::<W>::new(position.size(), layout);
    let start =
        LazyState::new(board.bit(position.cat()), game.heading(), board.arena.layout.pack(position.open()));
    let mut search = ExactSearch::new(CatModel::new(&board, cat), game.rule(), &start);
    if cat.is_optimal() {
        if solver.winner(&position)? == Side::Cat {
            par.at_least = None;
            return Ok(());
        }
        par.offer(follow(solver, game, Strategy::Perfect, cat)?);
    }
    for (round, nodes) in std::iter::successors(Some(FIRST_ROUND), |nodes| nodes.checked_mul(4)).enumerate() {
        if solver.within_nodes(nodes, |solver| deepen(&mut search, solver, &start, par))?.is_some() {
            break;
        }
        if round == 0 && !cat.is_optimal() && game.rule() == WinRule::Enclosed {
            par.offer(enclose_by_trapping(solver, game, cat)?);
            continue;
        }
        if !search.cat.is_slow() {
            let to_beat = par.walls.as_ref().map_or(position.moves().len() + 1, Vec::len);
            par.offer(find_win(&mut search, solver, &start, (nodes / NODES_A_GAME) as usize, to_beat)?);
        }
        if round == 0 && !cat.is_optimal() && (par.walls.is_none() || search.cat.is_slow()) {
            for catcher in [Strategy::Greedy, Strategy::Perfect] {
                par.offer(
                    solver
                        .within_nodes(FOLLOWING_NODES, |solver| follow(solver, game, catcher, cat))?
                        .flatten(),
                );
            }
        }
    }
    Ok(())
}

/// Searches one length after another, until the bounds meet.
fn deepen<const W: usize>(
    search: &mut ExactSearch<'_, W>,
    solver: &mut Solver,
    start: &LazyState<W>,
    par: &mut Par,
) -> Result<(), Stopped> {
    while let Some(walls) = par.at_least.filter(|_| !par.is_proved()) {
        search.cut_short = false;
        match search.win_within(solver, start, walls - 1)? {
            None => par.at_least = search.cut_short.then_some(walls + 1),
            win => par.offer(win),
        }
    }
    Ok(())
}

/// The walls of the game between two strategies, if the catcher wins it.
fn follow(
    solver: &mut Solver,
    game: &Game,
    catcher: Strategy,
    cat: Strategy,
) -> Result<Option<Vec<Cell>>, Stopped> {
    play_out(solver, game, cat, |solver, game| play(solver, game, catcher).map(Some))
}

/// The start of a line that traps the cat, up to the wall that encloses it.
fn enclose_by_trapping(
    solver: &mut Solver,
    game: &Game,
    cat: Strategy,
) -> Result<Option<Vec<Cell>>, Stopped> {
    let trapping =
        solver.within_nodes(TRAPPING_NODES, |solver| Ok(par(solver, &game.under(WinRule::Trapped), cat)))?;
    let mut walls = trapping.and_then(|par| par.walls).into_iter().flatten();
    play_out(solver, game, cat, |_, game| Ok(walls.next().and_then(|wall| game.play_next(wall).ok())))
}

/// The walls that `catcher` plays against `cat` until the end, if they win.
fn play_out(
    solver: &mut Solver,
    game: &Game,
    cat: Strategy,
    mut catcher: impl FnMut(&mut Solver, &mut Game) -> Result<Option<Cell>, Stopped>,
) -> Result<Option<Vec<Cell>>, Stopped> {
    let (mut game, mut walls) = (game.clone(), Vec::new());
    while let Some(wall) = catcher(solver, &mut game)? {
        walls.push(wall);
        if game.status() == Status::Playing {
            play(solver, &mut game, cat)?;
        }
        if let Some(winner) = game.status().winner() {
            return Ok((winner == Side::Catcher).then_some(walls));
        }
    }
    Ok(None)
}

/// Plays the move of `strategy` in a game that is not over.
fn play(solver: &mut Solver, game: &mut Game, strategy: Strategy) -> Result<Cell, Stopped> {
    let cell = strategy.exact_move(solver, &game.position(), game.heading())?;
    Ok(game.play_next(cell).expect("a strategy's move is legal"))
}
