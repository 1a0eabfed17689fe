//! Checking a saved proof.

use serde::Deserialize;

use super::setup;
use crate::games::cat::Side;
use crate::games::cat::proof::{self, Fault, Proof};
use crate::wire::cat::answers::Winner;
use crate::wire::cat::proof::{AnyCell, ProofInput};
use crate::wire::input::text::decode_lossy;
use crate::wire::input::{InputError, json};

/// Reads a saved reply of `/cat/proof`, and returns its proof if the proof is valid.
pub fn check_proof(bytes: &[u8]) -> Result<Proof, InputError> {
    let input = json::from_body(bytes).map_err(|error| failed_download(bytes).unwrap_or(error))?;
    let proof = read_proof(input)?;
    match proof::check(&proof) {
        Ok(()) => Ok(proof),
        Err(Fault { lemma: Some(index), flaw }) => Err(bad_lemma(index, &flaw.to_string())),
        Err(Fault { lemma: None, flaw }) => {
            Err(InputError::invalid(format!("The claim does not hold: {flaw}.")))
        }
    }
}

fn read_proof(input: ProofInput) -> Result<Proof, InputError> {
    let winner = match input.winner {
        Winner::Cat if input.proved => Side::Cat,
        Winner::Catcher if input.proved => Side::Catcher,
        _ => {
            let detail = "This reply proves nothing. Ask again with a larger `budget_ms`.";
            return Err(InputError::invalid(detail));
        }
    };
    let game = setup::game(&input.position)?;
    if game.start().walls_left().is_some() {
        return Err(InputError::invalid("No proof is about a game with `max_walls`. Remove that field."));
    }
    let position = game.position();

    let mut lemmas = Vec::with_capacity(input.lemmas.0.len());
    for (index, given) in input.lemmas.0.into_iter().enumerate() {
        let Some(lemma) = given.lemma() else {
            return Err(bad_lemma(index, "it must have exactly one of `threats`, `answers` and `sealed`"));
        };
        lemmas.push(lemma);
    }
    Ok(Proof { position, winner, first_move: input.r#move.map(AnyCell::cell), lemmas })
}

fn bad_lemma(index: usize, reason: &str) -> InputError {
    InputError::invalid(format!("Lemma {index} does not hold: {reason}."))
}

/// Returns an error that explains a failed download, or `None` if `bytes` does not look like one. When a request fails,
/// `curl -s` saves either the server's error reply or an empty file.
fn failed_download(bytes: &[u8]) -> Option<InputError> {
    #[derive(Deserialize)]
    struct SavedProblem {
        detail: String,
    }

    let text = decode_lossy(bytes);
    if text.trim().is_empty() {
        return Some(InputError::invalid("The input is empty. Give a reply of /cat/proof."));
    }
    let SavedProblem { detail } = serde_json::from_str(&text).ok()?;
    Some(InputError::invalid(format!("This is not a proof, because the server refused: {detail}")))
}
