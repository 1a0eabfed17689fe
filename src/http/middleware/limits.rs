//! Refusing requests past the limits on connections, on a client's rate, and on the memory of replies.

use std::sync::Arc;

use axum::extract::{MatchedPath, Request, State};
use axum::middleware::Next;
use axum::response::Response;

use super::rate_limit::RateLimiter;
use crate::http::config::Config;
use crate::http::problem::Problem;
use crate::http::reply_memory::count_until_taken;
use crate::http::routes::page::is_page;
use crate::limits::{Caller, Client, Limit, Quota, RequestKind, Requester};

/// An extension that marks a request whose connection is past the limit.
#[derive(Clone, Copy)]
pub struct OverConnectionLimit;

/// How many moves are served at once on connections that are past the limit. They may take long, so they must leave
/// most of those places to requests that are answered at once.
const MOVES_OVER_LIMIT: usize = 64;

pub struct RequestLimits {
    /// `None` if the operator has set no rate.
    rate: Option<RateLimiter>,
    moves_over_limit: Quota<Client>,
}

impl RequestLimits {
    pub fn new(config: &Config) -> Arc<Self> {
        let rate = config.rate_limit.map(RateLimiter::new);
        Arc::new(Self { rate, moves_over_limit: Quota::new(MOVES_OVER_LIMIT) })
    }
}

pub async fn refuse_excess(
    State(limits): State<Arc<RequestLimits>>,
    caller: Caller,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let Requester { client, kind } = caller.requester;
    let is_over_limit = request.extensions().get::<OverConnectionLimit>().is_some();
    let no_connection = Limit::Connections.refuse_briefly();
    let _place_over_limit = match kind {
        _ if !is_over_limit => None,
        // Probes pass every limit, or an overloaded server would be taken for a dead one.
        RequestKind::Probe => None,
        RequestKind::Move => Some(limits.moves_over_limit.take_one(client).ok_or(no_connection)?),
        RequestKind::Continuation | RequestKind::Other => return Err(no_connection.into()),
    };
    // A browser loads dozens of the page's files at once, and does not ask again for one that was refused.
    if let Some(limiter) = &limits.rate
        && kind != RequestKind::Probe
        && !request.extensions().get::<MatchedPath>().is_some_and(|route| is_page(route.as_str()))
    {
        limiter.admit(client)?;
    }
    count_until_taken(next.run(request).await, caller.memory).await
}
