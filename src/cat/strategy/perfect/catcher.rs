//! The perfect catcher. On most won boards nearly any wall wins, so the art is in choosing one that gets on with it.

use std::cmp::Reverse;

use crate::cat::routes::{layers, nearest, on_shortest_routes};
use crate::cat::solver::{EVER, Field, Proof, Solver, Steps, Stopped, WallFilter};
use crate::cat::strategy::{boxing, shortest_path};
use crate::cat::{Cell, CellSet, Position};

/// How many walls are rehearsed before one is chosen.
const REHEARSED: usize = 3;

/// Leaves the best wall so far in `best`, so that a stopped search still has one to show.
pub fn wall(solver: &mut Solver, position: &Position, best: &mut Option<Cell>) -> Result<(), Stopped> {
    if !position.has_way_out() {
        *best = boxing::best_wall(position);
        return Ok(());
    }
    if let Some(wall) = sealing_wall(position) {
        *best = Some(wall);
        return Ok(());
    }
    match solver.prove(position, EVER)? {
        Proof::Catcher(field) => close_in(solver, position, field, best),
        Proof::Cat(_) => {
            // The cat needs `fewest` steps against the best wall, so that wall holds it for one step less.
            let fewest = solver.escape_time(position)?.unwrap_or(1);
            *best = Walls::new(solver, position, None, fewest - 1)?.next(solver)?;
            Ok(())
        }
    }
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
pub fn close_in(
    solver: &mut Solver,
    position: &Position,
    field: Field,
    best: &mut Option<Cell>,
) -> Result<(), Stopped> {
    let (mut walls, mut soonest) = (Walls::new(solver, position, Some(field), EVER)?, usize::MAX);
    for _ in 0..REHEARSED {
        let Some(wall) = walls.next(solver)? else { break };
        best.get_or_insert(wall);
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
    field: Field,
    to_beat: usize,
) -> Result<Option<usize>, Stopped> {
    for length in 0..to_beat {
        let Some(step) = shortest_path::step_out(&position) else { return Ok(Some(length)) };
        position = position.after(step);
        if length + 1 == to_beat {
            break;
        }
        let Some(wall) = Walls::new(solver, &position, Some(field), EVER)?.next(solver)? else { break };
        position = position.after(wall);
    }
    Ok(None)
}

/// The walls that hold, in the order of closing in: nearest to the cat by path, then leaving it the longest way
/// out, then the fewest shortest routes.
struct Walls {
    position: Position,
    filter: WallFilter,
    /// The cat's surroundings by distance, the nearest last.
    layers: Vec<CellSet>,
    /// What is left of the current layer, the best last.
    queue: Vec<Cell>,
}

impl Walls {
    fn new(
        solver: &mut Solver,
        position: &Position,
        field: Option<Field>,
        limit: Steps,
    ) -> Result<Self, Stopped> {
        let mut layers: Vec<CellSet> = layers(CellSet::of(position.cat()), position.open()).collect();
        layers.reverse();
        Ok(Self {
            position: *position,
            filter: WallFilter::new(solver, position, field, limit)?,
            layers,
            queue: Vec::new(),
        })
    }

    fn next(&mut self, solver: &mut Solver) -> Result<Option<Cell>, Stopped> {
        loop {
            while let Some(wall) = self.queue.pop() {
                if self.filter.holds(solver, wall)? {
                    return Ok(Some(wall));
                }
            }
            let Some(layer) = self.layers.pop() else { return Ok(None) };
            let (cat, exits, open) =
                (CellSet::of(self.position.cat()), self.position.size().edge(), self.position.open());
            self.queue.extend((layer & self.filter.candidates).iter());
            self.queue.sort_by_cached_key(|&wall| {
                let way = nearest(cat, exits, open.without(wall))
                    .first()
                    .map(|(_, way)| (way.length, Reverse(way.routes)));
                (way.is_none(), way, Reverse(wall))
            });
        }
    }
}
