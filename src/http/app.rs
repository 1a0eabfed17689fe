//! The whole API as one tower Service, without sockets.

use std::sync::LazyLock;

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
