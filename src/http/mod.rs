//! The HTTP API: routes, wire types, errors and limits. Only this folder knows axum.

mod api;
mod body;
mod cat;
mod extract;
mod meta;
mod nim;
mod operation;
mod problem;
mod reply;
mod server;

use std::sync::Arc;
use std::time::Duration;

use api::Api;
pub use server::{App, app, serve};

use crate::pool::{Pool, PoolConfig};
use crate::session::{MemoryStore, Replier, Sessions, Strategies};

/// What an operator can set.
#[derive(Clone, Debug)]
pub struct Config {
    pub max_sessions: usize,
    pub session_ttl: Duration,
    pub pool: PoolConfig,
}

impl Default for Config {
    fn default() -> Self {
        Self { max_sessions: 100_000, session_ttl: Duration::from_hours(24), pool: PoolConfig::default() }
    }
}

/// What the handlers share.
struct Services {
    sessions: Sessions,
    replier: Arc<dyn Replier>,
    pool: Arc<Pool>,
}

type Shared = Arc<Services>;

impl Services {
    fn new(config: &Config) -> Shared {
        let pool = Arc::new(Pool::new(config.pool));
        let replier: Arc<dyn Replier> = Arc::new(Strategies(Arc::clone(&pool)));
        let store = Arc::new(MemoryStore::new(config.max_sessions));
        Arc::new(Self {
            sessions: Sessions::new(store, Arc::clone(&replier), config.session_ttl),
            replier,
            pool,
        })
    }
}

fn routes() -> Api {
    let mut api = Api::default();
    nim::register(&mut api);
    cat::register(&mut api);
    meta::register(&mut api);
    api
}

/// The OpenAPI document, as YAML.
pub fn openapi() -> &'static str {
    static SPEC: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| routes().into_spec());
    &SPEC
}
