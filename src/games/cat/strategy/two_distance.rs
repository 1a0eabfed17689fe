//! A cat that heads where it keeps two ways out, so that no single wall stops it.
//!
//! It steers by the two-distance, which `paths.rs` defines, and looks one wall ahead.

use std::cmp::{Ordering, Reverse};

use super::description::{CatBehaviour, MoveChooser, MoveCost, StepModel, StrategyDescription};
use crate::games::cat::packed::{PackedBoard, Routes, Supported, TwoDistances, with_packed_board};
use crate::games::cat::paths::NO_TWO_DISTANCE;
use crate::games::cat::solver::SubGame;
use crate::games::cat::solver::bits::Bits;
use crate::games::cat::{Cell, Position};

pub(super) const DESCRIPTION: StrategyDescription = StrategyDescription {
    as_cat: Some(CatBehaviour { step_model: StepModel::TwoDistances, avoids_dead_ends: true }),
    plays_catcher: false,
    is_optimal: false,
    uses_heading: false,
    move_cost: MoveCost::Small,
    chooser: MoveChooser::Heuristic(|position, _heading| step(position)),
};

/// The tests by which steps are compared. Each breaks the ties of the one before it, and the first step clockwise from
/// the west wins a tie in all of them.
const CRITERIA: [Criterion; 5] = [
    Criterion::LeavesBoard,
    Criterion::TwoDistanceAfterWall,
    Criterion::TwoDistance,
    Criterion::ShortestRoutes,
    Criterion::OpenNeighbours,
];

#[derive(Clone, Copy)]
enum Criterion {
    /// A step onto the edge wins at once.
    LeavesBoard,
    /// The two-distance of the best step after this one, once the catcher has placed the most harmful wall.
    TwoDistanceAfterWall,
    TwoDistance,
    /// Shorter routes to the edge are better, and then more of them.
    ShortestRoutes,
    OpenNeighbours,
}

/// How a step does by one criterion. Lower is better, so a short distance comes first and then a large count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    distance: u16,
    count: Reverse<u128>,
}

impl Score {
    const WORST: Self = Self::of_distance(NO_TWO_DISTANCE);

    const fn of_distance(distance: u16) -> Self {
        Self { distance, count: Reverse(0) }
    }
}

pub(crate) fn step(position: &Position) -> Option<Cell> {
    best_steps(position, 1).first().copied()
}

/// The cat's steps, best first.
pub(crate) fn ranked_steps(position: &Position) -> Vec<Cell> {
    best_steps(position, usize::MAX)
}

/// Up to `max_count` of the steps of a cat that is not on the edge, best first.
fn best_steps(position: &Position, max_count: usize) -> Vec<Cell> {
    with_packed_board!(SubGame::board(position.size()), |board| {
        let cat = board.bit(position.cat());
        let open = board.pack(position.reach());
        let mut chooser = StepChooser::new(&board);

        let mut steps = board.arena.near(cat) & open;
        let mut ranked = Vec::new();
        while ranked.len() < max_count && !steps.is_empty() {
            let best = chooser.best_of(cat, steps, open).value;
            ranked.push(board.cell(best));
            steps = steps - Bits::of(best);
        }
        ranked
    })
}

/// Chooses this cat's steps on a packed board.
pub(crate) struct StepChooser<'a, const W: usize> {
    board: &'a PackedBoard<W>,
    two_distances: TwoDistances<'a, W>,
    routes: Routes<'a, W>,
}

impl<'a, const W: usize> StepChooser<'a, W> {
    pub(crate) fn new(board: &'a PackedBoard<W>) -> Self {
        Self { board, two_distances: TwoDistances::new(board), routes: Routes::new(board) }
    }

    /// The best of `steps`, which are some open neighbours of `cat`.
    ///
    /// Walls never improve a score. So as long as the best step keeps its own scores, it stays the best, and the
    /// support of the choice is that of those scores alone.
    pub(crate) fn best_of(&mut self, cat: usize, steps: Bits<W>, open: Bits<W>) -> Supported<usize, W> {
        let around = self.board.around(cat);
        let mut supports = around.map(Bits::of);
        let mut tied = steps;

        for criterion in CRITERIA {
            if tied.len() == 1 {
                break;
            }
            let rivals = tied;
            let mut best = Score::WORST;
            for (direction, &step) in around.iter().enumerate().filter(|&(_, &step)| rivals.has(step)) {
                let score = self.score(criterion, step, open, best);
                supports[direction] |= score.support;
                match score.value.cmp(&best) {
                    Ordering::Less => tied = Bits::of(step),
                    Ordering::Equal => tied |= Bits::of(step),
                    Ordering::Greater => {}
                }
                best = best.min(score.value);
            }
        }

        let direction = around.iter().position(|&step| tied.has(step)).expect("the cat has a step");
        Supported { value: around[direction], support: supports[direction] }
    }

    /// The score of `step`. If it is worse than `best`, any score that is worse than `best` may stand for it.
    #[inline(always)]
    fn score(
        &mut self,
        criterion: Criterion,
        step: usize,
        open: Bits<W>,
        best: Score,
    ) -> Supported<Score, W> {
        let by_distance = |distance: Supported<u16, W>| Supported {
            value: Score::of_distance(distance.value),
            support: distance.support,
        };
        match criterion {
            Criterion::LeavesBoard => {
                let stays_inside = self.board.arena.inner.has(step);
                Supported { value: Score::of_distance(stays_inside.into()), support: Bits::NONE }
            }
            Criterion::TwoDistanceAfterWall => {
                by_distance(self.two_distances.after_worst_wall(step, open, best.distance))
            }
            Criterion::TwoDistance => {
                by_distance(self.two_distances.least(Bits::of(step), open, best.distance))
            }
            Criterion::ShortestRoutes => self.score_routes(step, open),
            Criterion::OpenNeighbours => {
                let neighbours = self.board.neighbours(step) & open;
                let value = Score { distance: 0, count: Reverse(neighbours.len().into()) };
                Supported { value, support: neighbours }
            }
        }
    }

    /// Steps that are exits have no routes, and neither have the steps of a cat with no way out. In both cases that
    /// holds for all the steps that are still tied, so they stay tied.
    fn score_routes(&mut self, step: usize, open: Bits<W>) -> Supported<Score, W> {
        let onward = self.routes.find(step, open);
        self.routes.count();
        let count = onward.iter().map(|cell| self.routes.count_from(cell)).fold(0, u128::saturating_add);
        let value = Score { distance: self.routes.length() as u16, count: Reverse(count) };
        Supported { value, support: self.routes.cells() }
    }
}
