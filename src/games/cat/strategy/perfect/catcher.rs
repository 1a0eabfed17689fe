//! The perfect catcher. On most won boards nearly any wall wins, so most of the work is in choosing a wall that
//! also brings the end of the game nearer.
//!
//! A wall *seals* the cat in if it leaves the cat no way out.

use super::{ClosingWalls, rehearsal};
use crate::games::budget::Stopped;
use crate::games::cat::paths::{layers, on_shortest_routes};
use crate::games::cat::solver::{Solver, StepCount, SubGame, WallFilter, Win};
use crate::games::cat::strategy::{boxing, greedy};
use crate::games::cat::{Cell, CellSet, Position};

/// Searches for the best wall. The best one so far is kept in `best`, so that a stopped search still has a result.
pub(crate) fn find_wall(
    solver: &mut Solver,
    position: &Position,
    best: &mut Option<Cell>,
) -> Result<(), Stopped> {
    // A wall that needs no search comes first, so that the win is safe even if the search for a trap is stopped.
    *best = if position.has_way_out() { nearest_sealing_wall(position) } else { boxing::wall(position) };
    if let Some(wall) = wall_of_fastest_trap(solver, position)? {
        *best = Some(wall);
    }
    if best.is_some() {
        return Ok(());
    }

    match solver.win(position)? {
        Win::Catcher(sub_game) => find_quickest_win(solver, position, sub_game, best)?,
        // This win was slow to prove. Proving a second wall could take as long again, and run out of time. If the proof
        // gives no wall, every wall wins.
        Win::Chase { wall, .. } => *best = wall.or_else(|| greedy::wall(position)),
        Win::Cat(_) => {
            // Every wall loses, so delay the cat. Against the best wall it needs `escape_time` steps, so look for a
            // wall that leaves it no shorter escape.
            let escape_time = solver.escape_time(position)?.unwrap_or(1);
            *best = first_wall_that_holds(solver, position, escape_time - 1)?;
        }
    }
    Ok(())
}

/// The nearest wall that starts a fastest trap, if one is known. A wall that also seals the cat in is preferred.
fn wall_of_fastest_trap(solver: &mut Solver, position: &Position) -> Result<Option<Cell>, Stopped> {
    let fastest = solver.fastest_walls(position)?;
    let by_distance = layers(CellSet::of(position.cat()), position.reach());
    let nearest_first: Vec<Cell> = by_distance.flat_map(|layer| (layer & fastest).iter()).collect();

    let sealing = nearest_first.iter().find(|&&wall| seals(position, wall));
    Ok(sealing.or(nearest_first.first()).copied())
}

/// Whether the cat has no way out after `wall`.
fn seals(position: &Position, wall: Cell) -> bool {
    !position.after(wall).has_way_out()
}

/// The wall nearest to the cat that shuts every way out by itself.
fn nearest_sealing_wall(position: &Position) -> Option<Cell> {
    let cat = CellSet::of(position.cat());
    let from_exits = on_shortest_routes(cat, position.size().edge(), position.open());
    // The layer that is skipped holds the cat's own cell.
    let from_cat = from_exits.into_iter().rev().skip(1);

    // A sealing wall lies on every route, so no other cell at its distance lies on a shortest route.
    let bottlenecks = from_cat.filter(|layer| layer.len() == 1);
    bottlenecks.flat_map(CellSet::iter).find(|&wall| seals(position, wall))
}

/// Searches for a wall that wins `sub_game`, and is likely to end the game soon.
fn find_quickest_win(
    solver: &mut Solver,
    position: &Position,
    sub_game: SubGame,
    best: &mut Option<Cell>,
) -> Result<(), Stopped> {
    // Start with the wall from the solver's proof, so that the win is safe even if time runs out.
    *best = solver.winning_wall(&sub_game, position);
    rehearsal::find_wall(solver, position, sub_game, best)
}

/// The first wall, in the order of [`ClosingWalls`], after which the cat cannot get out within `max_steps`.
fn first_wall_that_holds(
    solver: &mut Solver,
    position: &Position,
    max_steps: StepCount,
) -> Result<Option<Cell>, Stopped> {
    let filter = WallFilter::new(solver, position, None, max_steps)?;
    ClosingWalls::new(filter).next(solver)
}
