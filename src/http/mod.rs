//! The HTTP API. Start at `app`, which puts the `routes` and the `middleware` together.

mod api;
mod app;
mod body;
mod budget;
mod config;
mod extract;
mod forwarded;
mod limit_warnings;
mod metrics;
pub mod middleware;
mod not_found;
mod operation;
mod problem;
mod reply;
mod reply_memory;
mod routes;
mod slashes;
mod spec;
mod state;

pub use app::{App, app, openapi};
pub use config::{Config, Origin, Rate};
pub(crate) use forwarded::client_of;
pub(crate) use state::AppState;
pub use state::SharedState;
