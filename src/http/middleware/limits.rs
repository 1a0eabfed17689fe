//! Refusing requests past the limits on connections and on a client's rate.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, MatchedPath, Request, State};
use axum::middleware::Next;
use axum::response::Response;

use super::rate_limit::RateLimiter;
use crate::http::forwarded::client_of;
use crate::http::problem::Problem;
use crate::http::routes::meta::is_probe;
use crate::http::routes::page::is_page;
use crate::http::state::AppState;
use crate::limits::Limit;

/// An extension that marks a request whose connection is past the limit.
#[derive(Clone, Copy)]
pub struct OverConnectionLimit;

pub async fn refuse_excess(
    State((state, limiter)): State<(AppState, Option<Arc<RateLimiter>>)>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let extensions = request.extensions();
    let route = extensions.get::<MatchedPath>().map_or("", MatchedPath::as_str);
    // Probes pass every limit, or an overloaded server would be taken for a dead one.
    if !is_probe(route) {
        if extensions.get::<OverConnectionLimit>().is_some() {
            return Err(Limit::Connections.refuse_briefly().into());
        }
        // A browser loads dozens of the page's files at once, and does not ask again for one that was refused.
        if let Some(limiter) = limiter.filter(|_| !is_page(route)) {
            let peer = extensions.get::<ConnectInfo<SocketAddr>>();
            let peer = peer.map_or(Ipv4Addr::LOCALHOST.into(), |peer| peer.ip());
            limiter.admit(client_of(peer, request.headers(), &state.config.trusted_proxies))?;
        }
    }
    Ok(next.run(request).await)
}
