//! Ignoring extra slashes at either end of a path.

use axum::Router;
use axum::extract::Request;
use tower::util::MapRequest;
use tower_http::normalize_path::NormalizePath;

/// An extension that marks a request whose path began with more than one slash.
#[derive(Clone, Copy)]
pub(crate) struct ExtraLeadingSlashes;

pub(crate) type IgnoringSlashes = MapRequest<NormalizePath<Router>, fn(Request) -> Request>;

/// Wraps the whole router, because a layer of the router would run only after the route had been chosen.
pub(crate) fn ignore_extra_slashes(router: Router) -> IgnoringSlashes {
    MapRequest::new(NormalizePath::trim_trailing_slash(router), mark_leading_slashes)
}

fn mark_leading_slashes(mut request: Request) -> Request {
    if request.uri().path().starts_with("//") {
        request.extensions_mut().insert(ExtraLeadingSlashes);
    }
    request
}
