//! Decides when the server drops a connection.
//!
//! hyper's own time-out for heads is not used, because it also closes idle connections and tells the client nothing.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::activity::{Activity, Phase, TimedPhase};
use super::config::{ConnectionConfig, DropReason};

/// How long a connection that is over the limit may keep the server waiting. It replaces the configured time-outs
/// for heads and for idle connections.
const SURPLUS_TIMEOUT: Duration = Duration::from_secs(1);

/// How long an event stream may go without a successful write. The service sends a keep-alive on every stream several
/// times within this period, so a stream that times out has a client that stopped reading.
const STREAM_TIMEOUT: Duration = Duration::from_secs(60);

/// Completes when the connection must be dropped, and returns the reason.
pub(crate) async fn wait_for_drop(activity: &Activity, config: &ConnectionConfig) -> DropReason {
    tokio::select! {
        biased;
        () = activity.evicted.notified() => DropReason::Evicted,
        () = activity.buffer_refused.notified() => DropReason::Full,
        phase = wait_for_timeout(activity, config) => {
            if activity.is_surplus() {
                DropReason::Full
            } else if phase == Phase::Head {
                DropReason::HeaderTimeout
            } else {
                DropReason::Idle
            }
        }
    }
}

/// Completes when the connection has been in one phase for too long, and returns that phase.
///
/// A change of phase does not wake this function, so no timer has to be reset for each request. Instead, the function
/// never sleeps for longer than the shortest time-out, and so it learns of every new deadline in time.
async fn wait_for_timeout(activity: &Activity, config: &ConnectionConfig) -> Phase {
    loop {
        let is_surplus = activity.is_surplus();
        let header_timeout = if is_surplus { SURPLUS_TIMEOUT } else { config.header_timeout };
        let idle_timeout = if is_surplus { SURPLUS_TIMEOUT } else { config.idle_timeout };
        let shortest_timeout = header_timeout.min(idle_timeout).min(STREAM_TIMEOUT);

        let TimedPhase { phase, since } = activity.timed_phase();
        let now = Instant::now();
        let next_check = now + shortest_timeout;
        let deadline = match phase {
            Phase::Head => since + header_timeout,
            Phase::Replying | Phase::Idle => since + idle_timeout,
            Phase::Streaming => since + STREAM_TIMEOUT,
            // These phases have no deadline here. The service applies its own time-out while it reads a body.
            Phase::Body | Phase::Unread | Phase::Working => next_check,
        };

        if deadline <= now {
            return phase;
        }
        sleep_until(deadline.min(next_check)).await;
    }
}
