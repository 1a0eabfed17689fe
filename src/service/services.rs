//! What the use cases share.

use std::sync::Arc;
use std::time::Duration;

use super::opponent::Strategies;
use super::scheduler::{Scheduler, SchedulerConfig, SearchObserver};
use super::sessions::{OpenError, Sessions, StoreAddress, StoreLimits};
use crate::games::nim::values::TableCache;

#[derive(Clone, Debug)]
pub struct ServiceConfig {
    pub store: StoreAddress,
    pub max_sessions: usize,
    pub session_ttl: Duration,
    pub scheduler: SchedulerConfig,
    /// How many bytes the cache of heap values may take.
    pub table_memory: usize,
}

impl Default for ServiceConfig {
    fn default() -> Self {
        Self {
            store: StoreAddress::Memory,
            max_sessions: 100_000,
            session_ttl: Duration::from_hours(24),
            scheduler: SchedulerConfig::default(),
            table_memory: 64 << 20,
        }
    }
}

pub(crate) struct Services {
    pub sessions: Sessions,
    pub scheduler: Arc<Scheduler>,
    pub tables: Arc<TableCache>,
}

impl Services {
    /// With a Redis store, this must be called inside a Tokio runtime.
    pub(crate) fn new(config: &ServiceConfig, observer: SearchObserver) -> Result<Self, OpenError> {
        let limits = StoreLimits { capacity: config.max_sessions, session_ttl: config.session_ttl };
        let store = config.store.open(limits)?;
        let scheduler = Arc::new(Scheduler::new(config.scheduler, observer));
        let opponent = Arc::new(Strategies(Arc::clone(&scheduler)));
        Ok(Self {
            sessions: Sessions::new(store, opponent, config.session_ttl),
            scheduler,
            tables: Arc::new(TableCache::new(config.table_memory)),
        })
    }
}
