//! Logging each request, and counting it in the metrics.

use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use tracing::Level;

use super::request_id::{X_REQUEST_ID, new_request_id, request_id};
use crate::http::problem::{ProblemInfo, response_for};
use crate::http::routes::meta::is_probe;
use crate::http::state::AppState;
use crate::service::problem::{Problem, ProblemCode};
use crate::wire::names::Named;

/// The status that is logged for a client that left before its reply. nginx uses the same.
const CLIENT_LEFT: u16 = 499;

/// Logs and counts the request, and gives the reply its `X-Request-Id`.
pub(crate) async fn log_and_count(State(state): State<AppState>, request: Request, next: Next) -> Response {
    let mut log = RequestLog {
        state,
        id: request_id(&request),
        method: method_label(request.method()),
        route: request.extensions().get().cloned(),
        started: Instant::now(),
        status: StatusCode::from_u16(CLIENT_LEFT).expect("it has three digits"),
        problem: None,
    };
    let mut response = next.run(request).await;
    response.headers_mut().insert(X_REQUEST_ID, log.id.clone());
    log.status = response.status();
    log.problem = response.extensions_mut().remove();
    response
}

/// Logs and counts a request whose connection is dropped before the router has answered, and returns the last reply to
/// send on that connection.
pub(crate) fn log_cut_off_reply(state: &AppState, problem: Problem) -> Response<Vec<u8>> {
    let id = new_request_id();
    let mut response = response_for(&problem);
    response.headers_mut().insert(X_REQUEST_ID, id.clone());

    let log = RequestLog {
        state: AppState::clone(state),
        id,
        method: "(other)",
        route: None,
        started: Instant::now(),
        status: response.status(),
        problem: Some(problem.into()),
    };
    // Dropping a `RequestLog` logs and counts the request.
    drop(log);
    response
}

fn method_label(method: &Method) -> &'static str {
    match *method {
        Method::GET => "GET",
        Method::POST => "POST",
        Method::DELETE => "DELETE",
        Method::HEAD => "HEAD",
        Method::OPTIONS => "OPTIONS",
        _ => "(other)",
    }
}

/// The facts about a request for the log and the metrics. They are recorded when this value is dropped, so a request is
/// logged even if its client leaves before the reply.
struct RequestLog {
    state: AppState,
    id: HeaderValue,
    method: &'static str,
    /// The route's pattern. The path itself is never logged, because it may hold a session's secret id.
    route: Option<MatchedPath>,
    started: Instant,
    status: StatusCode,
    problem: Option<ProblemInfo>,
}

impl Drop for RequestLog {
    fn drop(&mut self) {
        let problem = self.problem.as_ref();
        let code = problem.map(|problem| problem.code);
        let cause = problem.and_then(|problem| problem.cause.as_deref());
        let method = self.method;
        let route = self.route.as_ref().map_or("(none)", MatchedPath::as_str);
        let time = self.started.elapsed();

        if let Some(limit) = problem.and_then(|problem| problem.limit) {
            self.state.limit_warnings.note_refusal(limit);
        }
        self.state.metrics.count_request(method, route, self.status.as_str(), code, time);

        // The level of a `tracing` event must be a constant, so this cannot be a function.
        macro_rules! log {
            ($level:expr) => {
                tracing::event!(
                    $level,
                    %method,
                    %route,
                    status = self.status.as_u16(),
                    code = code.map(|code| tracing::field::display(code.as_str())),
                    micros = time.as_micros() as u64,
                    request_id = %self.id.to_str().unwrap_or_default(),
                    cause,
                    "request"
                )
            };
        }
        match code {
            Some(ProblemCode::Internal) => log!(Level::ERROR),
            Some(ProblemCode::StoreUnavailable) => log!(Level::WARN),
            _ if is_probe(route) => log!(Level::DEBUG),
            _ => log!(Level::INFO),
        }
    }
}
