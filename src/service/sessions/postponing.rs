//! Keeping a player from losing on time while the server works on its reply.
//!
//! A move is stored only together with the server's reply. Until then the store has the old deadline, and any replica
//! would declare a time-out when it passes. So when that deadline comes near, the replica that has the move writes a
//! short postponement, again and again, until it is done. If the replica crashes or its reply fails, the last
//! postponement lapses within a second, and the deadline holds again.
//!
//! A postponement gives nobody time to think: no other move is accepted after the deadline.

use std::pin::pin;
use std::time::Duration;

use tokio::time::timeout;
use uuid::Uuid;

use super::storage::Storage;
use super::{Session, SessionError, WriteOutcome};

/// How far ahead each postponement reaches.
const POSTPONEMENT: Duration = Duration::from_millis(800);
/// A postponement is written this long before the time-out is due, so that a slow store has it in time.
const LEAD_TIME: Duration = Duration::from_millis(500);

impl Storage {
    /// Waits for `work`, and meanwhile postpones the time-out of `stored`, which is the session as the store has it.
    /// Gives `None` if somebody else has written the session.
    pub(super) async fn postpone_time_out_during<T>(
        &self,
        id: Uuid,
        stored: &mut Session,
        work: impl Future<Output = T>,
    ) -> Result<Option<T>, SessionError> {
        let mut work = pin!(work);
        while let Some(due) = stored.time_out_due() {
            let until_next_write = due.since(self.now()).saturating_sub(LEAD_TIME);
            if let Ok(output) = timeout(until_next_write, &mut work).await {
                return Ok(Some(output));
            }

            let now = self.now();
            stored.postponed_until = Some(now + POSTPONEMENT);
            if self.commit(id, stored, now).await? != WriteOutcome::Done {
                return Ok(None);
            }
        }
        Ok(Some(work.await))
    }
}
