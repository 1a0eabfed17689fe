//! Following a session as it changes.
//!
//! A watch mostly listens to the store's channel. It also loads the session now and then, because a store announces
//! nothing when a session expires, is evicted, or loses changes in a crash. And it loads the session
//! when a clock runs out, which stores the time-out.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::broadcast::Receiver;
use tokio::sync::broadcast::error::RecvError;
use tokio::time::{Instant, timeout_at};
use uuid::Uuid;

use super::channels::{MAX_BACKLOG, Notice};
use super::session::MAX_MOVE_BYTES;
use super::storage::Storage;
use super::{Session, SessionError, Timestamp, Update, views};
use crate::games::cat::Size;
use crate::limits::{Caller, Requester};

/// The bounds on how long a watch that hears nothing waits before it loads the session.
const MIN_POLL_INTERVAL: Duration = Duration::from_millis(250);
const MAX_POLL_INTERVAL: Duration = Duration::from_millis(5250);

/// One watcher's view of a session: its present state, then each change, then its end.
pub struct Watch {
    id: Uuid,
    storage: Arc<Storage>,
    requester: Requester,
    receiver: Receiver<Notice>,
    /// The session as it was when the watch opened. It is `None` once `next` has given it out.
    first: Option<Update>,
    /// The last state that was given out.
    last: Option<Arc<Session>>,
    /// When the state in `last` expires.
    expiry: Instant,
    /// When the time-out of the latest state is due, if a clock is running.
    time_out: Option<Instant>,
    /// Whether the last attempt to load the session failed. If so, the next attempt is made soon.
    load_failed: bool,
}

impl Watch {
    pub(super) async fn open(caller: &Caller, id: Uuid, storage: Arc<Storage>) -> Result<Self, SessionError> {
        // Listening starts before the session is loaded, so that no change falls between the two.
        let receiver = storage.store.channels().subscribe(id);
        let mut watch = Self {
            id,
            storage,
            requester: caller.requester,
            receiver,
            first: None,
            last: None,
            expiry: Instant::now(),
            time_out: None,
            load_failed: false,
        };
        let session = watch.load().await?.ok_or(SessionError::NotFound)?;

        // A watch of a small board needs no more memory than any connection may use. So it reserves no memory, and a
        // flood of large request bodies cannot get it refused.
        let size = session.game().start().size();
        if !size.is_small() {
            caller.memory.hold(max_bytes(size))?;
        }
        watch.first = Some(Update::of(&session));
        Ok(watch)
    }

    /// Waits for the next update. The versions rise, unless the store has lost changes in a crash.
    pub async fn next(&mut self) -> Update {
        loop {
            let update = match self.first.take() {
                Some(first) => Some(first),
                None => self.receive().await,
            };
            match update {
                Some(Update::State(session)) => {
                    // A state that is not new may still have postponed its time-out.
                    self.time_out = session.time_out_due().map(|due| self.instant_of(due));
                    if self.is_newer_than_last(&session) {
                        self.expiry = self.instant_of(session.expires_at());
                        self.last = Some(Arc::clone(&session));
                        return Update::State(session);
                    }
                }
                None => continue,
                Some(end @ (Update::Deleted | Update::Expired)) => return end,
            }
        }
    }

    /// The next update from the channel, or else from loading the session. It may repeat a state that was given out.
    /// Gives `None` if loading the session gave no clear answer.
    async fn receive(&mut self) -> Option<Update> {
        match self.next_notice().await {
            // This is either a late notice, or the store has lost changes and gone on from an earlier state.
            Notice::Update(Update::State(session)) if self.contradicts_last(&session) => self.reload().await,
            Notice::Update(update) => Some(update),
            Notice::Reload => self.reload().await,
        }
    }

    /// Waits for a notice. If the channel stays silent until the next poll is due, this gives [`Notice::Reload`].
    async fn next_notice(&mut self) -> Notice {
        match timeout_at(self.next_poll(), self.receiver.recv()).await {
            Ok(Ok(notice)) => notice,
            Ok(Err(RecvError::Lagged(_) | RecvError::Closed)) => self.skip_to_latest_notice(),
            Err(_timed_out) => Notice::Reload,
        }
    }

    fn next_poll(&self) -> Instant {
        let now = Instant::now();
        if self.load_failed {
            return now + MIN_POLL_INTERVAL;
        }
        let poll = self.expiry.clamp(now + MIN_POLL_INTERVAL, now + MAX_POLL_INTERVAL);
        self.time_out.map_or(poll, |time_out| time_out.min(poll))
    }

    /// The instant at which the store's clock will show `time`, or the present one if that is past.
    fn instant_of(&self, time: Timestamp) -> Instant {
        Instant::now() + time.since(self.storage.now())
    }

    fn skip_to_latest_notice(&mut self) -> Notice {
        let mut latest = Notice::Reload;
        while let Ok(notice) = self.receiver.try_recv() {
            latest = notice;
        }
        latest
    }

    /// Asks the store what has become of the session. Gives `None` if that cannot be told yet, as when the store cannot
    /// be reached.
    async fn reload(&mut self) -> Option<Update> {
        self.time_out = None;
        let loaded = self.load().await;
        self.load_failed = loaded.is_err();
        match loaded {
            Ok(Some(session)) => {
                // What the store holds now is the truth, even if it is behind the last state that was given out.
                if self.contradicts_last(&session) {
                    self.last = None;
                }
                Some(Update::of(&session))
            }
            Ok(None) => self.reason_for_absence(),
            Err(_) => None,
        }
    }

    /// Why the store no longer has the session, or `None` if the session may come back.
    fn reason_for_absence(&self) -> Option<Update> {
        if Instant::now() + MIN_POLL_INTERVAL >= self.expiry {
            return Some(Update::Expired);
        }
        // By the monotonic timer, the session has not expired. If the store's clock says otherwise, that clock has
        // jumped ahead. The store shows the session again once the clock is put right.
        let clock_has_jumped = self.last.as_ref().is_some_and(|last| last.expires_at() <= self.storage.now());
        if clock_has_jumped { None } else { Some(Update::Deleted) }
    }

    async fn load(&self) -> Result<Option<Session>, SessionError> {
        let _permit = self.storage.enter(self.requester).await?;
        self.storage.load(self.id).await
    }

    fn is_newer_than_last(&self, session: &Session) -> bool {
        self.last.as_ref().is_none_or(|last| session.version() > last.version())
    }

    /// Whether `session` is neither the last state that was given out, nor a later one.
    fn contradicts_last(&self, session: &Session) -> bool {
        let Some(last) = &self.last else { return false };
        if session.version() == last.version() {
            return session.tag() != last.tag();
        }
        session.version() < last.version()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.storage.store.channels().unsubscribe(self.id);
    }
}

/// The most memory that a watch can need on a board of this size. This allows for a full backlog, the last state and
/// one view of that state, each with the longest possible game.
fn max_bytes(size: Size) -> usize {
    let max_moves = 2 * size.area();
    let session_bytes = size_of::<Session>() + max_moves * MAX_MOVE_BYTES;
    (MAX_BACKLOG + 1) * session_bytes + views::max_bytes(size, 0, max_moves)
}
