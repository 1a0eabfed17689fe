//! Finding out which client a request is from, and making the request wait for its turn.

use std::net::SocketAddr;

use axum::extract::{ConnectInfo, MatchedPath, Request, State};

use super::limits::OverConnectionLimit;
use crate::http::forwarded::client_of;
use crate::http::routes::cat::is_move;
use crate::http::routes::meta::is_probe;
use crate::http::state::AppState;
use crate::limits::{Caller, Client, RequestKind, Requester};

/// Waits for the request's turn, and gives the request its [`Caller`] as an extension.
pub(crate) async fn identify(State(state): State<AppState>, mut request: Request) -> Request {
    let client = match request.extensions().get::<ConnectInfo<SocketAddr>>() {
        Some(peer) => client_of(peer.ip(), request.headers(), &state.config.trusted_proxies),
        // The request came without a socket, as in a test.
        None => Client::default(),
    };
    let kind = match request.extensions().get::<MatchedPath>().map(MatchedPath::as_str) {
        Some(route) if is_move(route) => RequestKind::Move,
        Some(route) if is_probe(route) => RequestKind::Probe,
        _ => RequestKind::Other,
    };
    let requester = Requester { client, kind };

    // A request whose connection is past the limit does not wait. Only a few such connections are accepted, and each
    // must soon make way for the next.
    if request.extensions().get::<OverConnectionLimit>().is_none() {
        state.turns.wait(requester).await;
    }
    request.extensions_mut().insert(Caller::new(requester, &state.request_memory));
    request
}
