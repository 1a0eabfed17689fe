//! Following a session as it changes.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tokio::sync::broadcast::Receiver;
use tokio::sync::broadcast::error::RecvError;
use tokio::time::Instant;
use uuid::Uuid;

use super::channels::MAX_BACKLOG;
use super::gate::StoreGate;
use super::{Session, SessionError, Update, views};
use crate::games::cat::{Cell, Size};
use crate::limits::{Caller, Requester};

/// The least wait between two looks at the store.
const MIN_POLL_INTERVAL: Duration = Duration::from_millis(250);
/// The longest. A store that evicts or loses a session announces nothing.
const MAX_POLL_INTERVAL: Duration = Duration::from_secs(5);

/// One reader's view of a session: its state now, then each change, then its end.
pub struct Watch {
    id: Uuid,
    gate: Arc<StoreGate>,
    requester: Requester,
    receiver: Receiver<Option<Update>>,
    /// An update that was loaded and not yet given out.
    loaded: Option<Update>,
    /// The last state given out.
    last: Option<Arc<Session>>,
    /// When that state expires.
    expiry: Instant,
    /// The store was to be asked, and could not be reached.
    unsure: bool,
}

impl Watch {
    pub(super) async fn open(caller: &Caller, id: Uuid, gate: Arc<StoreGate>) -> Result<Self, SessionError> {
        // Listening starts before the state is loaded, so that no change falls between the two.
        let receiver = gate.store.channels().subscribe(id);
        let requester = caller.requester;
        let mut watch = Self {
            id,
            gate,
            requester,
            receiver,
            loaded: None,
            last: None,
            expiry: Instant::now(),
            unsure: false,
        };
        let session = watch.load().await?.ok_or(SessionError::NotFound)?;
        // On a small board it takes no more than any connection may, so a flood of large bodies cannot keep it out.
        let size = session.game.start().size();
        if !size.is_small() {
            caller.memory.hold(max_bytes(size))?;
        }
        watch.loaded = Some(Update::of(&session));
        Ok(watch)
    }

    async fn load(&self) -> Result<Option<Session>, SessionError> {
        let _permit = self.gate.enter(self.requester).await?;
        Ok(self.gate.store.load(self.id).await?)
    }

    /// Waits for the next update. Versions rise, unless the store has lost changes in a crash.
    pub async fn next(&mut self) -> Update {
        loop {
            let update = match self.loaded.take() {
                Some(update) => Some(update),
                None => self.wait().await,
            };
            match update {
                Some(Update::State(session))
                    if self.last.as_ref().is_none_or(|last| session.version() > last.version()) =>
                {
                    let left = session.expires_at().duration_since(SystemTime::now()).unwrap_or_default();
                    (self.last, self.expiry) = (Some(Arc::clone(&session)), Instant::now() + left);
                    return Update::State(session);
                }
                Some(Update::State(_)) | None => {}
                Some(end) => return end,
            }
        }
    }

    async fn wait(&mut self) -> Option<Update> {
        let soon = Instant::now() + MIN_POLL_INTERVAL;
        let until = if self.unsure { soon } else { self.expiry.clamp(soon, soon + MAX_POLL_INTERVAL) };
        let heard = match tokio::time::timeout_at(until, self.receiver.recv()).await {
            Ok(Ok(update)) => update,
            Ok(Err(RecvError::Lagged(_) | RecvError::Closed)) => {
                std::iter::from_fn(|| self.receiver.try_recv().ok()).last().flatten()
            }
            Err(_) => None,
        };
        match heard {
            // This is either old news, or the store has lost changes and gone on from an earlier state.
            Some(Update::State(session))
                if self.last.as_ref().is_some_and(|last| contradicts(&session, last)) =>
            {
                self.ask_store().await
            }
            Some(update) => Some(update),
            None => self.ask_store().await,
        }
    }

    /// A store that cannot be reached says nothing about the session, so the wait goes on.
    async fn ask_store(&mut self) -> Option<Update> {
        let loaded = self.load().await;
        self.unsure = loaded.is_err();
        Some(match loaded.ok()? {
            Some(session) => {
                // What the store holds now is the truth, even if it is behind what was heard.
                self.last.take_if(|last| contradicts(&session, last));
                Update::of(&session)
            }
            None if Instant::now() + MIN_POLL_INTERVAL >= self.expiry => Update::Expired,
            // The clock has jumped ahead, and the session will be back if that is put right.
            None if self.last.as_ref().is_some_and(|last| last.expires_at() <= SystemTime::now()) => {
                return None;
            }
            None => Update::Deleted,
        })
    }
}

/// What a reader that has fallen behind can hold in the longest game on a board: the changes that it has yet to hear,
/// and the view of one.
fn max_bytes(size: Size) -> usize {
    let moves = 2 * size.area();
    (MAX_BACKLOG + 1) * (size_of::<Session>() + moves * size_of::<Cell>()) + views::max_bytes(size, 0, moves)
}

/// Whether `session` is neither `last` nor later than it.
fn contradicts(session: &Session, last: &Session) -> bool {
    session.version() < last.version() || (session.version() == last.version() && session.game != last.game)
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.gate.store.channels().unsubscribe(self.id);
    }
}
