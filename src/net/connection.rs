//! One connection, from its first byte until it ends, times out or is evicted.
//!
//! hyper has a time-out for heads, but it also closes idle connections, and says nothing to the client.

use std::convert::Infallible;
use std::io::{Read, Write};
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use axum::body::Body;
use axum::extract::ConnectInfo;
use axum::http::header::{CONNECTION, CONTENT_TYPE, EXPECT};
use axum::http::{HeaderValue, Request, StatusCode};
use axum::response::Response;
use hyper::body::Incoming;
use hyper::server::conn::http1::Builder;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;
use tower::{Service, ServiceExt};

use super::activity::Phase;
use super::config::{ConnectionConfig, DropReason, Hooks};
use super::reply_body::one_piece_at_a_time;
use super::request_body;
use super::slots::Slot;
use super::socket::Socket;
use crate::limits::{Client, Quota};

/// Bounds a request's head, and what a connection holds of a body.
const MAX_BUFFER_BYTES: usize = 64 * 1024;
/// How many connections may have a buffer of that size.
const MAX_LARGE_BUFFERS: usize = 32;
/// How long a surplus connection may keep the server waiting.
const SURPLUS_TIMEOUT: Duration = Duration::from_secs(1);
/// A stream writes at least every 15 seconds, so after this long its reader has stopped taking it.
const STREAM_TIMEOUT: Duration = Duration::from_secs(60);

/// What all connections share.
pub struct Server<S> {
    config: ConnectionConfig,
    service: S,
    hooks: Box<dyn Hooks>,
    builder: Builder,
    large_buffers: Quota<Client>,
    /// Once this is cancelled, each connection ends after its request in flight.
    pub closing: CancellationToken,
}

impl<S: Service<Request<Body>, Response = Response, Error = Infallible> + Clone> Server<S> {
    pub fn new(config: ConnectionConfig, service: S, hooks: impl Hooks) -> Self {
        let mut builder = Builder::new();
        builder.max_buf_size(MAX_BUFFER_BYTES).header_read_timeout(None);
        let large_buffers = Quota::new(MAX_LARGE_BUFFERS);
        Self {
            config,
            service,
            hooks: Box::new(hooks),
            builder,
            large_buffers,
            closing: CancellationToken::new(),
        }
    }

    pub async fn serve(self: Arc<Self>, stream: TcpStream, address: SocketAddr, slot: Slot) {
        self.hooks.opened();
        // A failure only costs latency, on a connection that is most likely dead already.
        let _ = stream.set_nodelay(true);
        let activity = &slot.activity;
        let service = hyper::service::service_fn(|request| self.answer(request, &slot, address));
        let socket = TokioIo::new(Socket::new(stream, Arc::clone(activity), self.large_buffers.clone()));
        let mut connection = self.builder.serve_connection(socket, service);
        let mut give_up = pin!(self.give_up(&slot));
        // Each turn of the loop locks the token that it waits on, so every connection has a child token of its own.
        let (mut closing, mut told) = (pin!(self.closing.child_token().cancelled_owned()), false);
        let reason = loop {
            tokio::select! {
                biased;
                _ = &mut connection => break None,
                reason = &mut give_up => break Some(reason),
                () = &mut closing, if !told => {
                    std::pin::Pin::new(&mut connection).graceful_shutdown();
                    told = true;
                }
            }
        };
        if let Some(reason) = reason {
            self.hooks.dropped(reason);
            let (phase, parts) = (activity.phase().0, connection.into_parts());
            // Where no request has begun, a reply would be taken for that of the next one.
            if phase == Phase::Body || (phase == Phase::Head && !parts.read_buf.trim_ascii().is_empty()) {
                close_with(parts.io.into_inner().stream, &self.hooks.last_reply(reason));
            }
        }
        self.hooks.closed();
    }

    async fn answer(
        &self,
        mut request: Request<Incoming>,
        slot: &Slot,
        address: SocketAddr,
    ) -> Result<Response, Infallible> {
        request.extensions_mut().insert(ConnectInfo(address));
        let activity = &slot.activity;
        activity.enter(Phase::Working);
        let is_within_limit = slot.claim_for(self.hooks.client(address.ip(), request.headers()));
        if !is_within_limit {
            self.hooks.mark_over_limit(request.extensions_mut());
        }
        let expects = request.headers().contains_key(EXPECT);
        let mut response = self.service.clone().oneshot(request_body::watch(request, activity)).await?;
        // A client that was waiting may never send its body, and its next request must not be taken for it.
        let unsure = request_body::discard_rest(activity) && expects;
        let streaming = response.headers().get(CONTENT_TYPE).is_some_and(|kind| kind == "text/event-stream");
        let stays = is_within_limit && response.status() != StatusCode::REQUEST_TIMEOUT;
        if streaming || unsure || !stays {
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        }
        activity.enter(if streaming { Phase::Streaming } else { Phase::Replying });
        Ok(response.map(one_piece_at_a_time))
    }

    /// Ends when the connection is to be dropped.
    async fn give_up(&self, slot: &Slot) -> DropReason {
        tokio::select! {
            biased;
            () = slot.activity.evicted.notified() => DropReason::Evicted,
            () = slot.activity.out_of_room.notified() => DropReason::Full,
            phase = self.time_out(slot) => match phase {
                _ if slot.activity.is_surplus() => DropReason::Full,
                Phase::Head => DropReason::HeaderTimeout,
                _ => DropReason::Idle,
            }
        }
    }

    /// Ends when the connection has been in one phase for too long. It looks only now and then, so that a request
    /// costs no timer.
    async fn time_out(&self, slot: &Slot) -> Phase {
        loop {
            let (head, idle) = if slot.activity.is_surplus() {
                (SURPLUS_TIMEOUT, SURPLUS_TIMEOUT)
            } else {
                (self.config.header_timeout, self.config.idle_timeout)
            };
            let ((phase, since), now) = (slot.activity.phase(), Instant::now());
            let next_look = now + head.min(idle).min(STREAM_TIMEOUT);
            let deadline = match phase {
                Phase::Head => since + head,
                Phase::Replying | Phase::Idle => since + idle,
                Phase::Streaming => since + STREAM_TIMEOUT,
                // The reader of a body keeps its own time.
                Phase::Body | Phase::Unread | Phase::Working => next_look,
            };
            if deadline <= now {
                return phase;
            }
            sleep_until(deadline.min(next_look)).await;
        }
    }
}

/// Writes a last reply and closes, without waiting for anything.
fn close_with(stream: TcpStream, reply: &Response<Vec<u8>>) {
    let mut bytes = format!("HTTP/1.1 {}\r\n", reply.status()).into_bytes();
    for (name, value) in reply.headers() {
        bytes.extend([name.as_str().as_bytes(), b": ", value.as_bytes(), b"\r\n"].concat());
    }
    let (date, length) = (httpdate::fmt_http_date(SystemTime::now()), reply.body().len());
    bytes.extend(format!("date: {date}\r\ncontent-length: {length}\r\nconnection: close\r\n\r\n").as_bytes());
    bytes.extend(reply.body());
    if let Ok(mut stream) = stream.into_std() {
        // Closing with unread bytes would reset the connection, and the reply might be lost with it.
        let _ = stream.read(&mut [0; 16 * 1024]);
        let _ = stream.write_all(&bytes);
    }
}
