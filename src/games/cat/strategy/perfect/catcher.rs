//! The perfect catcher. On most won boards nearly any wall wins, so the art is in choosing one that gets on with it.

use super::ClosingWalls;
use crate::games::budget::Stopped;
use crate::games::cat::paths::on_shortest_routes;
use crate::games::cat::solver::{Solver, SubGame, UNLIMITED_STEPS, WallFilter, Win};
use crate::games::cat::strategy::{boxing, greedy, shortest_path};
use crate::games::cat::{Cell, CellSet, Position, pen};

/// How many walls are rehearsed before one is chosen.
const REHEARSED: usize = 8;

/// Leaves the best wall so far in `best`, so that a stopped search still has one to show.
pub fn wall(solver: &mut Solver, position: &Position, best: &mut Option<Cell>) -> Result<(), Stopped> {
    if let Some(wall) = closing_wall(position) {
        *best = Some(wall);
        return Ok(());
    }
    match solver.win(position)? {
        Win::Catcher(field) => close_in(solver, position, field, best),
        // To prove a second wall could take as long again, and the win must not be lost to the clock.
        Win::Chase { wall, .. } => {
            *best = wall.or_else(|| greedy::wall(position));
            Ok(())
        }
        Win::Cat(_) => {
            // The cat needs `fewest` steps against the best wall, so that wall holds it for one step less.
            let fewest = solver.escape_time(position)?.unwrap_or(1);
            *best = ClosingWalls::new(WallFilter::new(solver, position, None, fewest - 1)?).next(solver)?;
            Ok(())
        }
    }
}

/// A wall that needs no proof of its own, because a trap is in sight or it leaves the cat no way out.
fn closing_wall(position: &Position) -> Option<Cell> {
    let fastest = pen::fastest_walls(position);
    if let Some(wall) = fastest.iter().min_by_key(|&&wall| position.after(wall).has_way_out()) {
        return Some(*wall);
    }
    if position.has_way_out() { sealing_wall(position) } else { boxing::wall(position) }
}

/// The nearest wall that shuts every way out by itself.
fn sealing_wall(position: &Position) -> Option<Cell> {
    let (cat, exits, open) = (CellSet::of(position.cat()), position.size().edge(), position.open());
    // It lies on every route, so it is the only cell at its distance that lies on a shortest one.
    let narrows =
        on_shortest_routes(cat, exits, open).into_iter().rev().skip(1).filter(|layer| layer.len() == 1);
    narrows.flat_map(CellSet::iter).find(|&wall| !position.after(wall).has_way_out())
}

/// Of the first few walls that hold `field`, the one whose rehearsal shuts every way out soonest.
fn close_in(
    solver: &mut Solver,
    position: &Position,
    field: SubGame,
    best: &mut Option<Cell>,
) -> Result<(), Stopped> {
    // The win is safe from here on, even if time runs out.
    *best = solver.winning_wall(&field, position);
    let (mut walls, mut soonest) =
        (ClosingWalls::new(WallFilter::new(solver, position, Some(field), UNLIMITED_STEPS)?), usize::MAX);
    for rehearsed in 0..REHEARSED {
        let Some(wall) = walls.next(solver)? else { break };
        if rehearsed == 0 {
            *best = Some(wall);
        }
        if let Some(length) = rehearse(solver, position.after(wall), field, soonest)? {
            (soonest, *best) = (length, Some(wall));
        }
    }
    Ok(())
}

/// How many more walls shut every way out, if the cat plays `shortest_path` and the catcher always takes the
/// first wall that holds. `None` unless that is fewer than `to_beat`.
fn rehearse(
    solver: &mut Solver,
    mut position: Position,
    field: SubGame,
    to_beat: usize,
) -> Result<Option<usize>, Stopped> {
    for length in 0..to_beat {
        let Some(step) = shortest_path::step_out(&position) else { return Ok(Some(length)) };
        position = position.after(step);
        if length + 1 == to_beat {
            break;
        }
        let Some(wall) = ClosingWalls::new(WallFilter::new(solver, &position, Some(field), UNLIMITED_STEPS)?)
            .next(solver)?
        else {
            break;
        };
        position = position.after(wall);
    }
    Ok(None)
}
