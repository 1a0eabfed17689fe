//! A player of either side that picks evenly among the legal moves.
//!
//! The pick is a hash of the position and the game's seed, so a game can be replayed. Clients rely on that, so no edit
//! may change what this file computes.

use ring::digest::{Context, SHA256};

use super::description::{CatBehaviour, MoveChooser, MoveCost, StepModel, StrategyDescription};
use crate::games::cat::{Cell, Position};

pub(super) const DESCRIPTION: StrategyDescription = StrategyDescription {
    as_cat: Some(CatBehaviour { step_model: StepModel::WholeBoard, avoids_dead_ends: false }),
    plays_catcher: true,
    is_optimal: false,
    uses_heading: false,
    move_cost: MoveCost::Negligible,
    chooser: MoveChooser::Seeded(choose),
};

fn choose(position: &Position, seed: u64) -> Option<Cell> {
    let moves = position.moves();
    // With 64 bits and at most 960 moves, the bias of taking a remainder is below 2^-54.
    let index = hash(position, seed).checked_rem(moves.len() as u64)?;
    moves.iter().nth(index as usize)
}

fn hash(position: &Position, seed: u64) -> u64 {
    let size = position.size();
    let cat = position.cat();

    let mut context = Context::new(&SHA256);
    context.update(&seed.to_le_bytes());
    context.update(&[size.rows(), size.cols(), cat.row, cat.col, position.to_move() as u8]);
    for row in 0..size.rows() {
        context.update(&position.walls().row(row).to_le_bytes());
    }
    let digest = context.finish();
    u64::from_le_bytes(*digest.as_ref().first_chunk().expect("the digest has 32 bytes"))
}
