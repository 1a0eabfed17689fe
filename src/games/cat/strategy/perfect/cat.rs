//! The perfect cat. Of equally good steps, it takes the one that `two_distance` ranks first.

use crate::games::budget::Stopped;
use crate::games::cat::solver::{Solver, UNLIMITED_STEPS};
use crate::games::cat::strategy::two_distance;
use crate::games::cat::{Cell, Position};

/// Searches for the best step. The best one so far is kept in `best`, so that a stopped search still has a result.
pub(crate) fn find_step(
    solver: &mut Solver,
    position: &Position,
    best: &mut Option<Cell>,
) -> Result<(), Stopped> {
    let steps = two_distance::ranked_steps(position);
    if position.walls_left().is_none() {
        return find_step_among(solver, position, &steps, best);
    }

    // The cat plays as it would without the limit, so that the walls of par win here too. That step lasts longest in
    // the end, but the steps that are tried on the way to it may not. So a stopped search keeps this one.
    *best = step_that_lasts_longest(solver, position, &steps)?;
    let mut final_step = None;
    find_step_among(solver, &position.with_walls_left(None), &steps, &mut final_step)?;
    *best = final_step;
    Ok(())
}

/// As [`find_step`], for a game with no limit on the walls. `steps` are all the cat's steps, ranked.
fn find_step_among(
    solver: &mut Solver,
    position: &Position,
    steps: &[Cell],
    best: &mut Option<Cell>,
) -> Result<(), Stopped> {
    if !position.has_way_out() {
        *best = step_that_lasts_longest(solver, position, steps)?;
        return Ok(());
    }

    let Some(escape) = solver.escape(position, UNLIMITED_STEPS)? else {
        return find_losing_step(solver, position, steps, best);
    };

    // Start with a step of this escape, in case there is no time to find the fastest escape.
    *best = steps.iter().copied().find(|&step| escape.cells.contains(step));
    if let Some(step) = step_of_fastest_escape(solver, position, steps)? {
        *best = Some(step);
    }
    Ok(())
}

/// The first of `steps` after which it takes the most walls to trap the cat.
fn step_that_lasts_longest(
    solver: &mut Solver,
    position: &Position,
    steps: &[Cell],
) -> Result<Option<Cell>, Stopped> {
    let mut best = None;
    let mut max_walls = 0;
    for &step in steps {
        // A trap that is too long for `trap_in` to find counts as the longest of all.
        let Some(walls) = solver.trap_in(&position.after(step))? else { return Ok(Some(step)) };
        if walls > max_walls {
            max_walls = walls;
            best = Some(step);
        }
    }
    Ok(best)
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

/// For a cat that has a way out, but loses: searches for a step that lasts longest. Of those, it prefers the step that
/// leaves the catcher the fewest winning walls.
fn find_losing_step(
    solver: &mut Solver,
    position: &Position,
    steps: &[Cell],
    best: &mut Option<Cell>,
) -> Result<(), Stopped> {
    // The step with the fewest replies seldom allows a known trap, so most turns need only one search for a trap.
    let mut steps = steps.to_vec();
    loop {
        find_step_with_fewest_winning_replies(solver, position, &steps, best)?;
        let Some(hardest) = *best else { return Ok(()) };
        let walls = solver.trap_in(&position.after(hardest))?;
        if walls.is_none() || walls == solver.trap_in(position)? {
            return Ok(());
        }
        steps.retain(|&step| step != hardest);
    }
}

/// Searches `steps`, which all lose, for the one that leaves the catcher the fewest winning walls.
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
