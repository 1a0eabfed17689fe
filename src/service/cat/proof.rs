//! Finding a proof of who wins.

use std::time::Duration;

use crate::games::budget::Budget;
use crate::games::cat::Game;
use crate::games::cat::proof::{self, MAX_LEMMAS, Unproved};
use crate::limits::Caller;
use crate::service::scheduler::Cost;
use crate::service::{ServiceError, Services};
use crate::wire::cat::answers::OfSession;
use crate::wire::cat::proof::ProofView;
use crate::wire::input::InputError;
use crate::wire::output::encode;

/// The proof as JSON, with `version` if it is about a session. It can be large, so it is written as part of the work.
pub async fn find_proof(
    services: &Services,
    caller: &Caller,
    game: Game,
    version: Option<u64>,
    time: Duration,
) -> Result<Vec<u8>, ServiceError> {
    let work = move |budget: Budget| {
        proof_of(budget, &game).map(|answer| match version {
            Some(version) => encode(&OfSession { answer, version }),
            None => encode(&answer),
        })
    };
    Ok(services.scheduler.search(caller, Cost::default(), Some(time), work).await??)
}

pub fn proof_of(budget: Budget, game: &Game) -> Result<ProofView, InputError> {
    let too_big = |cause: &str| {
        InputError::too_big(format!("{cause}. Ask `/cat/verdict` for the winner, or prove a later position."))
    };
    match proof::prove(budget, &game.position(), game.rule()) {
        Ok(proof) => Ok(proof.into()),
        Err(Unproved::Stopped) => Ok(ProofView::unproved(&game.position())),
        Err(Unproved::TooManyLemmas) => Err(too_big(&format!("The proof has more than {MAX_LEMMAS} lemmas"))),
        Err(Unproved::NoRoom) => {
            Err(too_big("The proof does not fit the memory that this server gives a search"))
        }
    }
}
