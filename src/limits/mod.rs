//! Sharing the server among its clients: who they are, how much of a limit each may hold, and why one is refused.

mod client;
mod quota;
mod refusal;

pub use client::Client;
pub use quota::{Ledger, Quota, Share, fair_share};
pub use refusal::{Limit, Refusal};
