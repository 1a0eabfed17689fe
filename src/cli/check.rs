//! `nimcat check`, which verifies a saved proof.

use std::path::Path;

use super::streams::{Input, print};
use crate::service::cat::check_proof;
use crate::wire::input::text::counted;

/// Ample for the most lemmas, even when they are printed with indentation.
const MAX_PROOF_MIB: usize = 512;

pub fn run(file: Option<&Path>) -> Result<(), String> {
    let proof = check_proof(&Input::open(file)?.whole(MAX_PROOF_MIB)?).map_err(|error| error.detail)?;
    print([format!("The {} wins, by {}.\n", proof.winner, counted(proof.lemmas.len() as u64, "lemma"))])
}
