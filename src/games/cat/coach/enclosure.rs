//! The plan that a person can follow: a wide ring through the existing walls, proof that it holds, and the next wall.
//!
//! Finding some ring that holds is quick, and finding one that holds with walls on the ring alone is slow. So the
//! search first finds any ring that holds, and shows that ring if the budget runs out before it finds a better one.

use super::ring::Ring;
use super::ring_drawing::{MAX_RADIUS, cell_costs, cheapest_ring, draw_ring};
use super::ring_strength::{RingStrength, holds, try_ring_only, wall_that_keeps_strength};
use crate::games::budget::Stopped;
use crate::games::cat::solver::{Solver, Win};
use crate::games::cat::strategy::{Player, perfect};
use crate::games::cat::{Cell, Position, Side, Status, WinRule};

/// The `decay_percent` of the first ring that is tried. This value gives a fairly narrow ring. See [`cell_costs`].
const FIRST_RING_DECAY_PERCENT: u64 = 68;
/// The `decay_percent` of the wider ring that is shown when no ring is known to hold.
const BEST_TRY_DECAY_PERCENT: u64 = 50;
/// The most rings that are drawn for one radius.
const MAX_DRAWINGS: usize = 32;
/// When the cat breaks through a gap, that gap costs this percentage of its old cost in the next drawing.
const BREACH_COST_PERCENT: u64 = 130;
/// Above 11×11, rings are drawn within each of these distances from the cat in turn. A narrow ring is quicker to
/// prove and to fill.
const LARGE_BOARD_RADII: [usize; 3] = [5, 6, MAX_RADIUS];

/// A ring around the cat, and what is proved about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Enclosure {
    /// `None` when the cat stands on the edge.
    pub ring: Option<Ring>,
    /// Whether the catcher can keep the cat off the ring. It is `None` if the budget ran out first.
    pub holds: Option<bool>,
    /// Whether the catcher can do so with walls on the ring alone. It is `None` if that was not settled.
    pub ring_only: Option<bool>,
    /// The wall to place next, if the catcher is to move in a game that is not over.
    pub best_move: Option<Cell>,
    /// Whether the search finished and settled every field.
    pub proved: bool,
}

/// Finds a ring around the cat. `last` is the ring from the previous turn, if any, and is kept if it still holds.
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

    let needs_wall = position.to_move() == Side::Catcher && position.status(rule) == Status::Playing;
    let mut planner = Planner { position, needs_wall, best: None };
    let outcome = planner.search(solver, last.as_ref());

    let mut enclosure = match planner.best {
        Some(plan) => plan.into_enclosure(outcome.is_ok()),
        None => unproved_enclosure(position, last),
    };
    if needs_wall && enclosure.best_move.is_none() {
        enclosure.best_move = perfect::choose(solver, position).map(|choice| choice.cell);
    }
    enclosure
}

/// What is shown when the budget ran out before anything was proved.
fn unproved_enclosure(position: &Position, last: Option<Ring>) -> Enclosure {
    let ring = match last {
        Some(ring) if ring.interior(position.cat(), position.size()).is_some() => ring,
        _ => best_try(position),
    };
    Enclosure { ring: Some(ring), holds: None, ring_only: None, best_move: None, proved: false }
}

/// The ring to show when none is known to hold.
fn best_try(position: &Position) -> Ring {
    cheapest_ring(position, position.walls(), BEST_TRY_DECAY_PERCENT)
}

/// A ring with its strength.
#[derive(Clone)]
struct RingPlan {
    ring: Ring,
    strength: RingStrength,
    /// The next wall of the plan, once that is known.
    wall: Option<Cell>,
}

impl RingPlan {
    fn without_wall(ring: Ring, strength: RingStrength) -> Self {
        Self { ring, strength, wall: None }
    }

    fn into_enclosure(self, search_finished: bool) -> Enclosure {
        let ring_only = match self.strength {
            RingStrength::Fails | RingStrength::WithWallsInside => Some(false),
            RingStrength::Unsettled => None,
            RingStrength::RingOnly => Some(true),
        };
        Enclosure {
            ring: Some(self.ring),
            holds: Some(self.strength != RingStrength::Fails),
            ring_only,
            best_move: self.wall,
            proved: search_finished && ring_only.is_some(),
        }
    }
}

/// Searches for better and better plans, and keeps the best so far in case it is stopped.
struct Planner<'a> {
    position: &'a Position,
    /// Whether the catcher is to move, so that a plan is complete only with its wall.
    needs_wall: bool,
    best: Option<RingPlan>,
}

impl Planner<'_> {
    fn search(&mut self, solver: &mut Solver, last: Option<&Ring>) -> Result<(), Stopped> {
        let position = self.position;
        match first_finding(solver, position, last)? {
            FirstFinding::LastRingHolds(ring) => {
                self.adopt(solver, RingPlan::without_wall(ring.clone(), RingStrength::Unsettled))?;
                self.settle_strength(solver, ring)
            }
            FirstFinding::CatcherWins(plan) => {
                self.adopt(solver, plan.clone())?;
                match best_drawn_ring(solver, position)? {
                    Some(better_plan) => self.adopt(solver, better_plan),
                    None => self.settle_strength(solver, plan.ring),
                }
            }
            FirstFinding::CatWins => {
                self.adopt(solver, RingPlan::without_wall(best_try(position), RingStrength::Fails))
            }
        }
    }

    /// Finds out whether walls on `ring` alone are enough, and adopts the result. The ring is known to hold.
    fn settle_strength(&mut self, solver: &mut Solver, ring: Ring) -> Result<(), Stopped> {
        let trial = try_ring_only(solver, self.position, &ring)?;
        self.adopt(solver, RingPlan::without_wall(ring, trial.strength))
    }

    /// Completes `plan` with its wall, and makes it the best plan.
    fn adopt(&mut self, solver: &mut Solver, mut plan: RingPlan) -> Result<(), Stopped> {
        // The search for the wall may be stopped. A plan without a wall is then better than no plan, but worse than an
        // earlier plan that has its wall.
        if self.best.is_none() {
            self.best = Some(plan.clone());
        }
        if self.needs_wall && plan.wall.is_none() {
            plan.wall = Some(self.next_wall(solver, &plan)?);
        }
        self.best = Some(plan);
        Ok(())
    }

    fn next_wall(&self, solver: &mut Solver, plan: &RingPlan) -> Result<Cell, Stopped> {
        match wall_that_keeps_strength(solver, self.position, &plan.ring, plan.strength)? {
            Some(wall) => Ok(wall),
            None => Player::PERFECT.exact_move(solver, self.position, None),
        }
    }
}

