//! Stopping gracefully.

use std::io;
use std::time::Duration;

use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use crate::service::Services;

/// From the signal to the end, whatever is still in flight. Docker waits 10 seconds before it kills.
const STOP_TIMEOUT: Duration = Duration::from_millis(8500);
/// The longest delay that leaves requests in flight time to finish within [`STOP_TIMEOUT`].
pub const MAX_STOP_DELAY: Duration = Duration::from_secs(5);
/// How long searches may run on after the listener has closed: the default budget.
const SEARCH_STOP_TIMEOUT: Duration = Duration::from_secs(2);
/// How long the store then gets to close.
const STORE_CLOSE_TIMEOUT: Duration = Duration::from_millis(400);

/// Waits for the requests in flight, `delay` after the signal, and closes the store.
pub async fn drain(connections: &TaskTracker, services: &Services, delay: Duration) {
    let _ = timeout(SEARCH_STOP_TIMEOUT, connections.wait()).await;
    services.scheduler.close();
    if timeout(STOP_TIMEOUT - SEARCH_STOP_TIMEOUT - delay, connections.wait()).await.is_err() {
        tracing::warn!(connections = connections.len(), "cutting off the requests that are still in flight");
    }
    let _ = timeout(STORE_CLOSE_TIMEOUT, services.sessions.close_store()).await;
}

/// Waits to be told to stop, and gives how long to go on listening. Whoever presses Ctrl-C has no load balancer to wait for.
#[cfg(unix)]
pub fn signal(delay: Duration) -> io::Result<impl Future<Output = Duration>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => Duration::ZERO,
            _ = terminate.recv() => delay,
        }
    })
}

#[cfg(windows)]
pub fn signal(_: Duration) -> io::Result<impl Future<Output = Duration>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
        Duration::ZERO
    })
}
