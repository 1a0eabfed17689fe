//! Writing JSON replies.

use axum::body::Bytes;
use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::wire::output::encode;

pub(crate) const JSON: &str = "application/json";

/// A JSON reply.
pub(crate) struct Json<T>(pub T);

/// A reply whose body is already encoded as JSON.
pub(crate) struct Encoded(pub Bytes);

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        Encoded(encode(&self.0).into()).into_response()
    }
}

impl IntoResponse for Encoded {
    fn into_response(self) -> Response {
        let mut response = Response::new(self.0.into());
        // The middleware adds more headers, and making room for them now saves growing the map.
        response.headers_mut().reserve(12);
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(JSON));
        response
    }
}
