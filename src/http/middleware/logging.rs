//! A request's line in the log, and its place in the metrics.

use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use tracing::Level;

use super::request_id::{X_REQUEST_ID, new_request_id, request_id};
use crate::http::problem::{Problem, ProblemCode, ProblemInfo, response_for};
use crate::http::routes::meta::is_probe;
use crate::http::state::AppState;
use crate::wire::names::Named;

/// Also gives the reply its `X-Request-Id`.
pub async fn log_and_count(State(state): State<AppState>, request: Request, next: Next) -> Response {
    let mut log = RequestLog {
        state,
        id: request_id(&request),
        method: method_label(request.method()),
        route: request.extensions().get().cloned(),
        started: Instant::now(),
        // As in nginx's logs, this stands for a client that left.
        status: StatusCode::from_u16(499).expect("it has three digits"),
        problem: None,
    };
    let mut response = next.run(request).await;
    response.headers_mut().insert(X_REQUEST_ID, log.id.clone());
    (log.status, log.problem) = (response.status(), response.extensions_mut().remove());
    response
}

/// The reply for a request that is cut off before the router has answered it, which is logged and counted like any
/// other.
pub fn cut_off(state: &AppState, problem: Problem) -> Response<Vec<u8>> {
    let (mut response, id) = (response_for(&problem), new_request_id());
    response.headers_mut().insert(X_REQUEST_ID, id.clone());
    let (state, status, problem) = (AppState::clone(state), response.status(), Some(problem.into()));
    drop(RequestLog { state, id, method: "(other)", route: None, started: Instant::now(), status, problem });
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

/// A request, which is logged and counted when dropped, so also when its client leaves before the reply. It goes by
/// its route's pattern and never by its path, which may hold a session's secret id.
struct RequestLog {
    state: AppState,
    id: HeaderValue,
    method: &'static str,
    route: Option<MatchedPath>,
    started: Instant,
    status: StatusCode,
    problem: Option<ProblemInfo>,
}

impl Drop for RequestLog {
    fn drop(&mut self) {
        if let Some(limit) = self.problem.as_ref().and_then(|problem| problem.limit) {
            self.state.limit_warnings.note_refusal(limit);
        }
        let (code, cause) = self.problem.take().map(|ProblemInfo { code, cause, .. }| (code, cause)).unzip();
        let route = self.route.as_ref().map_or("(none)", MatchedPath::as_str);
        let (method, time) = (self.method, self.started.elapsed());
        self.state.metrics.count_request(method, route, self.status.as_str(), code, time);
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
                    cause = cause.flatten().as_deref(),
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
