//! Proofs of who wins that anyone can check. `docs/proofs.md` explains them.
//!
//! `derive` turns what the solver found into a proof, and `check` verifies one with no help from the solver.

mod check;
mod derive;
mod lemma;

pub use check::{Fault, ProofFlaw, check};
pub use derive::{MAX_LEMMAS, Unproved, prove};
pub use lemma::{Answer, Argument, Lemma, Proof, Threat};
