//! How a store tells the readers in this process of each change.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::broadcast::{self, Receiver, Sender};
use uuid::Uuid;

use super::Session;

/// How many changes a reader may fall behind before it skips to the latest. All readers of a session share them.
pub(super) const MAX_BACKLOG: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Update {
    State(Arc<Session>),
    Deleted,
    Expired,
}

impl Update {
    pub(super) fn of(session: &Session) -> Self {
        Self::State(Arc::new(session.without_receipts()))
    }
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

    /// Each call must be followed by one of [`unsubscribe`](Self::unsubscribe).
    pub(super) fn subscribe(&self, id: Uuid) -> Receiver<Option<Update>> {
        let mut channels = self.0.lock();
        let channel = channels
            .entry(id)
            .or_insert_with(|| Channel { sender: broadcast::channel(MAX_BACKLOG).0, readers: 0 });
        channel.readers += 1;
        channel.sender.subscribe()
    }

    pub(super) fn unsubscribe(&self, id: Uuid) {
        let mut channels = self.0.lock();
        if let Some(channel) = channels.get_mut(&id) {
            channel.readers -= 1;
            if channel.readers == 0 {
                channels.remove(&id);
            }
        }
    }
}
