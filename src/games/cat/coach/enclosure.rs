//! The plan that a person can follow: a wide ring through the existing walls, and proof that it holds.

use super::Ring;
use crate::games::budget::Stopped;
use crate::games::cat::paths::{CellMap, layers};
use crate::games::cat::solver::{Solver, SubGame, UNLIMITED_STEPS, WallFilter, Win};
use crate::games::cat::strategy::Strategy;
use crate::games::cat::strategy::perfect::{self, ClosingWalls};
use crate::games::cat::{Cell, CellSet, Position, Side, Status, WinRule};

/// The search for a ring starts from a narrow one, in which an open cell costs this share, in percent, of one a step
/// nearer the cat. The best try on a lost board is wider.
const FIRST_SHARE: u64 = 68;
const BEST_TRY_SHARE: u64 = 50;
/// How often the ring is redrawn, and what each gap that the cat used costs from then on, in percent.
const ROUNDS: usize = 32;
const PENALTY: u64 = 130;
/// Above 11×11, rings are drawn within the first of these distances from the cat, and then the next: a narrow ring
/// is quicker to settle and to fill. The catcher wins an empty hexagon of the last radius.
const RADII: [usize; 3] = [5, 6, 7];
/// With walls on the ring alone, the cat can roam freely, and a wide ring is very slow to settle. So above
/// 11×11 that question gets this many nodes, a limit that does not depend on the machine.
const RING_ONLY_NODES: u64 = 500_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Enclosure {
    /// `None` when the cat stands on the edge.
    pub ring: Option<Ring>,
    /// The catcher can keep the cat off the ring. `None` if the budget ran out first.
    pub holds: Option<bool>,
    /// He can do so with walls on the ring alone. `None` if that was not settled.
    pub ring_only: Option<bool>,
    pub best_move: Option<Cell>,
    pub proved: bool,
}

/// How well a ring holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RingStrength {
    Fails,
    WithWallsInside,
    /// It holds, and whether its own cells are enough was not settled.
    Unsettled,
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
    let wants_wall = position.to_move() == Side::Catcher && position.status(rule) == Status::Playing;
    let mut plan = None;
    let finished = make_plans(solver, position, last.as_ref(), &mut |solver, ring, hold, known| {
        // A ring that is known to hold is kept even without its wall, unless the plan before it had both.
        plan.get_or_insert((ring.clone(), hold, None));
        let find = || known.map_or_else(|| next_wall(solver, position, &ring, hold), Ok);
        let wall = wants_wall.then(find).transpose()?;
        plan = Some((ring, hold, wall));
        Ok(())
    });
    let (ring, hold, wall) = match plan {
        Some((ring, hold, wall)) => (ring, Some(hold), wall),
        None => {
            let around_cat = |ring: &Ring| ring.interior(position.cat(), position.size()).is_some();
            (last.filter(around_cat).unwrap_or_else(|| best_try(position)), None, None)
        }
    };
    let best_move = wall.or_else(|| Some(wants_wall.then(|| perfect::choose(solver, position))??.cell));
    let ring_only =
        hold.filter(|&hold| hold != RingStrength::Unsettled).map(|hold| hold == RingStrength::RingOnly);
    let holds = hold.map(|hold| hold != RingStrength::Fails);
    Enclosure {
        ring: Some(ring),
        holds,
        ring_only,
        best_move,
        proved: finished.is_ok() && ring_only.is_some(),
    }
}

/// Is given each ring that is better than the one before, with how well it holds, and a wall that keeps it if one is known.
type Adopt<'a> = &'a mut dyn FnMut(&mut Solver, Ring, RingStrength, Option<Cell>) -> Result<(), Stopped>;

