//! A background task that deletes expired sessions, counts the live ones and reads the store's clock. No request can
//! make it run more often.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use super::clock::RedisClock;
use super::connection::RedisConnection;
use super::script;
use crate::service::sessions::{ExpiryClock, ExpiryTimes};

const SWEEP_INTERVAL: Duration = Duration::from_millis(500);

pub(crate) struct Sweeper {
    report: Arc<Mutex<SweepReport>>,
    _task: AbortOnDropHandle<Infallible>,
}

/// What the last sweep found.
#[derive(Default)]
struct SweepReport {
    /// The count of live sessions, or `None` while the store does not answer.
    count: Option<usize>,
    /// See [`ExpiryTimes::renew_from`].
    renew_from: i64,
}

impl Sweeper {
    pub(crate) fn start(
        connection: Arc<RedisConnection>,
        clock: Arc<RedisClock>,
        expiry_clock: ExpiryClock,
    ) -> Self {
        let report = Arc::default();
        let task = tokio::spawn(keep_sweeping(connection, clock, expiry_clock, Arc::clone(&report)));
        Self { report, _task: AbortOnDropHandle::new(task) }
    }

    pub(crate) fn count(&self) -> Option<usize> {
        self.report.lock().count
    }

    /// Records the count of live sessions from the store's answer to a write. That count is newer than the last
    /// sweep's.
    pub(crate) fn note_count(&self, count: usize) {
        self.report.lock().count = Some(count);
    }

    /// The earliest time from which a write's time to live may count, even if the store's clock has gone back since.
    pub(crate) fn renew_from(&self) -> i64 {
        self.report.lock().renew_from
    }
}

async fn keep_sweeping(
    connection: Arc<RedisConnection>,
    clock: Arc<RedisClock>,
    mut expiry_clock: ExpiryClock,
    report: Arc<Mutex<SweepReport>>,
) -> Infallible {
    let mut cursor: u64 = 0;
    let mut times = ExpiryTimes::default();
    loop {
        // A store that has no memory for a move needs the room now, so expired sessions get no grace period.
        let delete_until = if connection.is_out_of_memory() { times.now } else { times.delete_until };
        let mut sweep = script::call("sweep", Uuid::nil());
        sweep.arg(cursor).arg(delete_until);

        match connection.invoke(&sweep).await {
            Ok((next_cursor, count, store_time_ms, latest_revision)) => {
                cursor = next_cursor;
                clock.set(store_time_ms);
                expiry_clock.note_latest_write(latest_revision);
                times = expiry_clock.read(Duration::from_millis(store_time_ms));
                *report.lock() = SweepReport { count: Some(count), renew_from: times.renew_from };
            }
            Err(_) => report.lock().count = None,
        }
        sleep(SWEEP_INTERVAL).await;
    }
}
