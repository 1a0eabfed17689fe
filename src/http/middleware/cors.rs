//! Letting pages on other origins call the API.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{MatchedPath, Request, State};
use axum::http::header::{
    ACCESS_CONTROL_REQUEST_METHOD, ETAG, LOCATION, ORIGIN, RETRY_AFTER, VARY, WWW_AUTHENTICATE,
};
use axum::http::{HeaderValue, Method};
use axum::middleware::Next;
use axum::response::Response;
use tower::{Layer, ServiceExt};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::request_id::X_REQUEST_ID;
use crate::http::config::Origin;
use crate::http::routes::meta::METRICS;

/// Allows `origins`, or any origin if there are none.
pub fn policy(origins: &[Origin]) -> Arc<CorsLayer> {
    let any = origins.is_empty() || origins.iter().any(|origin| origin.0 == "*");
    CorsLayer::new()
        .allow_origin(if any {
            AllowOrigin::any()
        } else {
            AllowOrigin::list(origins.iter().map(|origin| origin.0.clone()))
        })
        .allow_methods([Method::GET, Method::POST, Method::DELETE])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([ETAG, LOCATION, RETRY_AFTER, WWW_AUTHENTICATE, X_REQUEST_ID])
        .max_age(Duration::from_hours(2))
        .into()
}

/// Applies the policy to a request from a page. Any other gets no CORS headers, and an `OPTIONS` request that is no
/// preflight gets its 404 or 405. No page may read the metrics, since a visitor's browser may be inside the network
/// that hides them.
pub async fn allow_pages(State(policy): State<Arc<CorsLayer>>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let is_metrics = request.extensions().get::<MatchedPath>().is_some_and(|route| route.as_str() == METRICS);
    if headers.contains_key(ORIGIN)
        && !is_metrics
        && (request.method() != Method::OPTIONS || headers.contains_key(ACCESS_CONTROL_REQUEST_METHOD))
    {
        let Ok(response) = policy.layer(next).oneshot(request).await;
        return response;
    }
    let mut response = next.run(request).await;
    // A cache must not hand this reply to a page.
    response.headers_mut().insert(VARY, HeaderValue::from_static("origin"));
    response
}