/// Finds any ring that holds, which is quick, before it looks for one that needs no walls but its own, which is not.
fn make_plans(
    solver: &mut Solver,
    position: &Position,
    last: Option<&Ring>,
    adopt: Adopt<'_>,
) -> Result<(), Stopped> {
    // Either question can make the other needless: if the last ring holds the catcher wins, and only then.
    let (mut kept, mut proof) = (None, None);
    solver.cheapest_first(
        position.size(),
        last.map(Some).into_iter().chain([None]),
        |solver, question| {
            match question {
                _ if kept.is_some() || matches!(proof, Some(Win::Cat(_))) => {}
                Some(ring) => kept = holds(solver, position, ring)?.then_some(*ring),
                None => proof = Some(solver.win(position)?),
            }
            Ok(())
        },
    )?;
    // The rim of the field on which a win was proved holds by that proof.
    let sure = match (kept, proof) {
        (Some(ring), _) => ring.clone(),
        (None, Some(Win::Catcher(field) | Win::Chase { fence: field, .. })) => {
            Ring::around(field.inner, position.size())
        }
        (None, _) => return adopt(solver, best_try(position), RingStrength::Fails, None),
    };
    let wall = if let (None, Some(Win::Chase { wall, .. })) = (kept, proof) { wall } else { None };
    adopt(solver, sure.clone(), RingStrength::Unsettled, wall)?;
    let (ring, hold) = match kept.is_none().then(|| best_ring(solver, position)).transpose()?.flatten() {
        Some(better) => better,
        None => breach(solver, position, &sure).map(|(hold, _)| (sure, hold))?,
    };
    adopt(solver, ring, hold, None)
}

fn next_wall(
    solver: &mut Solver,
    position: &Position,
    ring: &Ring,
    hold: RingStrength,
) -> Result<Cell, Stopped> {
    keep_promises(solver, position, ring, hold)?
        .map_or_else(|| Strategy::Perfect.exact_move(solver, position, None), Ok)
}

/// Proves how well a ring holds.
pub fn ring_strength(solver: &mut Solver, position: &Position, ring: &Ring) -> Result<RingStrength, Stopped> {
    if !holds(solver, position, ring)? {
        return Ok(RingStrength::Fails);
    }
    Ok(breach(solver, position, ring)?.0)
}

/// The cheapest ring when `walls` are free, and any other cell costs `share` percent of one a step nearer the cat.
pub fn cheapest_ring(position: &Position, walls: CellSet, share: u64) -> Ring {
    draw(position, &costs(position, walls, share), RADII[2])
}

fn costs(position: &Position, walls: CellSet, share: u64) -> CellMap<u64> {
    // Even the cheapest open cell costs more than a whole ring of walls. A wall costs a little, to keep rings taut.
    const LEAST: u64 = 1 << 10;
    let (mut costs, mut cost) = (CellMap::filled(LEAST), 1 << 36);
    for layer in layers(CellSet::of(position.cat()), position.size().cells() - walls) {
        layer.iter().for_each(|cell| costs[cell] = cost.max(LEAST));
        cost = cost * share / 100;
    }
    walls.iter().for_each(|wall| costs[wall] = 1);
    costs
}

fn draw(position: &Position, costs: &CellMap<u64>, radius: usize) -> Ring {
    let (cat, size) = (position.cat(), position.size());
    let near = layers(CellSet::of(cat), size.cells())
        .take(radius + 1)
        .fold(CellSet::EMPTY, |all, layer| all | layer);
    // A cat without a way out has a ring of walls, however far off it lies.
    let allowed = if size.is_small() { size.cells() } else { near | position.walls() };
    Ring::cheapest(cat, size, allowed, costs).expect("the cat's neighbours are a ring")
}

fn best_try(position: &Position) -> Ring {
    cheapest_ring(position, position.walls(), BEST_TRY_SHARE)
}

