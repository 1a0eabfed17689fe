//! Playing one game to its end by the real rules, to see whether the catcher wins it and with which walls.

use crate::games::budget::Stopped;
use crate::games::cat::solver::Solver;
use crate::games::cat::strategy::Player;
use crate::games::cat::{Cell, Game, Side, Status};

/// Lets two strategies finish `game`, in which the catcher is to move. Returns the catcher's walls if he wins.
pub(crate) fn with_strategy(
    solver: &mut Solver,
    game: &Game,
    catcher: Player,
    cat: Player,
) -> Result<Option<Vec<Cell>>, Stopped> {
    play_out(solver, game, cat, |solver, game| {
        let wall = catcher.exact_move(solver, &game.position(), game.heading())?;
        Ok(Some(wall))
    })
}

/// Plays `walls` in order against `cat` until the game ends. Returns the walls that were played, if they win.
pub(crate) fn with_walls(
    solver: &mut Solver,
    game: &Game,
    walls: Vec<Cell>,
    cat: Player,
) -> Result<Option<Vec<Cell>>, Stopped> {
    let mut walls = walls.into_iter();
    play_out(solver, game, cat, |_, _| Ok(walls.next()))
}

/// Plays the step of `cat` in a game that is not over.
pub(crate) fn play_step(solver: &mut Solver, game: &mut Game, cat: Player) -> Result<(), Stopped> {
    let step = cat.exact_move(solver, &game.position(), game.heading())?;
    game.play_next(step).expect("a strategy's move is legal");
    Ok(())
}

/// Plays the walls that `next_wall` chooses against `cat`, and returns them if they win. A catcher who has no wall
/// to offer, or offers an illegal one, has not won.
fn play_out(
    solver: &mut Solver,
    game: &Game,
    cat: Player,
    mut next_wall: impl FnMut(&mut Solver, &Game) -> Result<Option<Cell>, Stopped>,
) -> Result<Option<Vec<Cell>>, Stopped> {
    let mut game = game.clone();
    let mut walls = Vec::new();
    while let Some(wall) = next_wall(solver, &game)? {
        let Ok(wall) = game.play_next(wall) else { break };
        walls.push(wall);

        if game.status() == Status::Playing {
            play_step(solver, &mut game, cat)?;
        }
        match game.status().winner() {
            Some(Side::Catcher) => return Ok(Some(walls)),
            Some(Side::Cat) => break,
            None => {}
        }
    }
    Ok(None)
}
