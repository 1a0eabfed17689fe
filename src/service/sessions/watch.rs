//! Following a session as it changes.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use tokio::sync::broadcast::error::RecvError;
use tokio::sync::broadcast::{self, Receiver, Sender};
use tokio::time::Instant;
use uuid::Uuid;

use super::{Session, Store, StoreError};

/// How many changes a reader may fall behind before it skips to the latest. All readers of a session share them.
const BACKLOG: usize = 16;
/// The least wait between two looks at the store.
const RECHECK: Duration = Duration::from_millis(250);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Update {
    State(Arc<Session>),
    Deleted,
    Expired,
}

/// A channel for each session that has a reader in this process.
#[derive(Default)]
pub struct Channels(Mutex<HashMap<Uuid, Channel>>);

struct Channel {
    /// `None` tells the readers to ask the store.
    sender: Sender<Option<Update>>,
    readers: usize,
}

impl Channels {
    /// `update` is called only if the session has a reader. If it gives `None`, the readers ask the store.
    pub(super) fn publish(&self, id: Uuid, update: impl FnOnce() -> Option<Update>) {
        let sender = self.0.lock().get(&id).map(|channel| channel.sender.clone());
        if let Some(sender) = sender {
            let _ = sender.send(update());
        }
    }

    /// Makes every reader ask the store, after a time in which changes may have gone unheard.
    pub(super) fn reload_all(&self) {
        for channel in self.0.lock().values() {
            let _ = channel.sender.send(None);
        }
    }
}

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
        let receiver = {
            let mut channels = store.channels().0.lock();
            let channel = channels
                .entry(id)
                .or_insert_with(|| Channel { sender: broadcast::channel(BACKLOG).0, readers: 0 });
            channel.readers += 1;
            channel.sender.subscribe()
        };
        let mut watch =
            Self { id, store, receiver, loaded: None, last: None, expiry: Instant::now(), unsure: false };
        watch.loaded = watch.store.load(id).await?.map(|session| Update::State(Arc::new(session)));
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
        let until = if self.unsure { soon } else { self.expiry.max(soon) };
        let heard = match tokio::time::timeout_at(until, self.receiver.recv()).await {
            Ok(Ok(update)) => update,
            Ok(Err(RecvError::Lagged(_) | RecvError::Closed)) => {
                std::iter::from_fn(|| self.receiver.try_recv().ok()).last().flatten()
            }
            Err(_) => None,
        };
        match heard {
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
                self.last.take_if(|last| last.version != session.version || last.game != session.game);
                Update::State(Arc::new(session))
            }
            None if Instant::now() + RECHECK < self.expiry => Update::Deleted,
            None => Update::Expired,
        })
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let mut channels = self.store.channels().0.lock();
        if let Some(channel) = channels.get_mut(&self.id) {
            channel.readers -= 1;
            if channel.readers == 0 {
                channels.remove(&self.id);
            }
        }
    }
}