/// The best of the rings that can be drawn around a cat that loses, if any of them holds.
fn best_ring(solver: &mut Solver, position: &Position) -> Result<Option<(Ring, RingStrength)>, Stopped> {
    let mut tried = Vec::new();
    // A small board is used whole, whatever the radius, so once is enough.
    for &radius in &RADII[if position.size().is_small() { 2 } else { 0 }..] {
        tried.extend(redraw(solver, position, radius)?);
        if let Some(found) = tried.pop_if(|(_, hold)| *hold == RingStrength::RingOnly) {
            return Ok(Some(found));
        }
        if tried.last().is_some_and(|(_, hold)| *hold == RingStrength::Unsettled) {
            break;
        }
    }
    // A settled ring comes first. Then the fewer the gaps, the easier it is to follow.
    tried.sort_by_key(|(ring, hold)| (*hold, (ring.set() - position.walls()).len()));
    for (ring, hold) in tried {
        if holds(solver, position, &ring)? {
            return Ok(Some((ring, hold)));
        }
    }
    Ok(None)
}

/// Draws rings within `radius` until the cat cannot be shown to break through one, and gives them all in order.
fn redraw(
    solver: &mut Solver,
    position: &Position,
    radius: usize,
) -> Result<Vec<(Ring, RingStrength)>, Stopped> {
    let (mut costs, mut tried) = (costs(position, position.walls(), FIRST_SHARE), Vec::new());
    for _ in 0..ROUNDS {
        let ring = draw(position, &costs, radius);
        let (hold, used) = breach(solver, position, &ring)?;
        // The ring gives way where the cat broke through, and stays as it is elsewhere.
        (used & ring.set()).iter().for_each(|gap| costs[gap] = costs[gap] * PENALTY / 100);
        tried.push((ring, hold));
        if hold != RingStrength::WithWallsInside {
            break;
        }
    }
    Ok(tried)
}

/// Tries `ring` with walls on it alone. Gives how well it holds, if it holds at all, and the cells by which the
/// cat breaks through.
fn breach(solver: &mut Solver, position: &Position, ring: &Ring) -> Result<(RingStrength, CellSet), Stopped> {
    let field = field(position, ring, RingStrength::RingOnly).expect("the ring is around the cat");
    let nodes = if position.size().is_small() { u64::MAX } else { RING_ONLY_NODES };
    Ok(match solver.within_nodes(nodes, |solver| solver.escape_from(&field, position, UNLIMITED_STEPS))? {
        Some(None) => (RingStrength::RingOnly, CellSet::EMPTY),
        Some(Some(escape)) => (RingStrength::WithWallsInside, escape.cells),
        None => (RingStrength::Unsettled, CellSet::EMPTY),
    })
}

/// The game of keeping the cat off `ring`, with the walls that `hold` allows.
fn field(position: &Position, ring: &Ring, hold: RingStrength) -> Option<SubGame> {
    let field = SubGame::around(ring.interior(position.cat(), position.size())?);
    Some(if hold == RingStrength::RingOnly { SubGame { wallable: field.exits, ..field } } else { field })
}

fn holds(solver: &mut Solver, position: &Position, ring: &Ring) -> Result<bool, Stopped> {
    field(position, ring, RingStrength::WithWallsInside)
        .map_or(Ok(false), |field| Ok(solver.escape_from(&field, position, UNLIMITED_STEPS)?.is_none()))
}

/// The nearest wall that keeps `hold`, on the ring if that can be. `None` if the ring does not hold, or
/// if the cat can reach no gap, so that any wall keeps it.
fn keep_promises(
    solver: &mut Solver,
    position: &Position,
    ring: &Ring,
    hold: RingStrength,
) -> Result<Option<Cell>, Stopped> {
    let gaps = ring.set() & position.reach();
    let Some(field) = field(position, ring, hold).filter(|_| hold != RingStrength::Fails && !gaps.is_empty())
    else {
        return Ok(None);
    };
    let filter = WallFilter::new(solver, position, Some(field), UNLIMITED_STEPS)?;
    match ClosingWalls::new(filter.clone()).among(gaps).next(solver)? {
        Some(gap) => Ok(Some(gap)),
        None => ClosingWalls::new(filter).next(solver),
    }
}
