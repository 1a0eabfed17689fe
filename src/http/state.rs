//! What the handlers share.

use std::sync::Arc;

use tokio_util::sync::CancellationToken;

use super::config::Config;
use super::limit_warnings::LimitWarnings;
use super::metrics::Metrics;
use crate::limits::{Client, Quota, Requester, Turns};
use crate::service::Services;
use crate::service::sessions::OpenError;

pub(crate) type AppState = Arc<SharedState>;

pub struct SharedState {
    pub(crate) config: Config,
    pub(crate) services: Services,
    pub(crate) metrics: Metrics,
    pub(super) limit_warnings: LimitWarnings,
    /// Cancelled when the server is told to stop. Then `/readyz` fails, and the event streams end, since they would
    /// otherwise hold up a graceful stop.
    pub(crate) stopping: CancellationToken,
    /// Makes requests take turns on Tokio's threads, so that one client's flood cannot hold up other clients.
    pub(super) turns: Turns,
    /// Counts the open event streams.
    pub(super) streams: Quota<Client>,
    /// Counts the bytes that large requests hold.
    pub(super) request_memory: Quota<Requester>,
}

impl SharedState {
    /// With a Redis store, this must be called inside a Tokio runtime.
    pub fn new(config: Config) -> Result<AppState, OpenError> {
        let metrics = Metrics::new();
        Ok(Arc::new(Self {
            services: Services::new(&config.service, metrics.scheduler_observer())?,
            metrics,
            limit_warnings: LimitWarnings::default(),
            stopping: CancellationToken::new(),
            turns: Turns::default(),
            streams: Quota::new(config.max_streams),
            request_memory: Quota::new(config.body_memory),
            config,
        }))
    }
}
