//! Checking a saved proof.

use serde::Deserialize;

use super::setup;
use crate::games::cat::Side;
use crate::games::cat::proof::{self, Fault, Proof};
use crate::wire::cat::answers::Winner;
use crate::wire::cat::proof::{AnyCell, LemmaInput, ProofInput};
use crate::wire::input::text::lossy;
use crate::wire::input::{InputError, json};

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
