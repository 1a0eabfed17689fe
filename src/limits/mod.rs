//! Shares the server among its clients: who counts as a client, how much of a limit each may hold, in what order they
//! are served, and how a request is refused.

mod caller;
mod client;
mod guarded;
mod keyed_semaphore;
mod quota;
mod refusal;
mod request_memory;
mod requester;
mod turns;

pub use caller::Caller;
pub use client::Client;
pub(crate) use guarded::guarded;
pub use keyed_semaphore::KeyedSemaphore;
pub(crate) use keyed_semaphore::Permit;
pub(crate) use quota::{Ledger, RESERVE_DIVISOR, fair_share};
pub use quota::{Quota, Share};
pub use refusal::Limit;
pub(crate) use refusal::Refusal;
pub(crate) use request_memory::{RequestMemory, SMALL_REQUEST_BYTES};
pub use requester::{RequestKind, Requester};
pub(crate) use turns::Turns;
