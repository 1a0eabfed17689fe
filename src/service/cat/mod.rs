//! The use cases of Circle the Cat. Playing on in a session is [`Sessions`](super::sessions::Sessions).

mod check_proof;
mod choose;
mod create;
mod deal;
mod par;
mod proof;
pub mod questions;
pub mod setup;

pub use check_proof::check_proof;
pub use choose::choose_move;
pub use create::create_session;
pub use par::{find_par, par_against};
pub use proof::{find_proof, proof_of};
