//! The use cases of Circle the Cat. Start at `questions`, the table of everything that the solver can be asked.
//!
//! The moves of a running game are not here, but in [`Sessions`](super::sessions::Sessions).

mod analysis;
mod asking;
mod check_proof;
mod choose;
mod coaching;
mod create;
mod deal;
mod enclosure;
mod new_game;
mod par;
mod picture;
mod proof;
mod puzzle;
pub mod questions;
pub mod setup;
mod terms;

pub(crate) use analysis::AnalysisInput;
pub use asking::Question;
pub use check_proof::check_proof;
pub(crate) use create::{create_session, deal_record};
pub(crate) use deal::random_seed;
pub(crate) use enclosure::EnclosureInput;
pub use new_game::NewGame;
pub(crate) use par::ParInput;
pub(crate) use picture::MarksInput;
