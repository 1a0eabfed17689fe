//! The settings and the callbacks that an application gives to [`serve`](super::serve).

use std::net::IpAddr;
use std::time::Duration;

use axum::http::{Extensions, HeaderMap, Response};

use crate::limits::Client;

#[derive(Clone, Copy, Debug)]
pub struct ConnectionConfig {
    pub(crate) max_connections: usize,
    /// How long a client may take to send a request's head, which is its request line and headers.
    pub(crate) header_timeout: Duration,
    /// How long a connection may sit between requests, or leave a reply unread.
    pub idle_timeout: Duration,
}

impl Default for ConnectionConfig {
    fn default() -> Self {
        Self {
            max_connections: 4096,
            header_timeout: Duration::from_secs(10),
            // Load balancers commonly keep an idle connection for 60 seconds. This is longer, so that the load
            // balancer closes first and never sends a request on a connection that the server is closing.
            idle_timeout: Duration::from_secs(75),
        }
    }
}

/// Why the server drops a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DropReason {
    /// The connection stalled while it was over the limit, or it sent a long head while no large read buffer was free.
    Full,
    /// The connection had stalled, and its slot was given to another.
    Evicted,
    /// A request's head did not arrive in time.
    HeaderTimeout,
    /// The client sent no further request, or stopped reading a reply.
    Idle,
}

/// Callbacks that tell the application about connections, and ask it for what only it knows.
pub(crate) trait Hooks: Send + Sync + 'static {
    fn opened(&self);

    fn closed(&self);

    /// This is called before [`closed`](Self::closed) when the server drops the connection.
    fn dropped(&self, reason: DropReason);

    /// Builds the reply to a request that was still arriving when its connection was dropped.
    fn last_reply(&self, reason: DropReason) -> Response<Vec<u8>>;

    /// Identifies the client behind a request. `peer` is the other end of the connection, and may be a proxy.
    fn client(&self, peer: IpAddr, headers: &HeaderMap) -> Client;

    /// Marks a request whose connection is over the limit. The service then decides whether to refuse the request.
    fn mark_over_limit(&self, request: &mut Extensions);
}
