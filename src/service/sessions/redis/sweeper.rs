//! Deleting expired sessions and counting the live ones, at a pace that no request can raise.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use super::connection::RedisConnection;
use super::script;
use crate::service::sessions::{ExpiryClock, ExpiryTimes};

const SWEEP_INTERVAL: Duration = Duration::from_millis(500);

pub struct Sweeper {
    report: Arc<Mutex<SweepReport>>,
    _task: AbortOnDropHandle<Infallible>,
}

#[derive(Default)]
struct SweepReport {
    /// `None` while the store does not answer.
    count: Option<usize>,
    /// As in [`ExpiryTimes`], at the last sweep.
    renew_from: i64,
}

impl Sweeper {
    pub fn start(connection: Arc<RedisConnection>, clock: ExpiryClock) -> Self {
        let report = Arc::default();
        let task = tokio::spawn(sweep_for_ever(connection, clock, Arc::clone(&report)));
        Self { report, _task: AbortOnDropHandle::new(task) }
    }

    pub fn count(&self) -> Option<usize> {
        self.report.lock().count
    }

    /// Takes the count that came with the outcome of a write.
    pub fn note_count(&self, count: usize) {
        self.report.lock().count = Some(count);
    }

    /// The earliest time from which a write's time to live may count, whatever the store's clock says by then.
    pub fn renew_from(&self) -> i64 {
        self.report.lock().renew_from
    }
}

async fn sweep_for_ever(
    connection: Arc<RedisConnection>,
    mut clock: ExpiryClock,
    report: Arc<Mutex<SweepReport>>,
) -> Infallible {
    let mut cursor: u64 = 0;
    let mut times = ExpiryTimes::default();
    loop {
        // A store that has no memory for a move needs the room now.
        let delete_until = if connection.is_out_of_memory() { times.now } else { times.delete_until };
        let mut sweep = script::call("sweep", Uuid::nil());
        sweep.arg(cursor).arg(delete_until);
        let mut count = None;
        if let Ok((next_cursor, live, store_millis, latest_revision)) = connection.invoke(&sweep).await {
            cursor = next_cursor;
            count = Some(live);
            clock.note_latest_write(latest_revision);
            times = clock.read(Duration::from_millis(store_millis));
        }
        *report.lock() = SweepReport { count, renew_from: times.renew_from };
        sleep(SWEEP_INTERVAL).await;
    }
}
