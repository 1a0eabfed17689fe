//! `nimcat check`, which verifies a saved proof.

use std::path::Path;

use super::streams::{InputFile, print};
use crate::service::cat::check_proof;
use crate::wire::input::text::counted;

/// The largest proof fits in this, even if it was saved with indentation.
const MAX_PROOF_MIB: usize = 512;

pub(crate) fn run(file: Option<&Path>) -> Result<(), String> {
    let bytes = InputFile::open(file)?.read_all(MAX_PROOF_MIB)?;
    let proof = check_proof(&bytes).map_err(|error| error.detail)?;
    let lemmas = counted(proof.lemmas.len() as u64, "lemma");
    print([format!("The {} wins, by {lemmas}.\n", proof.winner)])
}
