//! The perfect cat. Ties go as `two_distance` ranks them.

use crate::games::budget::Stopped;
use crate::games::cat::solver::{Solver, UNLIMITED_STEPS};
use crate::games::cat::strategy::two_distance;
use crate::games::cat::{Cell, Position, pen};

/// Leaves the best step so far in `best`, so that a stopped search still has one to show.
pub fn step(solver: &mut Solver, position: &Position, best: &mut Option<Cell>) -> Result<(), Stopped> {
    let steps = two_distance::ranked(position);
    if !position.has_way_out() {
        // A trap that is past the horizon is the slowest of all. Of equal steps the last is taken, hence the reversal.
        *best = steps
            .into_iter()
            .rev()
            .max_by_key(|&step| pen::trap_in(&position.after(step)).unwrap_or(usize::MAX));
        return Ok(());
    }
    match solver.escape(position, UNLIMITED_STEPS)? {
        Some(escape) => {
            // The escape's own step will do if time runs out.
            *best = steps.iter().copied().find(|&step| escape.cells.contains(step));
            fastest_escape(solver, position, &steps, best)
        }
        None => fewest_replies(solver, position, &steps, best),
    }
}

fn fastest_escape(
    solver: &mut Solver,
    position: &Position,
    steps: &[Cell],
    best: &mut Option<Cell>,
) -> Result<(), Stopped> {
    let fewest = solver.escape_time(position)?.expect("the cat wins");
    for &step in steps {
        if solver.escape(&position.after(step), fewest - 1)?.is_some() {
            *best = Some(step);
            break;
        }
    }
    Ok(())
}

fn fewest_replies(
    solver: &mut Solver,
    position: &Position,
    steps: &[Cell],
    best: &mut Option<Cell>,
) -> Result<(), Stopped> {
    let mut fewest = usize::MAX;
    for &step in steps {
        let replies = solver.count_winning_moves(&position.after(step), fewest)?;
        if replies < fewest {
            (fewest, *best) = (replies, Some(step));
        }
        // The position is lost, so some reply always wins.
        if fewest == 1 {
            break;
        }
    }
    Ok(())
}
