//! The HTTP API: routes, wire types, errors and limits. Only this folder knows axum.

mod allowance;
mod api;
mod app;
mod body;
mod budget;
mod cat;
mod config;
mod cors;
mod extract;
mod meta;
mod metrics;
mod net;
mod nim;
mod operation;
mod page;
mod problem;
mod rate;
mod reply;
mod request_id;
mod services;
mod visit;

use api::Api;
pub use app::{App, Caller};
pub use config::Config;
pub use cors::Origin;
pub use net::{LONGEST_STOP_DELAY, SURPLUS, listen, serve};
pub use rate::Rate;
use services::{Services, Shared};

fn routes() -> Api {
    let mut api = Api::default();
    nim::register(&mut api);
    cat::register(&mut api);
    meta::register(&mut api);
    page::register(&mut api);
    api
}

/// The OpenAPI document, as YAML.
pub fn openapi() -> &'static str {
    static SPEC: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| routes().into_spec());
    &SPEC
}
