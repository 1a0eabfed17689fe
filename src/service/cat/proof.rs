//! Finding a proof of who wins.

use super::setup;
use crate::games::budget::Budget;
use crate::games::cat::Game;
use crate::games::cat::proof::{self, MAX_LEMMAS, Unproved};
use crate::service::ServiceError;
use crate::wire::cat::proof::ProofView;
use crate::wire::input::InputError;

pub(crate) fn proof(game: &Game, budget: Budget) -> Result<ProofView, ServiceError> {
    setup::refuse_wall_limit(game, "A proof")?;
    let position = game.position();
    match proof::prove(budget, &position, game.rule()) {
        Ok(proof) => Ok(proof.into()),
        Err(Unproved::Stopped) => Ok(ProofView::unproved(&position)),
        Err(Unproved::TooManyLemmas) => Err(too_big(&format!("The proof has more than {MAX_LEMMAS} lemmas"))),
        Err(Unproved::NoRoom) => {
            Err(too_big("The proof does not fit the memory that this server gives a search"))
        }
    }
}

fn too_big(cause: &str) -> ServiceError {
    InputError::too_big(format!("{cause}. Ask `/cat/verdict` for the winner, or prove a later position."))
        .into()
}
