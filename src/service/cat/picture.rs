//! The cells that an overlay marks in a picture of the board.

use super::enclosure::{EnclosureInput, enclosure};
use crate::games::budget::Budget;
use crate::games::cat::solver::Solver;
use crate::games::cat::{Game, coach};
use crate::service::ServiceError;
use crate::wire::cat::picture::{Marks, Overlay};

pub(crate) struct MarksInput {
    pub game: Game,
    pub overlay: Overlay,
}

pub(crate) fn marks(input: &MarksInput, budget: Budget) -> Result<Marks, ServiceError> {
    let game = &input.game;
    match input.overlay {
        Overlay::Analysis => {
            let (best, moves) = coach::analyse_moves(&mut Solver::new(budget), &game.position(), game.rule());
            Ok(Marks { winning: moves.winning, unknown: moves.unknown, best, ..Marks::default() })
        }
        Overlay::Enclosure => {
            let found = enclosure(&EnclosureInput { game: game.clone(), last_ring: None }, budget)?;
            let ring_holds = found.holds == Some(true);
            Ok(Marks { ring: found.ring, ring_holds, best: found.best_move, ..Marks::default() })
        }
    }
}
