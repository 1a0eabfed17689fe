//! The perfect cat. Ties go as `two_distance` ranks them.

use crate::games::cat::solver::{EVER, Solver, Steps, Stopped};
use crate::games::cat::strategy::two_distance;
use crate::games::cat::{Cell, Position};

/// Leaves the best step so far in `best`, so that a stopped search still has one to show.
pub fn step(solver: &mut Solver, position: &Position, best: &mut Option<Cell>) -> Result<(), Stopped> {
    let steps = two_distance::ranked(position);
    match solver.escape(position, EVER)? {
        Some(escape) => fastest_escape(solver, position, &steps, escape.steps, best),
        None => fewest_replies(solver, position, &steps, best),
    }
}

/// `any` is the length of some escape, which need not be the fastest.
fn fastest_escape(
    solver: &mut Solver,
    position: &Position,
    steps: &[Cell],
    any: Steps,
    best: &mut Option<Cell>,
) -> Result<(), Stopped> {
    let mut first_within = |solver: &mut Solver, limit| {
        for &step in steps {
            if solver.escape(&position.after(step), limit)?.is_some() {
                *best = Some(step);
                break;
            }
        }
        Ok(())
    };
    // Any winning step is quick to find, and will do if time runs out.
    first_within(solver, any - 1)?;
    let fewest = solver.escape_time(position)?.unwrap_or(any);
    first_within(solver, fewest - 1)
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
