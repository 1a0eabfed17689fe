//! A request's line in the log, and its place in the metrics.

use std::time::Instant;

use axum::http::{HeaderValue, Method, StatusCode};
use axum::response::Response;
use tracing::Level;

use super::meta::is_probe;
use super::metrics::Metrics;
use super::problem::{Code, Trouble};
use super::request_id::X_REQUEST_ID;

/// A request, which is logged and counted when dropped, so also when its client leaves before the reply. It goes by
/// its route's pattern and never by its path, which may hold a session's secret id.
pub struct Visit<'a> {
    metrics: &'a Metrics,
    id: HeaderValue,
    method: &'static str,
    route: &'a str,
    started: Instant,
    status: StatusCode,
    trouble: Option<Trouble>,
}

impl<'a> Visit<'a> {
    pub fn begin(metrics: &'a Metrics, id: HeaderValue, method: &Method, route: &'a str) -> Self {
        let method = match *method {
            Method::GET => "GET",
            Method::POST => "POST",
            Method::DELETE => "DELETE",
            Method::HEAD => "HEAD",
            Method::OPTIONS => "OPTIONS",
            _ => "(other)",
        };
        // As in nginx's logs, this stands for a client that left.
        let status = StatusCode::from_u16(499).expect("it has three digits");
        Self { metrics, id, method, route, started: Instant::now(), status, trouble: None }
    }

    pub fn end(mut self, response: &mut Response) {
        response.headers_mut().insert(X_REQUEST_ID, self.id.clone());
        (self.status, self.trouble) = (response.status(), response.extensions_mut().remove());
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        let (code, cause) = self.trouble.take().map(|Trouble { code, cause }| (code, cause)).unzip();
        let (method, route, time) = (self.method, self.route, self.started.elapsed());
        self.metrics.count_request(method, route, self.status.as_str(), code, time);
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
            Some(Code::Internal) => log!(Level::ERROR),
            Some(Code::StoreUnavailable) => log!(Level::WARN),
            _ if is_probe(route) => log!(Level::DEBUG),
            _ => log!(Level::INFO),
        }
    }
}
