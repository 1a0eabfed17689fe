//! Choosing among winning walls by playing the next few turns in advance.
//!
//! A *rehearsal* is a trial game against `shortest_path`, in which every wall is proved to hold. Several run side by
//! side, as a beam search: after each turn, only those with the lowest cost go on.

use std::collections::HashSet;

use crate::games::budget::Stopped;
use crate::games::cat::packed::{Outlook, PackedBoard, with_packed_board};
use crate::games::cat::paths::on_shortest_routes;
use crate::games::cat::solver::bits::Bits;
use crate::games::cat::solver::{Solver, SubGame, UNLIMITED_STEPS, WallFilter};
use crate::games::cat::strategy::shortest_path;
use crate::games::cat::{Cell, CellSet, Position};

// The values below were found by trial. They trade the length of a game against the time for a hint.

/// How many first walls are compared.
const FIRST_WALLS: usize = 4;
/// How many rehearsals go on after each turn.
const WIDTH: usize = 6;
/// The most turns that are rehearsed after the first.
const LATER_TURNS: usize = 6;
/// How many walls each rehearsal tries in each of those turns.
const WALLS_PER_TURN: usize = 2;
/// A wall that is more steps than this from the cat is tried only if no nearer one holds.
const MAX_STEPS_TO_WALL: usize = 3;

/// The cost of a wall after which the cat has no way out.
const SEALED: f32 = f32::NEG_INFINITY;

/// A wall, and what follows from it.
#[derive(Clone, Copy)]
struct Turn {
    wall: Cell,
    /// The reply of `shortest_path`, or `None` if the cat has no way out.
    step: Option<Cell>,
    cost: f32,
}

struct Rehearsal {
    first: Turn,
    /// The position so far. The catcher is to move, unless the cat has no way out.
    position: Position,
    /// The cost of the first turn plus that of the latest. The first counts because the real cat may play otherwise.
    cost: f32,
}

impl Rehearsal {
    /// The rehearsal that began with `first`, and has now played `latest` in `position`.
    fn after(first: Turn, position: &Position, latest: Turn) -> Self {
        let walled = position.after(latest.wall);
        let position = latest.step.map_or(walled, |step| walled.after(step));
        Self { first, position, cost: first.cost + latest.cost }
    }
}

/// Which replies the cost of a wall allows for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Replies {
    /// The cost is that after the step of `shortest_path`.
    Expected,
    /// The cost lies midway between that and the highest cost after any step. This keeps a wall that is really played
    /// from suiting only a simple cat.
    All,
}

/// Searches for the wall that starts the best rehearsal. The catcher must win `sub_game`, and the cat must have a way
/// out. The best wall so far is kept in `best`, so that a stopped search still has a result.
pub(super) fn find_wall(
    solver: &mut Solver,
    position: &Position,
    sub_game: SubGame,
    best: &mut Option<Cell>,
) -> Result<(), Stopped> {
    with_packed_board!(sub_game, |board| Stage::new(&board, sub_game).rehearse(solver, position, best))
}

/// The sub-game in which the rehearsals are played, with the means to judge its positions.
struct Stage<'a, const W: usize> {
    board: &'a PackedBoard<W>,
    sub_game: SubGame,
    outlook: Outlook<'a, W>,
}

impl<'a, const W: usize> Stage<'a, W> {
    fn new(board: &'a PackedBoard<W>, sub_game: SubGame) -> Self {
        Self { board, sub_game, outlook: Outlook::new(board) }
    }

    fn rehearse(
        &mut self,
        solver: &mut Solver,
        position: &Position,
        best: &mut Option<Cell>,
    ) -> Result<(), Stopped> {
        let first_turns = self.best_turns(solver, position, Replies::All, FIRST_WALLS)?;
        let mut rehearsals: Vec<Rehearsal> =
            first_turns.into_iter().map(|turn| Rehearsal::after(turn, position, turn)).collect();

        let mut turns_left = LATER_TURNS;
        while let Some(leader) = rehearsals.first() {
            *best = Some(leader.first.wall);
            let is_unanimous = rehearsals.iter().all(|rehearsal| rehearsal.first.wall == leader.first.wall);
            if turns_left == 0 || is_unanimous || leader.cost == SEALED {
                break;
            }
            rehearsals = self.play_turn(solver, &rehearsals)?;
            turns_left -= 1;
        }
        Ok(())
    }

