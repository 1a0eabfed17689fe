//! Sending a problem as an HTTP reply.

use axum::body::Body;
use axum::http::header::{ACCEPT_ENCODING, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};

use crate::limits::Limit;
use crate::service::problem::{Problem, ProblemCode};
use crate::wire::output::encode;

pub(crate) const MEDIA_TYPE: &str = "application/problem+json";

/// What the log and the metrics need to know about a problem. It reaches them as an extension of the reply.
#[derive(Clone)]
pub(crate) struct ProblemInfo {
    pub code: ProblemCode,
    /// The limit that refused the request, if one did.
    pub limit: Option<Limit>,
    /// The internal cause, which the client is not told.
    pub cause: Option<Box<str>>,
}

impl From<Problem> for ProblemInfo {
    fn from(problem: Problem) -> Self {
        Self { code: problem.code, limit: problem.limit, cause: problem.cause }
    }
}

/// The reply that reports `problem`, with its body as plain bytes.
pub(crate) fn response_for(problem: &Problem) -> Response<Vec<u8>> {
    let mut response = Response::new(encode(problem));
    *response.status_mut() =
        StatusCode::from_u16(problem.code.status()).expect("every code has a valid status");

    let headers = response.headers_mut();
    headers.insert(CONTENT_TYPE, HeaderValue::from_static(MEDIA_TYPE));
    if let Some(seconds) = problem.retry_after {
        headers.insert(RETRY_AFTER, seconds.get().into());
    }
    if problem.code == ProblemCode::KeyRequired {
        headers.insert(WWW_AUTHENTICATE, HeaderValue::from_static(r#"Bearer realm="nimcat""#));
    }
    if problem.code == ProblemCode::UnsupportedEncoding {
        headers.insert(ACCEPT_ENCODING, HeaderValue::from_static("identity"));
    }
    response
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = response_for(&self).map(Body::from);
        response.extensions_mut().insert(ProblemInfo::from(self));
        response
    }
}
