//! Proving how well a given ring holds, and finding the walls that keep it as strong.
//!
//! A ring *holds* if the catcher can keep the cat off it. Its open cells are its *gaps*.

use super::ring::Ring;
use crate::games::budget::Stopped;
use crate::games::cat::solver::{Solver, SubGame, UNLIMITED_STEPS, WallFilter};
use crate::games::cat::strategy::perfect::ClosingWalls;
use crate::games::cat::{Cell, CellSet, Position};

/// The most nodes that are spent on asking whether walls on the ring alone are enough, on a board larger than 11×11.
/// With no new walls inside the ring the cat roams freely, so a wide ring is very slow to settle. Unlike a limit on
/// time, a limit on nodes gives the same answer on every machine.
const MAX_RING_ONLY_NODES: u64 = 500_000;

/// How well a ring holds, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RingStrength {
    /// The cat can force its way onto the ring.
    Fails,
    /// The ring holds, but only if the catcher also places walls inside it.
    WithWallsInside,
    /// The ring holds, but it is not known whether walls on the ring alone are enough.
    Unsettled,
    /// Walls on the ring alone keep the cat off it.
    RingOnly,
}

/// The result of the game in which the catcher may wall only the ring's own cells.
pub(crate) struct RingOnlyTrial {
    /// The strength of the ring, provided that it holds at all. The trial does not check whether it holds.
    pub strength: RingStrength,
    /// The cells by which the cat breaks through, if it does.
    pub breach: CellSet,
}

/// Proves how well a ring holds.
pub fn ring_strength(solver: &mut Solver, position: &Position, ring: &Ring) -> Result<RingStrength, Stopped> {
    if !holds(solver, position, ring)? {
        return Ok(RingStrength::Fails);
    }
    Ok(try_ring_only(solver, position, ring)?.strength)
}

/// Whether the catcher can keep the cat off `ring`, with walls on it or inside it. A ring that is not around the cat
/// does not hold.
pub(crate) fn holds(solver: &mut Solver, position: &Position, ring: &Ring) -> Result<bool, Stopped> {
    let Some(game) = game_within(position, ring) else { return Ok(false) };
    let escape = solver.escape_from(&game, position, UNLIMITED_STEPS)?;
    Ok(escape.is_none())
}

/// Solves the game in which the catcher may wall only the cells of `ring`, which must be around the cat.
pub(crate) fn try_ring_only(
    solver: &mut Solver,
    position: &Position,
    ring: &Ring,
) -> Result<RingOnlyTrial, Stopped> {
    let game = ring_only_game(position, ring).expect("the ring is around the cat");
    let max_nodes = if position.size().is_small() { u64::MAX } else { MAX_RING_ONLY_NODES };
    let solve = |solver: &mut Solver| solver.escape_from(&game, position, UNLIMITED_STEPS);

    let Some(escape) = solver.within_nodes(max_nodes, solve)? else {
        return Ok(RingOnlyTrial { strength: RingStrength::Unsettled, breach: CellSet::EMPTY });
    };
    Ok(match escape {
        Some(escape) => RingOnlyTrial { strength: RingStrength::WithWallsInside, breach: escape.cells },
        None => RingOnlyTrial { strength: RingStrength::RingOnly, breach: CellSet::EMPTY },
    })
}

/// The wall nearest to the cat after which `ring` still has this `strength`. A gap is preferred to any other cell.
/// Returns `None` if the ring does not hold. Also returns `None` if the cat can reach no gap, since any wall would do.
pub(crate) fn wall_that_keeps_strength(
    solver: &mut Solver,
    position: &Position,
    ring: &Ring,
    strength: RingStrength,
) -> Result<Option<Cell>, Stopped> {
    let game = match strength {
        RingStrength::Fails => None,
        RingStrength::WithWallsInside | RingStrength::Unsettled => game_within(position, ring),
        RingStrength::RingOnly => ring_only_game(position, ring),
    };
    let reachable_gaps = ring.cell_set() & position.reach();
    if game.is_none() || reachable_gaps.is_empty() {
        return Ok(None);
    }

    let filter = WallFilter::new(solver, position, game, UNLIMITED_STEPS)?;
    let mut gaps = ClosingWalls::new(filter.clone()).among(reachable_gaps);
    match gaps.next(solver)? {
        Some(gap) => Ok(Some(gap)),
        None => ClosingWalls::new(filter).next(solver),
    }
}

/// The game that the cat wins by stepping onto `ring`. Returns `None` if the ring is not around the cat.
fn game_within(position: &Position, ring: &Ring) -> Option<SubGame> {
    let interior = ring.interior(position.cat(), position.size())?;
    Some(SubGame::around(interior))
}

/// Like [`game_within`], but the catcher may wall only the ring.
fn ring_only_game(position: &Position, ring: &Ring) -> Option<SubGame> {
    let game = game_within(position, ring)?;
    Some(SubGame { wallable: game.exits, ..game })
}
