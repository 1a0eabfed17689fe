//! Refusing requests past the limits on connections, on a client's rate, and on the memory of replies.

use std::sync::Arc;

use axum::extract::{MatchedPath, Request, State};
use axum::middleware::Next;
use axum::response::Response;

use super::rate_limit::RateLimiter;
use crate::http::config::Config;
use crate::http::reply_memory::count_until_taken;
use crate::http::routes::page::is_page;
use crate::limits::{Caller, Client, Limit, Quota, RequestKind, Requester};
use crate::service::problem::Problem;

/// An extension that marks a request whose connection is past the limit.
#[derive(Clone, Copy)]
pub(crate) struct OverConnectionLimit;

/// The most moves that are served at a time on connections past the limit.
///
/// The server accepts a few extra connections, so that it can tell their clients why they are refused. It serves moves
/// on them too. But a move may take long, and most extra connections must stay free for probes and quick refusals.
const MAX_MOVES_OVER_LIMIT: usize = 64;

pub(crate) struct RequestLimits {
    /// `None` if the operator has set no rate.
    rate: Option<RateLimiter>,
    moves_over_limit: Quota<Client>,
}

impl RequestLimits {
    pub(crate) fn new(config: &Config) -> Arc<Self> {
        let rate = config.rate_limit.map(RateLimiter::new);
        Arc::new(Self { rate, moves_over_limit: Quota::new(MAX_MOVES_OVER_LIMIT) })
    }
}

pub(crate) async fn refuse_excess(
    State(limits): State<Arc<RequestLimits>>,
    caller: Caller,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let Requester { client, kind } = caller.requester;

    // The permit is declared here so that it is held until the reply is ready.
    let mut _move_permit = None;
    if request.extensions().get::<OverConnectionLimit>().is_some() {
        let refusal = Limit::Connections.refuse_briefly();
        match kind {
            // Probes pass every limit, or an overloaded server would be taken for a dead one.
            RequestKind::Probe => {}
            RequestKind::Move => {
                let permit = limits.moves_over_limit.take_one(client).ok_or(refusal)?;
                _move_permit = Some(permit);
            }
            RequestKind::Continuation | RequestKind::Other => return Err(refusal.into()),
        }
    }

    if let Some(limiter) = &limits.rate
        && counts_towards_rate(&request, kind)
    {
        limiter.admit(client)?;
    }

    let response = next.run(request).await;
    count_until_taken(response, caller.memory).await
}

/// Probes do not count, and neither do the page's files. A browser loads dozens of files at once, and does not retry a
/// file that was refused.
fn counts_towards_rate(request: &Request, kind: RequestKind) -> bool {
    let route = request.extensions().get::<MatchedPath>();
    let is_page_file = route.is_some_and(|route| is_page(route.as_str()));
    kind != RequestKind::Probe && !is_page_file
}
