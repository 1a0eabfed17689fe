//! What nimcat does for its users, without HTTP: the use cases in `cat` and `nim`, and what they draw on.

mod budget;
pub mod cat;
mod error;
pub mod nim;
pub mod opponent;
pub(crate) mod problem;
pub mod scheduler;
mod search_thread;
mod services;
pub mod sessions;

pub(crate) use budget::{DEFAULT_BUDGET, DEFAULT_BUDGET_MS, budget_lasting};
pub(crate) use error::ServiceError;
pub(crate) use search_thread::{on_search_thread, search_thread};
pub use services::ServiceConfig;
pub(crate) use services::Services;
