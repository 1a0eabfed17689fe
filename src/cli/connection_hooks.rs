//! Joins the `net` module to the API. Connections are counted in the API's metrics, and a connection that is dropped in
//! the middle of a request gets an error reply in the API's format.

use std::net::IpAddr;
use std::time::Duration;

use axum::http::{Extensions, HeaderMap, Response};

use crate::http::middleware::{OverConnectionLimit, log_cut_off_reply};
use crate::http::{AppState, client_of};
use crate::limits::{Client, Limit};
use crate::net::{DropReason, Hooks};
use crate::service::problem::{Problem, ProblemCode};

pub(crate) struct ConnectionHooks {
    pub state: AppState,
    pub header_timeout: Duration,
}

impl Hooks for ConnectionHooks {
    fn opened(&self) {
        self.state.metrics.connections.inc();
    }

    fn closed(&self) {
        self.state.metrics.connections.dec();
    }

    fn dropped(&self, reason: DropReason) {
        let label = match reason {
            DropReason::Full => "full",
            DropReason::Evicted => "evicted",
            DropReason::HeaderTimeout => "header_timeout",
            DropReason::Idle => "idle",
        };
        self.state.metrics.dropped_connections.with_label_values(&[label]).inc();
    }

    fn last_reply(&self, reason: DropReason) -> Response<Vec<u8>> {
        let problem = match reason {
            DropReason::Full => Limit::Connections.refuse_briefly().into(),
            DropReason::Evicted => Problem::new(
                ProblemCode::Busy,
                "The server is full, and this request had stalled. Send it again, without pauses.",
            ),
            DropReason::HeaderTimeout => {
                let timeout = humantime::format_duration(self.header_timeout);
                let detail =
                    format!("The headers did not end within {timeout}. End them with an empty line.");
                Problem::new(ProblemCode::BodyTimeout, detail)
            }
            DropReason::Idle => {
                Problem::new(ProblemCode::BodyTimeout, "The connection was idle for too long.")
            }
        };
        log_cut_off_reply(&self.state, problem)
    }

    fn client(&self, peer: IpAddr, headers: &HeaderMap) -> Client {
        client_of(peer, headers, &self.state.config.trusted_proxies)
    }

    fn mark_over_limit(&self, request: &mut Extensions) {
        request.insert(OverConnectionLimit);
    }
}
