//! Guesses at how far the catcher is from a win, by which searches choose the games to follow.
//!
//! A guess is called a *cost*, and is measured in walls. Its weights were found by trial. They decide which wins are
//! found, and never whether something is a win.

use super::board::PackedBoard;
use super::endings::{MAX_WALLS_NEEDED, pair_endings};
use super::routes::Routes;
use super::two_distances::TwoDistances;
use crate::games::cat::solver::bits::Bits;

/// What each step between the cat and the cell where it could be trapped adds to the cost.
const COST_PER_STEP_TO_ENDING: f32 = 0.35;

/// A cat that runs for the edge can be ambushed this many steps away.
const MAX_STEPS_TO_AMBUSH: usize = 8;
/// What each step between such a cat and the edge takes off the cost.
const GAIN_PER_STEP_TO_EDGE: f32 = 0.6;
/// Steps to the edge beyond this many gain nothing more.
const MAX_STEPS_TO_EDGE: usize = 6;

/// A wary cat's *room* is the cells within this many steps. It is seldom trapped anywhere else.
const ROOM_STEPS: usize = 3;
/// What each cell of that room adds to the cost.
const COST_PER_CELL_OF_ROOM: f32 = 0.3;
/// What each unit of a wary cat's two-distance takes off the cost.
const GAIN_PER_TWO_DISTANCE: f32 = 1.5;
/// A two-distance beyond this gains nothing more.
const MAX_TWO_DISTANCE: u16 = 9;

/// Works out costs on one board. The catcher is to move in every position that it is given.
pub(crate) struct Outlook<'a, const W: usize> {
    board: &'a PackedBoard<W>,
    routes: Routes<'a, W>,
    two_distances: TwoDistances<'a, W>,
}

impl<'a, const W: usize> Outlook<'a, W> {
    pub(crate) fn new(board: &'a PackedBoard<W>) -> Self {
        Self { board, routes: Routes::new(board), two_distances: TwoDistances::new(board) }
    }

    /// The cost against a cat that does not look ahead. It is lower when the cat is near a cell where it could be
    /// trapped, and when it is far from the edge.
    pub(crate) fn against_runner(&mut self, cat: usize, open: Bits<W>) -> f32 {
        let has_way_out = !self.routes.find(cat, open).is_empty();
        let steps_to_edge =
            if has_way_out { self.routes.length().min(MAX_STEPS_TO_EDGE) } else { MAX_STEPS_TO_EDGE };
        let nearby = self.board.within_steps(cat, open, MAX_STEPS_TO_AMBUSH);
        self.cheapest_ending(cat, open, nearby) - GAIN_PER_STEP_TO_EDGE * steps_to_edge as f32
    }

    /// The cost against a cat that allows for the catcher's walls. It is lower when the cat is near a cell where it
    /// could be trapped, when it has little room, and when one wall can leave it a high two-distance.
    pub(crate) fn against_wary_cat(&mut self, cat: usize, open: Bits<W>) -> f32 {
        let room = self.board.within_steps(cat, open, ROOM_STEPS);
        let two_distance = self.two_distances.after_worst_wall(cat, open, MAX_TWO_DISTANCE).value;
        self.cheapest_ending(cat, open, room) + COST_PER_CELL_OF_ROOM * room.len() as f32
            - GAIN_PER_TWO_DISTANCE * f32::from(two_distance.min(MAX_TWO_DISTANCE))
    }

    /// The least that it costs to trap the cat in `nearby`: the walls needed at some cell, plus a charge for its
    /// distance.
    fn cheapest_ending(&self, cat: usize, open: Bits<W>, nearby: Bits<W>) -> f32 {
        let mut min_cost = (MAX_WALLS_NEEDED + 1) as f32;
        for walls in (0..=MAX_WALLS_NEEDED).rev() {
            let endings = nearby & pair_endings(self.board, open, walls);
            // Fewer walls never have more endings.
            if endings.is_empty() {
                break;
            }

            let mut reached = Bits::of(cat);
            let mut steps = 0.0;
            while !reached.meets(endings) {
                reached |= self.board.arena.grow(reached) & nearby;
                steps += 1.0;
            }
            min_cost = min_cost.min(walls as f32 + COST_PER_STEP_TO_ENDING * steps);
        }
        min_cost
    }
}