/// The result of the quick first stage of the search: a ring that holds, or the fact that none does.
enum FirstFinding {
    LastRingHolds(Ring),
    /// The last ring is missing or fails, but the ring of this plan holds.
    CatcherWins(RingPlan),
    CatWins,
}

/// The two questions by which [`first_finding`] looks for a ring that holds.
enum FirstQuestion<'a> {
    DoesLastRingHold(&'a Ring),
    WhoWins,
}

/// Looks for any ring that holds: `last` if possible, or else a ring taken from the solver's own proof of a win.
fn first_finding(
    solver: &mut Solver,
    position: &Position,
    last: Option<&Ring>,
) -> Result<FirstFinding, Stopped> {
    let questions = match last {
        Some(ring) => vec![FirstQuestion::DoesLastRingHold(ring), FirstQuestion::WhoWins],
        None => vec![FirstQuestion::WhoWins],
    };

    let mut holding_ring = None;
    let mut win = None;
    solver.cheapest_first(position.size(), questions, |solver, question| {
        // Either answer can make the other needless: if the last ring holds then the catcher wins, and if the cat wins
        // then no ring holds.
        if holding_ring.is_some() || matches!(win, Some(Win::Cat(_))) {
            return Ok(());
        }
        match *question {
            FirstQuestion::DoesLastRingHold(ring) => {
                if holds(solver, position, ring)? {
                    holding_ring = Some(ring);
                }
            }
            FirstQuestion::WhoWins => win = Some(solver.win(position)?),
        }
        Ok(())
    })?;

    if let Some(ring) = holding_ring {
        return Ok(FirstFinding::LastRingHolds(ring.clone()));
    }
    let (sub_game, wall) = match win {
        Some(Win::Catcher(sub_game)) => (sub_game, None),
        Some(Win::Chase { fence, wall }) => (fence, wall),
        Some(Win::Cat(_)) | None => return Ok(FirstFinding::CatWins),
    };
    // The solver proved that the cat cannot leave this sub-game, so the ring around it holds.
    let ring = Ring::around(sub_game.inner, position.size());
    Ok(FirstFinding::CatcherWins(RingPlan { ring, strength: RingStrength::Unsettled, wall }))
}

/// Draws rings in a position that the catcher wins, and returns the best of those that hold, if any does.
fn best_drawn_ring(solver: &mut Solver, position: &Position) -> Result<Option<RingPlan>, Stopped> {
    // On a small board the radius has no effect, so a single radius is enough.
    let radii: &[usize] = if position.size().is_small() { &[MAX_RADIUS] } else { &LARGE_BOARD_RADII };

    let mut drawn = Vec::new();
    for &radius in radii {
        drawn.extend(draw_until_unbreached(solver, position, radius)?);
        match drawn.last().map(|plan| plan.strength) {
            Some(RingStrength::RingOnly) => return Ok(drawn.pop()),
            // A wider ring would be even slower to settle.
            Some(RingStrength::Unsettled) => break,
            _ => {}
        }
    }

    // `WithWallsInside` sorts before `Unsettled`, so rings of a known strength are tried first. Among equals, the ring
    // with the fewest gaps comes first, since it is the easiest to follow.
    let gap_count = |ring: &Ring| (ring.cell_set() - position.walls()).len();
    drawn.sort_by_key(|plan| (plan.strength, gap_count(&plan.ring)));
    for plan in drawn {
        if holds(solver, position, &plan.ring)? {
            return Ok(Some(plan));
        }
    }
    Ok(None)
}

/// Draws a ring within `radius`, and draws it again for as long as the cat breaks through it when only the ring may be
/// walled. Returns all the rings in order. Each has the strength that it would have if it held, which is not checked.
fn draw_until_unbreached(
    solver: &mut Solver,
    position: &Position,
    radius: usize,
) -> Result<Vec<RingPlan>, Stopped> {
    let mut costs = cell_costs(position, position.walls(), FIRST_RING_DECAY_PERCENT);
    let mut drawn = Vec::new();
    for _ in 0..MAX_DRAWINGS {
        let ring = draw_ring(position, &costs, radius);
        let trial = try_ring_only(solver, position, &ring)?;

        // Raising the cost of the gaps that the cat broke through steers the next ring away from them.
        for gap in (trial.breach & ring.cell_set()).iter() {
            costs[gap] = costs[gap] * BREACH_COST_PERCENT / 100;
        }
        drawn.push(RingPlan::without_wall(ring, trial.strength));
        if trial.strength != RingStrength::WithWallsInside {
            break;
        }
    }
    Ok(drawn)
}
