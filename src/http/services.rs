//! What the handlers share.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::Config;
use super::allowance::Allowance;
use super::body::SMALL;
use super::metrics::Metrics;
use super::problem::Problem;
use crate::games::nim::Means;
use crate::games::nim::values::Tables;
use crate::service::pool::{Pool, cores};
use crate::service::sessions::{MemoryStore, RedisStore, Replier, Sessions, Store, Strategies};

pub struct Services {
    pub sessions: Sessions,
    pub replier: Arc<dyn Replier>,
    pub pool: Arc<Pool>,
    /// The cache of tables, with no limit on time, for work that needs none.
    pub means: Means,
    /// Fails `/readyz`, and ends the event streams, which would otherwise hold up a graceful stop.
    pub stopping: CancellationToken,
    /// One for each open event stream.
    pub streams: Arc<Allowance>,
    /// The bytes of large bodies.
    pub bodies: Arc<Allowance>,
    pub body_timeout: Duration,
    pub metrics: Metrics,
    /// One permit for each core, so that large bodies never crowd out the threads that answer small ones.
    cores: Arc<Semaphore>,
}

pub type Shared = Arc<Services>;

impl Services {
    pub fn new(config: &Config) -> Shared {
        let metrics = Metrics::new();
        let pool = Arc::new(Pool::new(config.pool, metrics.pool_observer()));
        let replier: Arc<dyn Replier> = Arc::new(Strategies::new(Arc::clone(&pool)));
        let store: Arc<dyn Store> = match &config.store {
            Some(address) => Arc::new(RedisStore::new(address.clone(), config.max_sessions)),
            None => Arc::new(MemoryStore::new(config.max_sessions)),
        };
        Arc::new(Self {
            sessions: Sessions::new(store, Arc::clone(&replier), config.session_ttl),
            replier,
            pool,
            means: Means { tables: Arc::new(Tables::new(config.table_memory)), ..Means::default() },
            stopping: CancellationToken::new(),
            streams: Allowance::new(config.max_streams),
            bodies: Allowance::new(config.body_memory),
            body_timeout: config.body_timeout,
            metrics,
            cores: Arc::new(Semaphore::new(cores())),
        })
    }

    /// Does work whose cost grows with `bytes` of input: on the spot if they are few, and otherwise off the async
    /// threads, where it cannot hold up other requests.
    pub async fn in_proportion<T: Send + 'static>(
        &self,
        bytes: usize,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        if bytes <= SMALL {
            return Ok(work());
        }
        let core = Arc::clone(&self.cores).acquire_owned().await.map_err(Problem::internal)?;
        tokio::task::spawn_blocking(move || (work(), core).0).await.map_err(Problem::internal)
    }
}
