//! The whole API as one tower Service, without sockets.

use std::sync::OnceLock;

use super::api::Api;
use super::slashes::{IgnoringSlashes, ignore_extra_slashes};
use super::state::AppState;
use super::{middleware, routes};

pub type App = IgnoringSlashes;

pub fn app(state: &AppState) -> App {
    let routes = api().into_router();
    let router = middleware::wrap(routes, state).with_state(AppState::clone(state));
    ignore_extra_slashes(router)
}

/// The OpenAPI document, as YAML.
pub fn openapi() -> &'static str {
    // The compiler builds all code that a static refers to, even if it is unused. A `LazyLock` would refer to every
    // route, so the unit tests would compile the whole server a second time.
    static SPEC: OnceLock<String> = OnceLock::new();
    SPEC.get_or_init(|| api().into_spec())
}

fn api() -> Api {
    let mut api = Api::default();
    routes::nim::register(&mut api);
    routes::cat::register(&mut api);
    routes::meta::register(&mut api, openapi);
    routes::page::register(&mut api);
    api
}
