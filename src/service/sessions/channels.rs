//! How a store tells the watchers in this process about each change.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::broadcast::{Receiver, Sender};
use uuid::Uuid;

use super::{Session, stored};

/// How many changes a watcher may fall behind before it skips to the latest. All watchers of a session share one
/// backlog.
pub(super) const MAX_BACKLOG: usize = 16;

/// What a watcher learns about its session.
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

/// What a store sends to the watchers of a session.
#[derive(Clone)]
pub(super) enum Notice {
    Update(Update),
    /// The store cannot say what has changed, so each watcher must load the session.
    Reload,
}

impl Notice {
    /// The notice for a session that was written as these bytes, in the format of [`stored`].
    pub(crate) fn of_stored(bytes: &[u8]) -> Self {
        match stored::decode(bytes) {
            Ok(session) => Self::Update(Update::of(&session)),
            Err(_) => Self::Reload,
        }
    }
}

/// A channel for each session that has a watcher in this process.
#[derive(Default)]
pub struct Channels(Mutex<HashMap<Uuid, Channel>>);

struct Channel {
    sender: Sender<Notice>,
    watchers: usize,
}

impl Channels {
    /// Sends a notice to the session's watchers. `notice` is called only if there are any.
    pub(super) fn publish(&self, id: Uuid, notice: impl FnOnce() -> Notice) {
        let Some(sender) = self.sender(id) else { return };
        // Sending fails only if the last watcher has just left.
        let _ = sender.send(notice());
    }

    fn sender(&self, id: Uuid) -> Option<Sender<Notice>> {
        let channels = self.0.lock();
        Some(channels.get(&id)?.sender.clone())
    }

    /// Makes every watcher load its session. A store calls this after a time in which it may have missed changes.
    pub(super) fn reload_all(&self) {
        for channel in self.0.lock().values() {
            let _ = channel.sender.send(Notice::Reload);
        }
    }

    /// Adds a watcher of the session. The watcher must call [`unsubscribe`](Self::unsubscribe) when it is done.
    pub(super) fn subscribe(&self, id: Uuid) -> Receiver<Notice> {
        let mut channels = self.0.lock();
        let new_channel = || Channel { sender: Sender::new(MAX_BACKLOG), watchers: 0 };
        let channel = channels.entry(id).or_insert_with(new_channel);
        channel.watchers += 1;
        channel.sender.subscribe()
    }

    pub(super) fn unsubscribe(&self, id: Uuid) {
        let mut channels = self.0.lock();
        let Some(channel) = channels.get_mut(&id) else { return };
        channel.watchers -= 1;
        if channel.watchers == 0 {
            channels.remove(&id);
        }
    }
}
