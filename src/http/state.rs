//! What the handlers share.

use std::sync::Arc;

use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::config::Config;
use super::metrics::Metrics;
use super::refusals::LimitWarnings;
use crate::service::Services;
use crate::service::sessions::OpenError;

pub type AppState = Arc<SharedState>;

pub struct SharedState {
    pub config: Config,
    pub services: Services,
    pub metrics: Metrics,
    pub(super) limit_warnings: LimitWarnings,
    /// Fails `/readyz`, and ends the event streams, which would otherwise hold up a graceful stop.
    pub stopping: CancellationToken,
    /// A permit for each event stream.
    pub(super) streams: Arc<Semaphore>,
    /// A permit for each byte of large bodies.
    pub(super) body_memory: Arc<Semaphore>,
}

impl SharedState {
    /// With a Redis store, this must be called in a runtime.
    pub fn new(mut config: Config) -> Result<AppState, OpenError> {
        config.max_streams = config.max_streams.min(Semaphore::MAX_PERMITS);
        config.body_memory = config.body_memory.min(Semaphore::MAX_PERMITS);
        let metrics = Metrics::new();
        Ok(Arc::new(Self {
            services: Services::new(&config.service, metrics.scheduler_observer())?,
            metrics,
            limit_warnings: LimitWarnings::default(),
            stopping: CancellationToken::new(),
            streams: Arc::new(Semaphore::new(config.max_streams)),
            body_memory: Arc::new(Semaphore::new(config.body_memory)),
            config,
        }))
    }

    pub fn open_streams(&self) -> usize {
        self.config.max_streams - self.streams.available_permits()
    }

    pub fn body_bytes(&self) -> usize {
        self.config.body_memory - self.body_memory.available_permits()
    }
}
