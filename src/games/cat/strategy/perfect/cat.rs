//! The perfect cat. Of equally good steps, it takes the one that `two_distance` ranks first.

use std::cmp::Reverse;

use crate::games::budget::Stopped;
use crate::games::cat::solver::{Solver, UNLIMITED_STEPS};
use crate::games::cat::strategy::two_distance;
use crate::games::cat::{Cell, Position, pen};

/// Searches for the best step. The best one so far is kept in `best`, so that a stopped search still has a result.
pub(crate) fn find_step(
    solver: &mut Solver,
    position: &Position,
    best: &mut Option<Cell>,
) -> Result<(), Stopped> {
    let steps = two_distance::ranked_steps(position);
    if !position.has_way_out() {
        *best = step_that_lasts_longest(position, &steps);
        return Ok(());
    }

    let Some(escape) = solver.escape(position, UNLIMITED_STEPS)? else {
        return find_step_with_fewest_winning_replies(solver, position, &steps, best);
    };

    // Start with a step of this escape, in case there is no time to find the fastest escape.
    *best = steps.iter().copied().find(|&step| escape.cells.contains(step));
    if let Some(step) = step_of_fastest_escape(solver, position, &steps)? {
        *best = Some(step);
    }
    Ok(())
}

/// For a cat that has no way out: the step after which it takes the most walls to trap it.
fn step_that_lasts_longest(position: &Position, steps: &[Cell]) -> Option<Cell> {
    // A trap that is too long for `trap_in` to find counts as the longest of all.
    let walls_to_trap = |step: Cell| pen::trap_in(&position.after(step)).unwrap_or(usize::MAX);
    steps.iter().copied().min_by_key(|&step| Reverse(walls_to_trap(step)))
}

/// For a cat that wins: the first of `steps` that begins a fastest escape.
fn step_of_fastest_escape(
    solver: &mut Solver,
    position: &Position,
    steps: &[Cell],
) -> Result<Option<Cell>, Stopped> {
    let escape_time = solver.escape_time(position)?.expect("the cat wins");
    for &step in steps {
        let escape = solver.escape(&position.after(step), escape_time - 1)?;
        if escape.is_some() {
            return Ok(Some(step));
        }
    }
    Ok(None)
}

/// For a cat that loses: searches for the step that leaves the catcher the fewest winning walls.
fn find_step_with_fewest_winning_replies(
    solver: &mut Solver,
    position: &Position,
    steps: &[Cell],
    best: &mut Option<Cell>,
) -> Result<(), Stopped> {
    let mut min_replies = usize::MAX;
    for &step in steps {
        let replies = solver.count_winning_moves(&position.after(step), min_replies)?;
        if replies < min_replies {
            min_replies = replies;
            *best = Some(step);
        }
        // The position is lost, so every step leaves at least one winning reply.
        if min_replies == 1 {
            break;
        }
    }
    Ok(())
}
