//! How a use case can fail.

use super::opponent::OpponentError;
use super::scheduler::SchedulerError;
use super::sessions::SessionError;
use crate::limits::Refusal;
use crate::wire::input::InputError;

#[derive(Debug, thiserror::Error)]
pub enum ServiceError {
    #[error(transparent)]
    Input(#[from] InputError),
    /// None of the boards that the seed offers meets the deal's condition. The text says what to change.
    #[error("{0}")]
    NoSuchDeal(String),
    #[error(transparent)]
    Session(#[from] SessionError),
    #[error(transparent)]
    Opponent(#[from] OpponentError),
    #[error(transparent)]
    Scheduler(#[from] SchedulerError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the service is stopping, and cut the work short")]
    Stopping,
    #[error("{0}")]
    Internal(String),
}
