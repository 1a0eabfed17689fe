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
use crate::service::opponent::OpponentError;

/// How far ahead each postponement reaches.
const POSTPONEMENT: Duration = Duration::from_millis(800);
/// A postponement is written this long before the time-out is due, so that a slow store has it in time.
const LEAD_TIME: Duration = Duration::from_millis(500);

impl Storage {
    /// Waits for the server's `reply`, and meanwhile postpones the time-out of `stored`, which is the session as the
    /// store has it. Gives the stored revision after that, or `None` if somebody else has written the session.
    pub(super) async fn postpone_time_out_during(
        &self,
        id: Uuid,
        mut stored: Session,
        reply: impl Future<Output = Result<(), OpponentError>>,
    ) -> Result<Option<u64>, SessionError> {
        let mut reply = pin!(reply);
        loop {
            let due = stored.time_out_due().expect("the stored session's clock is running");
            let until_next_write = due.since(self.now()).saturating_sub(LEAD_TIME);
            if let Ok(replied) = timeout(until_next_write, &mut reply).await {
                replied?;
                return Ok(Some(stored.revision));
            }

            let now = self.now();
            stored.postponed_until = Some(now + POSTPONEMENT);
            if self.commit(id, &mut stored, now).await? != WriteOutcome::Done {
                return Ok(None);
            }
        }
    }
}
