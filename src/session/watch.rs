//! Following a session as it changes.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use tokio::sync::broadcast::error::RecvError;
use tokio::sync::broadcast::{self, Receiver, Sender};
use uuid::Uuid;

use super::{Session, Store, StoreError};

/// How many changes a reader may fall behind before it skips to the latest. All readers of a session share them.
const BACKLOG: usize = 16;
/// The least wait between two looks at whether a session has expired.
const RECHECK: Duration = Duration::from_millis(250);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Update {
    State(Arc<Session>),
    Deleted,
    Expired,
}

/// A channel for each session that has a reader.
#[derive(Default)]
pub struct Channels(Mutex<HashMap<Uuid, Channel>>);

struct Channel {
    sender: Sender<Update>,
    readers: usize,
}

impl Channels {
    /// `update` is called only if the session has a reader.
    pub fn publish(&self, id: Uuid, update: impl FnOnce() -> Update) {
        if let Some(channel) = self.0.lock().get(&id) {
            let _ = channel.sender.send(update());
        }
    }
}

/// One reader's view of a session: its state now, then each change, then its end.
pub struct Watch {
    id: Uuid,
    store: Arc<dyn Store>,
    channels: Arc<Channels>,
    receiver: Receiver<Update>,
    /// An update that was loaded and not yet given out.
    loaded: Option<Update>,
    /// The version and expiry of the last state given out.
    last: Option<(u64, SystemTime)>,
}

impl Watch {
    /// `None` if there is no such session.
    pub(super) async fn open(
        id: Uuid,
        store: Arc<dyn Store>,
        channels: Arc<Channels>,
    ) -> Result<Option<Self>, StoreError> {
        // Listening starts before the state is loaded, so that no change falls between the two.
        let receiver = {
            let mut channels = channels.0.lock();
            let channel = channels
                .entry(id)
                .or_insert_with(|| Channel { sender: broadcast::channel(BACKLOG).0, readers: 0 });
            channel.readers += 1;
            channel.sender.subscribe()
        };
        let mut watch = Self { id, store, channels, receiver, loaded: None, last: None };
        watch.loaded = watch.store.load(id).await?.map(|session| Update::State(Arc::new(session)));
        Ok(watch.loaded.is_some().then_some(watch))
    }

    /// Waits for the next update. Versions only ever rise.
    pub async fn next(&mut self) -> Update {
        loop {
            let update = match self.loaded.take() {
                Some(update) => Some(update),
                None => self.wait().await,
            };
            match update {
                Some(Update::State(session))
                    if self.last.is_none_or(|(version, _)| session.version > version) =>
                {
                    self.last = Some((session.version, session.expires_at));
                    return Update::State(session);
                }
                Some(Update::State(_)) | None => {}
                Some(end) => return end,
            }
        }
    }

    async fn wait(&mut self) -> Option<Update> {
        let left = self.last.and_then(|(_, expires_at)| expires_at.duration_since(SystemTime::now()).ok());
        match tokio::time::timeout(left.unwrap_or_default().max(RECHECK), self.receiver.recv()).await {
            Ok(Ok(update)) => Some(update),
            Ok(Err(RecvError::Lagged(_) | RecvError::Closed)) => {
                std::iter::from_fn(|| self.receiver.try_recv().ok()).last()
            }
            // A store that cannot be reached says nothing about the session, so the wait goes on.
            Err(_) => Some(
                self.store
                    .load(self.id)
                    .await
                    .ok()?
                    .map_or(Update::Expired, |session| Update::State(Arc::new(session))),
            ),
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let mut channels = self.channels.0.lock();
        if let Some(channel) = channels.get_mut(&self.id) {
            channel.readers -= 1;
            if channel.readers == 0 {
                channels.remove(&self.id);
            }
        }
    }
}
