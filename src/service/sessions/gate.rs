//! A limit on the commands that one requester has in the store at once, so that no client can flood the store.
//!
//! A request needs a permit for its first command. What it sends while it holds a session's lock needs none, and must
//! not wait for one. The other player's clock runs meanwhile, so a player could use up that time with a flood of their
//! own. The permits may also all be held by requests that wait for such locks.

use super::{SessionError, Store};
use crate::limits::{KeyedSemaphore, Limit, Permit, Requester};

/// How many commands one requester may have in the store at once. This bounds how long it can delay other requesters.
const MAX_COMMANDS_IN_FLIGHT: usize = 32;

/// Lets its holder send a command to the store. It is `None` for a store in which commands never queue.
pub(crate) type GatePermit<'a> = Option<Permit<'a, Requester>>;

pub(crate) struct StoreGate {
    /// `None` for a store in which commands never queue.
    permits: Option<KeyedSemaphore<Requester>>,
}

impl StoreGate {
    pub(crate) fn new(store: &dyn Store) -> Self {
        Self { permits: store.queues_commands().then(|| KeyedSemaphore::new(MAX_COMMANDS_IN_FLIGHT)) }
    }

    /// Waits until `requester` may give the store one more command. The permit must be held until the store has
    /// answered the command.
    pub(crate) async fn enter(&self, requester: Requester) -> Result<GatePermit<'_>, SessionError> {
        let Some(permits) = &self.permits else { return Ok(None) };
        if permits.is_overloaded(requester) {
            return Err(Limit::SessionRequests.refuse_briefly().into());
        }
        Ok(Some(permits.acquire(requester).await))
    }
}
