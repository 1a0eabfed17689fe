//! Refusing requests past the limits on connections and on a client's rate.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, MatchedPath, Request, State};
use axum::middleware::Next;
use axum::response::Response;

use super::rate_limit::RateLimiter;
use crate::http::problem::Problem;
use crate::http::routes::meta::is_probe;

/// An extension that marks a request whose connection is past the limit.
#[derive(Clone, Copy)]
pub struct OverConnectionLimit;

pub async fn refuse_excess(
    State(limiter): State<Option<Arc<RateLimiter>>>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let extensions = request.extensions();
    // Probes pass every limit, or an overloaded server would be taken for a dead one.
    if !extensions.get::<MatchedPath>().is_some_and(|route| is_probe(route.as_str())) {
        if extensions.get::<OverConnectionLimit>().is_some() {
            return Err(Problem::too_many_connections());
        }
        if let Some(limiter) = limiter {
            let peer = extensions.get::<ConnectInfo<SocketAddr>>();
            limiter.admit(peer.map_or(Ipv4Addr::LOCALHOST.into(), |peer| peer.ip()), request.headers())?;
        }
    }
    Ok(next.run(request).await)
}
