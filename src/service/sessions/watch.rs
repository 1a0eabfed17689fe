//! Following a session as it changes.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tokio::sync::broadcast::Receiver;
use tokio::sync::broadcast::error::RecvError;
use tokio::time::Instant;
use uuid::Uuid;

use super::{Session, Store, StoreError, Update};

/// The least wait between two looks at the store.
const RECHECK: Duration = Duration::from_millis(250);
/// The longest. A store that evicts or loses a session announces nothing.
const POLL: Duration = Duration::from_secs(5);

/// One reader's view of a session: its state now, then each change, then its end.
pub struct Watch {
    id: Uuid,
    store: Arc<dyn Store>,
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
    /// `None` if there is no such session.
    pub(super) async fn open(id: Uuid, store: Arc<dyn Store>) -> Result<Option<Self>, StoreError> {
        // Listening starts before the state is loaded, so that no change falls between the two.
        let receiver = store.channels().subscribe(id);
        let mut watch =
            Self { id, store, receiver, loaded: None, last: None, expiry: Instant::now(), unsure: false };
        watch.loaded = watch.store.load(id).await?.map(|session| Update::of(&session));
        Ok(watch.loaded.is_some().then_some(watch))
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
                    if self.last.as_ref().is_none_or(|last| session.version > last.version) =>
                {
                    let left = session.expires_at.duration_since(SystemTime::now()).unwrap_or_default();
                    (self.last, self.expiry) = (Some(Arc::clone(&session)), Instant::now() + left);
                    return Update::State(session);
                }
                Some(Update::State(_)) | None => {}
                Some(end) => return end,
            }
        }
    }

    async fn wait(&mut self) -> Option<Update> {
        let soon = Instant::now() + RECHECK;
        let until = if self.unsure { soon } else { self.expiry.clamp(soon, soon + POLL) };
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
        let loaded = self.store.load(self.id).await;
        self.unsure = loaded.is_err();
        Some(match loaded.ok()? {
            Some(session) => {
                // What the store holds now is the truth, even if it is behind what was heard.
                self.last.take_if(|last| contradicts(&session, last));
                Update::of(&session)
            }
            None if Instant::now() + RECHECK < self.expiry => Update::Deleted,
            None => Update::Expired,
        })
    }
}

/// Whether `session` is neither `last` nor later than it.
fn contradicts(session: &Session, last: &Session) -> bool {
    session.version < last.version || (session.version == last.version && session.game != last.game)
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.store.channels().unsubscribe(self.id);
    }
}
