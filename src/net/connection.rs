//! Serves one connection, from its first byte until it ends, times out or is evicted.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::ConnectInfo;
use axum::http::header::{CONNECTION, CONTENT_TYPE, EXPECT};
use axum::http::{HeaderValue, Request, StatusCode};
use axum::response::Response;
use hyper::body::Incoming;
use hyper::server::conn::http1::Builder;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_util::sync::CancellationToken;
use tower::{Service, ServiceExt};

use super::activity::Phase;
use super::config::{ConnectionConfig, Hooks};
use super::reply_body::one_piece_at_a_time;
use super::slots::Slot;
use super::socket::Socket;
use super::timeouts::wait_for_drop;
use super::{last_reply, request_body};
use crate::limits::{Client, Quota};

/// The size to which hyper's buffer may grow. It bounds a request's head, and how much of a body a connection holds.
const MAX_BUFFER_BYTES: usize = 64 << 10;

/// How many connections may let their buffer grow at the same time. [`Socket`] enforces this.
const MAX_LARGE_BUFFERS: usize = 32;

/// Everything that the connections share.
pub(crate) struct Server<S> {
    config: ConnectionConfig,
    service: S,
    hooks: Box<dyn Hooks>,
    builder: Builder,
    large_buffers: Quota<Client>,
    /// Once this is cancelled, each connection ends as soon as its request in flight is answered.
    pub closing: CancellationToken,
}

impl<S: Service<Request<Body>, Response = Response, Error = Infallible> + Clone> Server<S> {
    pub(crate) fn new(config: ConnectionConfig, service: S, hooks: impl Hooks) -> Self {
        let mut builder = Builder::new();
        builder.max_buf_size(MAX_BUFFER_BYTES);
        // `wait_for_drop` applies the time-out for heads instead.
        builder.header_read_timeout(None);

        Self {
            config,
            service,
            hooks: Box::new(hooks),
            builder,
            large_buffers: Quota::new(MAX_LARGE_BUFFERS),
            closing: CancellationToken::new(),
        }
    }

    /// Answers the requests on `stream` until the connection ends.
    pub(crate) async fn serve(self: Arc<Self>, stream: TcpStream, peer: SocketAddr, slot: Slot) {
        self.hooks.opened();
        // A failure here only costs latency, on a connection that is most likely dead already.
        let _ = stream.set_nodelay(true);

        let activity = &slot.activity;
        let service = hyper::service::service_fn(|request| self.answer(request, &slot, peer));
        let socket = Socket::new(stream, Arc::clone(activity), self.large_buffers.clone());
        let mut connection = self.builder.serve_connection(TokioIo::new(socket), service);

        let mut must_drop = pin!(wait_for_drop(activity, &self.config));
        // Polling a token locks it. With a child token each, the connections do not contend for one lock.
        let mut closing = pin!(self.closing.child_token().cancelled_owned());
        let mut is_shutting_down = false;
        // The reason is `None` if the connection ends without the server having to drop it.
        let drop_reason = loop {
            tokio::select! {
                biased;
                _ = &mut connection => break None,
                reason = &mut must_drop => break Some(reason),
                () = &mut closing, if !is_shutting_down => {
                    std::pin::Pin::new(&mut connection).graceful_shutdown();
                    is_shutting_down = true;
                }
            }
        };

        if let Some(reason) = drop_reason {
            self.hooks.dropped(reason);
            let phase = activity.phase();
            let parts = connection.into_parts();
            // Reply only if a request has begun. Otherwise the client would mistake this for the reply to its next one.
            if has_partial_request(phase, &parts.read_buf) {
                let stream = parts.io.into_inner().stream;
                last_reply::send_and_close(stream, &self.hooks.last_reply(reason));
            }
        }
        self.hooks.closed();
    }

    /// Passes one request to the service, and decides whether the connection stays open after the reply.
    async fn answer(
        &self,
        mut request: Request<Incoming>,
        slot: &Slot,
        peer: SocketAddr,
    ) -> Result<Response, Infallible> {
        let activity = &slot.activity;
        activity.enter(Phase::Working);
        request.extensions_mut().insert(ConnectInfo(peer));

        let client = self.hooks.client(peer.ip(), request.headers());
        let is_within_limit = slot.claim_for(client);
        if !is_within_limit {
            self.hooks.mark_over_limit(request.extensions_mut());
        }

        let expects_continue = request.headers().contains_key(EXPECT);
        let mut response = self.service.clone().oneshot(request_body::watch(request, activity)).await?;
        let had_unread_body = request_body::discard_rest(activity);

        // A client that is waiting for `100 Continue` may never send its body. If the connection stayed open, the
        // server would mistake the next request for that body, and discard it.
        let body_may_never_come = had_unread_body && expects_continue;
        let is_stream = is_event_stream(&response);
        let timed_out = response.status() == StatusCode::REQUEST_TIMEOUT;
        if body_may_never_come || is_stream || timed_out || !is_within_limit {
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        }

        activity.enter(if is_stream { Phase::Streaming } else { Phase::Replying });
        Ok(response.map(one_piece_at_a_time))
    }
}

/// Whether the client has begun a request and not finished it. `buffered` is what hyper has read but not yet parsed.
fn has_partial_request(phase: Phase, buffered: &[u8]) -> bool {
    match phase {
        Phase::Body => true,
        Phase::Head => !buffered.trim_ascii().is_empty(),
        _ => false,
    }
}

fn is_event_stream(response: &Response) -> bool {
    response.headers().get(CONTENT_TYPE).is_some_and(|media_type| media_type == "text/event-stream")
}
