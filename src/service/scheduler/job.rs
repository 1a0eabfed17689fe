//! The unit of work that a lane runs, and its result.

use std::any::Any;
use std::time::Duration;

use super::queue::Ticket;
use super::work_memory::MemoryNeed;
use crate::limits::{Caller, Refusal};

/// The value that a job's work returns. It is boxed so that the lanes are compiled once, and not for each type.
pub(crate) type JobOutput = Box<dyn Any + Send>;

/// `Ok(None)` means that the job outgrew its lane or could not start at once, and must be tried in another lane.
pub(crate) type JobResult = Result<Option<JobOutput>, SchedulerError>;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SchedulerError {
    /// The lane's queue is full.
    #[error(transparent)]
    Busy(Refusal),
    #[error("a job panicked")]
    Panicked,
}

pub(crate) struct Job {
    /// Holding the caller keeps the request's memory counted while the work runs, even if the client has left.
    pub caller: Caller,
    pub ticket: Ticket,
    /// How many bytes the work holds for its input and its reply while it runs.
    pub memory: usize,
    /// The longest that the work will run, if that is known. It is used only to tell refused clients when to retry.
    pub max_time: Option<Duration>,
    /// The work returns `None` if it outgrew its lane.
    pub work: Box<dyn FnOnce() -> Option<JobOutput> + Send>,
}

impl Job {
    pub(crate) fn memory_need(&self) -> MemoryNeed {
        MemoryNeed::new(self.caller.requester.client, self.ticket.id, self.memory)
    }
}
