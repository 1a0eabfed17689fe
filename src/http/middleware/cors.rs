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
pub(crate) fn policy(origins: &[Origin]) -> Arc<CorsLayer> {
    let allows_any = origins.is_empty() || origins.iter().any(|origin| origin.0 == "*");
    let allowed = if allows_any {
        AllowOrigin::any()
    } else {
        AllowOrigin::list(origins.iter().map(|origin| origin.0.clone()))
    };
    CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::POST, Method::DELETE])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([ETAG, LOCATION, RETRY_AFTER, WWW_AUTHENTICATE, X_REQUEST_ID])
        .max_age(Duration::from_hours(2))
        .into()
}

/// Applies the policy to requests from web pages. Other requests get no CORS headers.
pub(crate) async fn allow_pages(
    State(policy): State<Arc<CorsLayer>>,
    request: Request,
    next: Next,
) -> Response {
    if needs_policy(&request) {
        let Ok(response) = policy.layer(next).oneshot(request).await;
        return response;
    }
    let mut response = next.run(request).await;
    // A cache must not hand this reply to a page, which could not read it without the CORS headers.
    response.headers_mut().insert(VARY, HeaderValue::from_static("origin"));
    response
}

fn needs_policy(request: &Request) -> bool {
    let headers = request.headers();
    if !headers.contains_key(ORIGIN) {
        return false;
    }
    // The metrics are often open only to a private network. An outside page must not read them through the browser of
    // a visitor who is inside that network.
    if request.extensions().get::<MatchedPath>().is_some_and(|route| route.as_str() == METRICS) {
        return false;
    }
    // The policy would answer every `OPTIONS` request. Only preflights go to it, so that the rest get a 404 or 405.
    if request.method() == Method::OPTIONS {
        return headers.contains_key(ACCESS_CONTROL_REQUEST_METHOD);
    }
    true
}
