//! Handing out proofs, and checking them.

use std::time::Duration;

use serde::Deserialize;

use super::setup;
use crate::games::budget::Budget;
use crate::games::cat::proof::{self, Fault, MAX_LEMMAS, Proof, Unproved};
use crate::games::cat::{Game, Side};
use crate::limits::Caller;
use crate::service::scheduler::Cost;
use crate::service::{ServiceError, Services};
use crate::wire::cat::answers::{OfSession, Winner};
use crate::wire::cat::proof::{AnyCell, LemmaInput, ProofInput, ProofView};
use crate::wire::input::text::lossy;
use crate::wire::input::{InputError, json};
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

/// Reads a saved reply, and gives its proof if that holds.
pub fn check_proof(bytes: &[u8]) -> Result<Proof, InputError> {
    let input: ProofInput = json::from_body(bytes).map_err(|error| no_proof(bytes).unwrap_or(error))?;
    let winner = match input.winner {
        Winner::Cat if input.proved => Side::Cat,
        Winner::Catcher if input.proved => Side::Catcher,
        _ => {
            return Err(InputError::invalid(
                "This reply proves nothing. Ask again with a larger `budget_ms`.",
            ));
        }
    };
    let fails = |index: usize, why: &str| InputError::invalid(format!("Lemma {index} does not hold: {why}."));
    let lemma = |(index, lemma): (usize, LemmaInput)| {
        lemma
            .lemma()
            .ok_or_else(|| fails(index, "it must have exactly one of `threats`, `answers` and `sealed`"))
    };
    let proof = Proof {
        position: setup::game(&input.position)?.position(),
        winner,
        first_move: input.r#move.map(AnyCell::cell),
        lemmas: input.lemmas.0.into_iter().enumerate().map(lemma).collect::<Result<_, _>>()?,
    };
    match proof::check(&proof) {
        Ok(()) => Ok(proof),
        Err(Fault { lemma: Some(index), flaw }) => Err(fails(index, &flaw.to_string())),
        Err(Fault { lemma: None, flaw }) => {
            Err(InputError::invalid(format!("The claim does not hold: {flaw}.")))
        }
    }
}

/// Names what `curl -s` gives when its request fails: the server's problem, or nothing at all.
fn no_proof(bytes: &[u8]) -> Option<InputError> {
    #[derive(Deserialize)]
    struct Problem {
        detail: String,
    }
    let text = lossy(bytes);
    if text.trim().is_empty() {
        return Some(InputError::invalid("The input is empty. Give a reply of /cat/proof."));
    }
    let Problem { detail } = serde_json::from_str(&text).ok()?;
    Some(InputError::invalid(format!("This is no proof, for the server refused: {detail}")))
}
