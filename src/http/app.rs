//! The whole API as one tower Service, without sockets.

use std::sync::LazyLock;

use axum::Router;
use tower_http::normalize_path::NormalizePath;

use super::api::Api;
use super::state::AppState;
use super::{middleware, routes};

pub type App = NormalizePath<Router>;

pub fn app(state: &AppState) -> App {
    let router = middleware::wrap(api().into_router(), state).with_state(AppState::clone(state));
    // This changes the path, so it must come before the router, and not among its layers.
    NormalizePath::trim_trailing_slash(router)
}

/// The OpenAPI document, as YAML.
pub fn openapi() -> &'static str {
    static SPEC: LazyLock<String> = LazyLock::new(|| api().into_spec());
    &SPEC
}

fn api() -> Api {
    let mut api = Api::default();
    routes::nim::register(&mut api);
    routes::cat::register(&mut api);
    routes::meta::register(&mut api, openapi);
    routes::page::register(&mut api);
    api
}
