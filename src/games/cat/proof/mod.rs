//! Written proofs of who wins, which anyone can check without a search. `docs/background/reading-proofs.md` explains
//! the format of a proof.
//!
//! `lemma` defines what a proof is made of, `derive` turns what the solver found into a proof, and `check` verifies a
//! proof with no help from the solver.

mod check;
mod derive;
mod lemma;

pub use check::{Fault, ProofFlaw, check};
pub(crate) use derive::MAX_LEMMAS;
pub use derive::{Unproved, prove};
pub use lemma::{Answer, Argument, Lemma, Proof, Threat};