    /// The rehearsals that go on after one more turn, the cheapest first.
    fn play_turn(
        &mut self,
        solver: &mut Solver,
        rehearsals: &[Rehearsal],
    ) -> Result<Vec<Rehearsal>, Stopped> {
        let mut next = Vec::new();
        for Rehearsal { first, position, .. } in rehearsals {
            let turns = self.best_turns(solver, position, Replies::Expected, WALLS_PER_TURN)?;
            next.extend(turns.into_iter().map(|turn| Rehearsal::after(*first, position, turn)));
        }

        next.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        let mut seen = HashSet::new();
        next.retain(|rehearsal| seen.insert(rehearsal.position));
        next.truncate(WIDTH);
        Ok(next)
    }

    /// Up to `count` turns whose walls hold, the cheapest first.
    ///
    /// What the solver has seen before decides which failing walls the filter rules out early, but neither which walls
    /// hold nor their order.
    fn best_turns(
        &mut self,
        solver: &mut Solver,
        position: &Position,
        replies: Replies,
        count: usize,
    ) -> Result<Vec<Turn>, Stopped> {
        let board = self.board;
        let mut filter = WallFilter::new(solver, position, Some(self.sub_game), UNLIMITED_STEPS)?;
        let open = board.pack(position.open());
        let nearby = board.cells_within(board.bit(position.cat()), open, MAX_STEPS_TO_WALL);

        let mut turns = Vec::new();
        for walls in [nearby, open - nearby] {
            for turn in self.rank(position, walls & board.pack(filter.candidates), replies) {
                if turns.len() < count && filter.holds(solver, turn.wall)? {
                    turns.push(turn);
                }
            }
            if !turns.is_empty() {
                break;
            }
        }
        Ok(turns)
    }

    /// The turn for each of `walls`, the cheapest first. Equal walls are in row order.
    fn rank(&mut self, position: &Position, walls: Bits<W>, replies: Replies) -> Vec<Turn> {
        let board = self.board;
        let cat = board.bit(position.cat());
        let open = board.pack(position.open());

        // A wall that lies on no shortest route leaves the step of `shortest_path` as it is.
        let layers = on_shortest_routes(CellSet::of(position.cat()), position.size().edge(), position.open());
        let on_routes = layers.into_iter().fold(CellSet::EMPTY, |all, layer| all | layer);
        let usual_step = shortest_path::step_out(position);

        let mut turns = Vec::new();
        for bit in walls.iter() {
            let wall = board.cell(bit);
            let step = if on_routes.contains(wall) {
                shortest_path::step_out(&position.after(wall))
            } else {
                usual_step
            };
            let cost = match step {
                Some(step) => self.cost(cat, board.bit(step), open - Bits::of(bit), replies),
                None => SEALED,
            };
            turns.push(Turn { wall, step, cost });
        }
        turns.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        turns
    }

    /// The cost of a wall that leaves the cells of `open`, and after which `shortest_path` goes from `cat` to `step`.
    fn cost(&mut self, cat: usize, step: usize, open: Bits<W>, replies: Replies) -> f32 {
        let cost = self.cost_after_step(step, open);
        if replies == Replies::Expected {
            return cost;
        }
        let steps = self.board.arena.near(cat) & open;
        let highest = steps.iter().map(|step| self.cost_after_step(step, open)).fold(cost, f32::max);
        cost.midpoint(highest)
    }

    fn cost_after_step(&mut self, step: usize, open: Bits<W>) -> f32 {
        if self.board.arena.inner.has(step) {
            self.outlook.against_wary_cat(step, open)
        } else {
            f32::INFINITY
        }
    }
}
