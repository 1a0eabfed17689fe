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
pub use guarded::guarded;
pub use keyed_semaphore::{KeyedSemaphore, Permit};
pub use quota::{Ledger, Quota, RESERVE_DIVISOR, Share, fair_share};
pub use refusal::{Limit, Refusal};
pub use request_memory::{RequestMemory, SMALL_REQUEST_BYTES};
pub use requester::{RequestKind, Requester};
pub use turns::Turns;
