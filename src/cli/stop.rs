//! Stops the server gracefully: waits for a signal, and then gives the requests in flight time to finish.

use std::io;
use std::time::Duration;

use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use crate::service::Services;

/// The time from the signal until the requests that are still in flight are cut off. Docker kills a process 10 seconds
/// after the signal, and the store and the log need the remaining time to close.
const STOP_TIMEOUT: Duration = Duration::from_millis(8500);

/// The longest `--stop-delay`. It leaves the requests in flight time to finish within [`STOP_TIMEOUT`].
pub(crate) const MAX_STOP_DELAY: Duration = Duration::from_secs(5);

/// How long searches may go on after the port has closed. It equals the default budget, so a search with that budget is
/// not cut short.
const SEARCH_STOP_TIMEOUT: Duration = Duration::from_secs(2);

/// How long the store may take to close, after the last request.
const STORE_CLOSE_TIMEOUT: Duration = Duration::from_millis(400);

/// Waits for the requests in flight, and then closes the store. Call this when the port has closed, which is
/// `stop_delay` after the signal.
pub(crate) async fn drain(connections: &TaskTracker, services: &Services, stop_delay: Duration) {
    let _ = timeout(SEARCH_STOP_TIMEOUT, connections.wait()).await;
    // Closing the scheduler ends every search that has a time limit. Each answers with what it has proved so far.
    services.scheduler.close();

    let time_left = STOP_TIMEOUT - SEARCH_STOP_TIMEOUT - stop_delay;
    let finished = timeout(time_left, connections.wait()).await;
    if finished.is_err() {
        tracing::warn!(connections = connections.len(), "cutting off the requests that are still in flight");
    }

    let _ = timeout(STORE_CLOSE_TIMEOUT, services.sessions.close_store()).await;
}

/// Installs the signal handlers. The returned future waits for a signal, and yields how long to keep the port open.
///
/// After SIGTERM it yields `stop_delay`. After Ctrl-C it yields zero, because a person at a terminal has no load
/// balancer to wait for.
#[cfg(unix)]
pub(crate) fn install_signal_handlers(stop_delay: Duration) -> io::Result<impl Future<Output = Duration>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => Duration::ZERO,
            _ = terminate.recv() => stop_delay,
        }
    })
}

/// Windows has no SIGTERM, so this waits only for Ctrl-C.
#[cfg(windows)]
pub(crate) fn install_signal_handlers(_: Duration) -> io::Result<impl Future<Output = Duration>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
        Duration::ZERO
    })
}
