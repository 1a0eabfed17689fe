//! A cat that heads where it keeps two ways out, so that no single wall stops it.

use std::cmp::Reverse;

use super::description::{CatBehaviour, MoveChooser, MoveCost, StepModel, StrategyDescription};
use crate::games::cat::paths::{nearest, two_distance, two_distance_levels};
use crate::games::cat::{Cell, CellSet, Position};

pub(super) const DESCRIPTION: StrategyDescription = StrategyDescription {
    as_cat: Some(CatBehaviour { step_model: StepModel::ReachableCells, avoids_dead_ends: true }),
    plays_catcher: false,
    is_optimal: false,
    uses_heading: false,
    move_cost: MoveCost::Small,
    chooser: MoveChooser::Heuristic(|position, _heading| step(position)),
};

const NO_SCORE: u16 = u16::MAX;

pub fn step(position: &Position) -> Option<Cell> {
    ranked(position).first().copied()
}

/// The cat's steps, best first: by the two-distance left after the worst wall, then before any wall, then by
/// the shortest routes, and with no way out by the room to move.
pub fn ranked(position: &Position) -> Vec<Cell> {
    let (exits, open) = (position.size().edge(), position.reach());
    let steps: Vec<Cell> = position.steps().collect();
    let mut ranks: Vec<_> = (steps.iter().zip(after_worst_wall(&steps, exits, open)))
        .map(|(&step, worst)| {
            let score = two_distance(CellSet::of(step), exits, open).unwrap_or(NO_SCORE);
            let way = nearest(CellSet::of(step), exits, open)
                .first()
                .map(|(_, way)| (way.length, Reverse(way.routes)));
            let room = step.around().filter(|&cell| open.contains(cell)).count();
            ((!exits.contains(step), worst, score, way, Reverse(room)), step)
        })
        .collect();
    ranks.sort_by_key(|&(rank, _)| rank);
    ranks.into_iter().map(|(_, step)| step).collect()
}

/// For each step, the best two-distance among the cells next to it once the catcher has placed his best wall.
fn after_worst_wall(steps: &[Cell], exits: CellSet, open: CellSet) -> Vec<u16> {
    let onward: Vec<CellSet> = steps.iter().map(|&step| CellSet::of(step).neighbours()).collect();
    let scores = |open: CellSet| {
        let mut scores = vec![NO_SCORE; steps.len()];
        for (level, scored) in (0..).zip(two_distance_levels(exits, open)) {
            for (score, &onward) in scores.iter_mut().zip(&onward) {
                if *score == NO_SCORE && !(scored & onward).is_empty() {
                    *score = level;
                }
            }
            if !scores.contains(&NO_SCORE) {
                break;
            }
        }
        scores
    };
    let mut worst = scores(open);
    // A wall on a cell without a score changes no score.
    for wall in two_distance_levels(exits, open).last().unwrap_or_default().iter() {
        for ((worst, score), &step) in worst.iter_mut().zip(scores(open.without(wall))).zip(steps) {
            if step != wall {
                *worst = score.max(*worst);
            }
        }
    }
    worst
}
