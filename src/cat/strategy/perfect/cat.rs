//! The perfect cat. Ties go as `two_distance` ranks them.

use crate::cat::solver::{EVER, Solver, Stopped};
use crate::cat::strategy::two_distance;
use crate::cat::{Cell, Position, Side};

/// Leaves the best step so far in `best`, so that a stopped search still has one to show.
pub fn step(solver: &mut Solver, position: &Position, best: &mut Option<Cell>) -> Result<(), Stopped> {
    let steps = two_distance::ranked(position);
    match solver.winner(position)? {
        Side::Cat => fastest_escape(solver, position, &steps, best),
        Side::Catcher => fewest_replies(solver, position, &steps, best),
    }
}

fn fastest_escape(
    solver: &mut Solver,
    position: &Position,
    steps: &[Cell],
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
    let any = solver.escape(position, EVER)?.map_or(1, |escape| escape.steps);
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
