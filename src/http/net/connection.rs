//! One connection, from its first byte until it ends, times out or is evicted.
//!
//! hyper has a time-out for heads, but it also closes idle connections, and says nothing to the client.

use std::convert::Infallible;
use std::io::{Read, Write};
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::http::header::{CONNECTION, CONTENT_TYPE};
use axum::http::{HeaderValue, Request, StatusCode};
use axum::response::Response;
use hyper::body::Incoming;
use hyper::server::conn::http1::Builder;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::census::Place;
use super::peer::{Phase, Socket};
use super::upload;
use crate::http::body::KIB;
use crate::http::problem::{Code, Problem};
use crate::http::{App, Caller, Config};

/// Bounds a request's head, and what a connection holds of a body.
const BUFFER: usize = 64 * KIB;
/// How long a surplus connection may keep the server waiting.
const SURPLUS_PATIENCE: Duration = Duration::from_secs(1);
/// A stream writes at least every 15 seconds, so after this long its reader has stopped taking it.
const STREAM_PATIENCE: Duration = Duration::from_secs(60);

/// What all connections share.
pub struct Host {
    app: App,
    builder: Builder,
    header_timeout: Duration,
    idle_timeout: Duration,
    closing: CancellationToken,
}

impl Host {
    /// Once `closing` is cancelled, each connection ends after its request in flight.
    pub fn new(app: App, config: &Config, closing: &CancellationToken) -> Self {
        let mut builder = Builder::new();
        builder.max_buf_size(BUFFER).header_read_timeout(None);
        let Config { header_timeout, idle_timeout, .. } = *config;
        Self { app, builder, header_timeout, idle_timeout, closing: closing.clone() }
    }

    pub async fn serve(self: Arc<Self>, stream: TcpStream, address: IpAddr, place: Place) {
        self.app.services.metrics.connections.inc();
        // A failure only costs latency, on a connection that is most likely dead already.
        let _ = stream.set_nodelay(true);
        let peer = &place.peer;
        let service = hyper::service::service_fn(|request| self.answer(request, &place, address));
        let socket = TokioIo::new(Socket { stream, peer: Arc::clone(peer) });
        let mut connection = self.builder.serve_connection(socket, service);
        let mut give_up = pin!(self.give_up(&place));
        // A child has its own lock, which every turn of this loop takes.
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
        if let Some((reason, problem)) = reason {
            self.app.services.metrics.dropped_connections.with_label_values(&[reason]).inc();
            let (phase, parts) = (peer.phase().0, connection.into_parts());
            // Where no request has begun, a reply would be taken for that of the next one.
            if phase == Phase::Body || (phase == Phase::Head && !parts.read_buf.trim_ascii().is_empty()) {
                part_with(parts.io.into_inner().stream, &problem);
            }
        }
        self.app.services.metrics.connections.dec();
    }

    pub fn turn_away(&self, stream: TcpStream) {
        self.app.services.metrics.dropped_connections.with_label_values(&["full"]).inc();
        part_with(stream, &Problem::too_many_connections());
    }

    async fn answer(
        &self,
        request: Request<Incoming>,
        place: &Place,
        address: IpAddr,
    ) -> Result<Response, Infallible> {
        let (peer, caller) = (&place.peer, Caller { address, crowded_out: !place.is_welcome() });
        peer.enter(Phase::Working);
        let mut response = self.app.answer(upload::follow(request, peer), caller).await;
        let streaming = response.headers().get(CONTENT_TYPE).is_some_and(|kind| kind == "text/event-stream");
        let stays = response.status() != StatusCode::REQUEST_TIMEOUT && place.settle();
        if streaming || !stays {
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        }
        peer.enter(if streaming { Phase::Streaming } else { Phase::Replying });
        Ok(response)
    }

    /// Ends when the connection is to be dropped, with a label for the metrics and the last word to the client.
    async fn give_up(&self, place: &Place) -> (&'static str, Problem) {
        tokio::select! {
            biased;
            () = place.peer.evicted.notified() => {
                let detail = "The server is full, and this request had stalled. Send it again, without pauses.";
                ("evicted", Problem::new(Code::Busy, detail))
            }
            phase = self.time_out(place) => match phase {
                _ if place.peer.is_surplus() => ("full", Problem::too_many_connections()),
                Phase::Head => {
                    let timeout = humantime::format_duration(self.header_timeout);
                    let detail = format!("The headers did not end within {timeout}. End them with an empty line.");
                    ("header_timeout", Problem::new(Code::BodyTimeout, detail))
                }
                _ => ("idle", Problem::new(Code::BodyTimeout, "The connection was idle for too long.")),
            }
        }
    }

    /// Ends when the connection has been in one phase for too long. It looks only now and then, so that a request
    /// costs no timer.
    async fn time_out(&self, place: &Place) -> Phase {
        loop {
            let (head, idle) = if place.peer.is_surplus() {
                (SURPLUS_PATIENCE, SURPLUS_PATIENCE)
            } else {
                (self.header_timeout, self.idle_timeout)
            };
            let ((phase, since), now) = (place.peer.phase(), Instant::now());
            let next_look = now + head.min(idle).min(STREAM_PATIENCE);
            let deadline = match phase {
                Phase::Head => since + head,
                Phase::Replying | Phase::Idle => since + idle,
                Phase::Streaming => since + STREAM_PATIENCE,
                // The reader of a body keeps its own time.
                Phase::Body | Phase::Working => next_look,
            };
            if deadline <= now {
                return phase;
            }
            sleep_until(deadline.min(next_look)).await;
        }
    }
}

/// Writes a last reply and closes, without waiting for anything.
fn part_with(stream: TcpStream, problem: &Problem) {
    if let Ok(mut stream) = stream.into_std() {
        // Closing with unread bytes would reset the connection, and the reply might be lost with it.
        let _ = stream.read(&mut [0; 16 * KIB]);
        let _ = stream.write_all(&problem.to_http());
    }
}
