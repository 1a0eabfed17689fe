//! The plan that a person can follow: a wide ring through the existing walls, and proof that it holds.

use super::Ring;
use crate::cat::routes::{CellMap, layers};
use crate::cat::solver::{EVER, Field, Proof, Solver, Stopped};
use crate::cat::strategy::perfect::{self, ClosingWalls};
use crate::cat::{Cell, CellSet, Position, Side, Status, WinRule};

/// An open cell costs one of these shares, in percent, of one that is a step nearer the cat. The lower the share,
/// the wider the cheapest ring.
const SHARES: [u64; 10] = [50, 30, 35, 40, 45, 55, 60, 66, 73, 80];
/// Rings are looked for within this many cells of the cat.
const RADIUS: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Enclosure {
    /// `None` when the cat stands on the edge.
    pub ring: Option<Ring>,
    /// The catcher can keep the cat off the ring. `None` if the budget ran out first.
    pub holds: Option<bool>,
    /// He can do so with walls on the ring alone.
    pub ring_only: Option<bool>,
    pub best_move: Option<Cell>,
    pub proved: bool,
}

/// How well a ring holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hold {
    Not,
    WithWallsInside,
    RingOnly,
}

/// Finds a ring, or keeps `last` if it still holds.
pub fn enclose(solver: &mut Solver, position: &Position, rule: WinRule, last: Option<Ring>) -> Enclosure {
    if position.size().on_edge(position.cat()) {
        return Enclosure {
            ring: None,
            holds: Some(false),
            ring_only: Some(false),
            best_move: None,
            proved: true,
        };
    }
    let (ring, hold) = match choose(solver, position, last.clone()) {
        Ok((ring, hold)) => (ring, Some(hold)),
        Err(Stopped) => {
            let around_cat = |ring: &Ring| ring.interior(position.cat(), position.size()).is_some();
            (last.filter(around_cat).unwrap_or_else(|| best_try(position)), None)
        }
    };
    let (mut best_move, mut proved) = (None, hold.is_some());
    if position.to_move() == Side::Catcher && position.status(rule) == Status::Playing {
        let on_plan = hold.map_or(Ok(None), |hold| keep_promises(solver, position, &ring, hold));
        proved &= on_plan.is_ok();
        best_move = on_plan.ok().flatten().or_else(|| {
            let choice = perfect::choose(solver, position)?;
            proved &= choice.proved;
            Some(choice.cell)
        });
    }
    let at_least = |wanted: Hold| hold.map(|hold| hold >= wanted);
    Enclosure {
        holds: at_least(Hold::WithWallsInside),
        ring_only: at_least(Hold::RingOnly),
        ring: Some(ring),
        best_move,
        proved,
    }
}

/// Proves how well a ring holds.
pub fn test(solver: &mut Solver, position: &Position, ring: &Ring) -> Result<Hold, Stopped> {
    for hold in [Hold::RingOnly, Hold::WithWallsInside] {
        if holds(solver, position, ring, hold)? {
            return Ok(hold);
        }
    }
    Ok(Hold::Not)
}

/// The cheapest ring when `walls` are free, and any other cell costs `share` percent of one a step nearer the cat.
pub fn cheapest(position: &Position, walls: CellSet, share: u64) -> Option<Ring> {
    // Even the cheapest open cell costs more than a whole ring of walls. A wall costs a little, to keep rings taut.
    const LEAST: u64 = 1 << 10;
    let (cat, board) = (CellSet::of(position.cat()), position.size().cells());
    let (mut costs, mut cost) = (CellMap::filled(LEAST), 1 << 50);
    for layer in layers(cat, board - walls) {
        layer.iter().for_each(|cell| costs[cell] = cost.max(LEAST));
        cost = cost * share / 100;
    }
    walls.iter().for_each(|wall| costs[wall] = 1);
    let allowed = layers(cat, board).take(RADIUS + 1).fold(cat, |all, layer| all | layer);
    Ring::cheapest(position.cat(), position.size(), allowed, &costs)
}

fn best_try(position: &Position) -> Ring {
    cheapest(position, position.walls(), SHARES[0]).expect("the cat's neighbours are a ring")
}

fn choose(solver: &mut Solver, position: &Position, last: Option<Ring>) -> Result<(Ring, Hold), Stopped> {
    if let Some(last) = last {
        match test(solver, position, &last)? {
            Hold::Not => {}
            hold => return Ok((last, hold)),
        }
    }
    let Proof::Catcher(proof) = solver.prove(position, EVER)? else {
        return Ok((best_try(position), Hold::Not));
    };
    let mut rings: Vec<Ring> = Vec::new();
    for ring in SHARES.into_iter().filter_map(|share| cheapest(position, position.walls(), share)) {
        if !rings.contains(&ring) {
            rings.push(ring);
        }
    }
    // The fewer the gaps, the easier a ring is to follow.
    rings.sort_by_key(|ring| (ring.set() - position.walls()).len());
    for hold in [Hold::RingOnly, Hold::WithWallsInside] {
        for ring in &rings {
            if holds(solver, position, ring, hold)? {
                return Ok((ring.clone(), hold));
            }
        }
    }
    // The rim of the field on which the win was proved holds by that proof.
    let ring = Ring::around(proof.inner, position.size());
    let ring_only = holds(solver, position, &ring, Hold::RingOnly)?;
    Ok((ring, if ring_only { Hold::RingOnly } else { Hold::WithWallsInside }))
}

/// The game of keeping the cat off `ring`, with the walls that `hold` allows.
fn field(position: &Position, ring: &Ring, hold: Hold) -> Option<Field> {
    let field = Field::around(ring.interior(position.cat(), position.size())?);
    Some(if hold == Hold::RingOnly { Field { wallable: field.exits, ..field } } else { field })
}

fn holds(solver: &mut Solver, position: &Position, ring: &Ring, hold: Hold) -> Result<bool, Stopped> {
    field(position, ring, hold)
        .map_or(Ok(false), |field| Ok(solver.escape_from(&field, position, EVER)?.is_none()))
}

/// The nearest wall that keeps `hold`, on the ring if that can be. `None` if there is no promise left to keep.
fn keep_promises(
    solver: &mut Solver,
    position: &Position,
    ring: &Ring,
    hold: Hold,
) -> Result<Option<Cell>, Stopped> {
    let gaps = ring.set() - position.walls();
    let Some(field) = field(position, ring, hold).filter(|_| hold != Hold::Not && !gaps.is_empty()) else {
        return Ok(None);
    };
    if !position.has_way_out() && (position.reach() & gaps).is_empty() {
        // The cat can reach no gap, so any will do, and the catcher who need not stay on the ring boxes it in.
        return Ok(gaps.iter().next().filter(|_| hold == Hold::RingOnly));
    }
    match ClosingWalls::new(solver, position, Some(field), EVER)?.among(gaps).next(solver)? {
        Some(gap) => Ok(Some(gap)),
        None => ClosingWalls::new(solver, position, Some(field), EVER)?.next(solver),
    }
}
