//! The HTTP API: routes, wire types, errors and limits. Only this folder knows axum.

mod api;
mod body;
mod cat;
mod cors;
mod extract;
mod meta;
mod nim;
mod operation;
mod page;
mod problem;
mod reply;
mod server;

use std::sync::Arc;
use std::time::Duration;

use api::Api;
pub use cors::Origin;
pub use server::{App, app, serve};
use tokio_util::sync::CancellationToken;

use crate::pool::{Pool, PoolConfig};
use crate::session::{MemoryStore, Replier, Sessions, Strategies};

/// What an operator can set.
#[derive(Clone, Debug)]
pub struct Config {
    pub max_sessions: usize,
    pub session_ttl: Duration,
    pub pool: PoolConfig,
    /// The origins whose pages may call the API. Empty allows any.
    pub cors_origins: Vec<Origin>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            max_sessions: 100_000,
            session_ttl: Duration::from_hours(24),
            pool: PoolConfig::default(),
            cors_origins: Vec::new(),
        }
    }
}

/// What the handlers share.
struct Services {
    sessions: Sessions,
    replier: Arc<dyn Replier>,
    pool: Arc<Pool>,
    /// Ends the event streams, which would otherwise hold up a graceful stop.
    stopping: CancellationToken,
}

type Shared = Arc<Services>;

impl Services {
    fn new(config: &Config, stopping: CancellationToken) -> Shared {
        let pool = Arc::new(Pool::new(config.pool));
        let replier: Arc<dyn Replier> = Arc::new(Strategies(Arc::clone(&pool)));
        let store = Arc::new(MemoryStore::new(config.max_sessions));
        Arc::new(Self {
            sessions: Sessions::new(store, Arc::clone(&replier), config.session_ttl),
            replier,
            pool,
            stopping,
        })
    }
}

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
