//! What the owner of a server decides.

use std::net::IpAddr;
use std::time::Duration;

use axum::http::{Extensions, HeaderMap, Response};

use crate::limits::Client;

#[derive(Clone, Copy, Debug)]
pub struct ConnectionConfig {
    pub max_connections: usize,
    /// The time for a request's head.
    pub header_timeout: Duration,
    /// The time between requests, or for which a reply can wait to be taken.
    pub idle_timeout: Duration,
}

impl Default for ConnectionConfig {
    fn default() -> Self {
        Self {
            max_connections: 4096,
            header_timeout: Duration::from_secs(10),
            // Load balancers commonly reuse a connection for 60 seconds, and must be the side that closes it.
            idle_timeout: Duration::from_secs(75),
        }
    }
}

/// Why the server gives up on a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DropReason {
    /// It came past the limit and stalled, or there was no memory for its long head.
    Full,
    /// It had stalled, and made way for another.
    Evicted,
    HeaderTimeout,
    Idle,
}

/// What the application hears of connections, and has to say about them.
pub trait Hooks: Send + Sync + 'static {
    fn opened(&self);

    fn closed(&self);

    fn dropped(&self, reason: DropReason);

    /// The reply to a request that is cut short by the drop of its connection.
    fn last_reply(&self, reason: DropReason) -> Response<Vec<u8>>;

    /// Who sent a request with these headers over a connection from `peer`.
    fn client(&self, peer: IpAddr, headers: &HeaderMap) -> Client;

    /// Marks a request whose connection is past the limit. The service decides whether to refuse it.
    fn mark_over_limit(&self, request: &mut Extensions);
}
