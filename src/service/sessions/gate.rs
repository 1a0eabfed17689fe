//! The way to the store, which keeps one client from filling it with commands.

use std::sync::Arc;

use super::{SessionError, Store};
use crate::limits::{KeyedSemaphore, Limit, Permit, Requester};

/// How many commands one requester may have in the store at once. Another's command waits behind no more than these.
const MAX_COMMANDS_IN_FLIGHT: usize = 32;

pub struct StoreGate {
    /// To use it without a permit is for what costs the store nothing.
    pub store: Arc<dyn Store>,
    permits: KeyedSemaphore<Requester>,
}

impl StoreGate {
    pub fn new(store: Arc<dyn Store>) -> Self {
        Self { store, permits: KeyedSemaphore::new(MAX_COMMANDS_IN_FLIGHT) }
    }

    /// Waits until `requester` may give the store one more command.
    pub async fn enter(&self, requester: Requester) -> Result<Permit<'_, Requester>, SessionError> {
        if self.permits.is_overloaded(requester) {
            return Err(Limit::SessionRequests.refuse_briefly().into());
        }
        Ok(self.permits.acquire(requester).await)
    }
}
