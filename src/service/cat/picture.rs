//! The cells that an overlay marks in a picture of the board.

use super::enclosure::{EnclosureInput, enclosure};
use crate::games::budget::Budget;
use crate::games::cat::Game;
use crate::games::cat::coach::{Fact, analyse_only};
use crate::games::cat::solver::{ProvedMoves, Solver};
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
            let facts = [Fact::Winner, Fact::BestMove, Fact::ProvedMoves];
            let found = analyse_only(&mut Solver::new(budget), &game.position(), game.rule(), &facts);
            let ProvedMoves { winning, unknown } = found.moves;
            Ok(Marks { winning, unknown, best: found.best_move, ..Marks::default() })
        }
        Overlay::Enclosure => {
            let found = enclosure(&EnclosureInput { game: game.clone(), last_ring: None }, budget)?;
            let ring_holds = found.holds == Some(true);
            Ok(Marks { ring: found.ring, ring_holds, best: found.best_move, ..Marks::default() })
        }
    }
}
