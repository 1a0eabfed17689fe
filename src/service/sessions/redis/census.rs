//! Keeping count of the sessions in the store, at a pace that no request can raise.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use super::connection::Connection;
use super::script;

const BETWEEN_SWEEPS: Duration = Duration::from_millis(500);

pub struct Census {
    /// `None` while the store does not answer.
    count: Arc<Mutex<Option<usize>>>,
    _sweeper: AbortOnDropHandle<Infallible>,
}

impl Census {
    pub fn start(connection: Arc<Connection>) -> Self {
        let count = Arc::default();
        let sweeper = tokio::spawn(sweep_for_ever(connection, Arc::clone(&count)));
        Self { count, _sweeper: AbortOnDropHandle::new(sweeper) }
    }

    pub fn count(&self) -> Option<usize> {
        *self.count.lock()
    }

    /// Takes the count that came with the outcome of a write.
    pub fn note(&self, count: usize) {
        *self.count.lock() = Some(count);
    }
}

/// Each sweep looks at about 500 sessions, stops counting those that the store has evicted or lost, and gives the count.
async fn sweep_for_ever(connection: Arc<Connection>, count: Arc<Mutex<Option<usize>>>) -> Infallible {
    let mut cursor: u64 = 0;
    loop {
        let mut sweep = script::call("sweep", Uuid::nil());
        sweep.arg(cursor);
        let outcome = connection.run(async |mut store| sweep.invoke_async(&mut store).await).await;
        let (next_cursor, live): (Option<u64>, Option<usize>) = outcome.ok().unzip();
        cursor = next_cursor.unwrap_or(cursor);
        *count.lock() = live;
        sleep(BETWEEN_SWEEPS).await;
    }
}
