//! Sessions in Redis or Valkey, which any number of processes may share.
//!
//! | Name | Kind | Holds |
//! |---|---|---|
//! | `nimcat:session:{id}` | hash | `revision`, when it `expires`, the tag of its `creator`, and `session` in the format of [`stored`](super::stored) |
//! | `nimcat:expiries` | sorted set | Each id by when it expires, to count the live sessions and delete the others |
//! | `nimcat:creator:{tag}` | sorted set | The same for the sessions of one creator, for its share of the limit |
//! | `nimcat:changes:{database}` | channel | The id and then the `session` for each change, and the id alone for a deletion |

mod address;
mod connection;
mod outage;
mod script;
mod sweeper;

use std::sync::Arc;
use std::time::Duration;

pub use address::RedisAddress;
use async_trait::async_trait;
use connection::RedisConnection;
use redis::ScriptInvocation;
use sweeper::Sweeper;
use uuid::Uuid;
use uuid::fmt::Hyphenated;

use super::{Channels, ExpiryClock, Session, Store, StoreError, StoreLimits, Update, WriteOutcome, stored};
use crate::limits::{Client, Limit};

pub struct RedisStore {
    connection: Arc<RedisConnection>,
    capacity: usize,
    channel: String,
    channels: Arc<Channels>,
    sweeper: Sweeper,
}

impl RedisStore {
    /// Connects in the background, and again whenever the connection is lost. It must be called in a runtime.
    pub fn new(address: RedisAddress, limits: StoreLimits) -> Self {
        // All databases of a server share its channels.
        let channel = format!("nimcat:changes:{}", address.database());
        let channels = Arc::<Channels>::default();
        let (heard, renewed) = (Arc::clone(&channels), Arc::clone(&channels));
        let connection = RedisConnection::new(
            address,
            channel.clone(),
            move |message| forward_to_watchers(&heard, message),
            move || renewed.reload_all(),
        );
        let connection = Arc::new(connection);
        let sweeper = Sweeper::start(Arc::clone(&connection), ExpiryClock::new(limits.session_ttl));
        Self { connection, capacity: limits.capacity, channel, channels, sweeper }
    }

    /// Adds the arguments with which an insertion and a commit both end.
    fn add_content(&self, call: &mut ScriptInvocation<'_>, session: &Session, ttl: Duration) {
        call.arg(session.revision).arg(stored::encode(session));
        call.arg(ttl.as_millis() as u64).arg(self.sweeper.renew_from());
    }

    async fn write(&self, call: &ScriptInvocation<'_>) -> Result<WriteOutcome, StoreError> {
        let (outcome, number): (String, u64) = self.connection.invoke(call).await?;
        let refusal = |limit: Limit| StoreError::Full(limit.refuse_for(Duration::from_millis(number)));
        let commit = match outcome.as_str() {
            "done" => WriteOutcome::Done,
            "conflict" => WriteOutcome::Conflict,
            "gone" => WriteOutcome::Gone,
            "no_memory" => return Err(refusal(Limit::StoreMemory)),
            _ => return Err(refusal(Limit::Sessions)),
        };
        self.sweeper.note_count(number as usize);
        Ok(commit)
    }
}

/// Hands a message from the channel to the session's readers in this process, if it has any.
fn forward_to_watchers(channels: &Channels, message: &[u8]) {
    let Some((id, session)) = message.split_at_checked(Hyphenated::LENGTH) else { return };
    let Ok(id) = Uuid::try_parse_ascii(id) else { return };
    channels.publish(id, || match session {
        [] => Some(Update::Deleted),
        _ => stored::decode(session).ok().map(|session| Update::of(&session)),
    });
}

#[async_trait]
impl Store for RedisStore {
    async fn insert(
        &self,
        id: Uuid,
        session: &Session,
        ttl: Duration,
        creator: Client,
    ) -> Result<(), StoreError> {
        let mut call = script::call("insert", id);
        call.arg(self.capacity).arg(creator.tag());
        self.add_content(&mut call, session, ttl);
        self.write(&call).await.map(drop)
    }

    async fn load(&self, id: Uuid) -> Result<Option<Session>, StoreError> {
        let value: Option<Vec<u8>> = self.connection.invoke(&script::call("load", id)).await?;
        value.map(|value| stored::decode(&value)).transpose()
    }

    async fn commit(
        &self,
        id: Uuid,
        expected: u64,
        session: &Session,
        ttl: Duration,
    ) -> Result<WriteOutcome, StoreError> {
        let mut call = script::call("commit", id);
        call.arg(expected).arg(&self.channel);
        self.add_content(&mut call, session, ttl);
        self.write(&call).await
    }

    async fn delete(&self, id: Uuid, expected: u64) -> Result<WriteOutcome, StoreError> {
        let mut call = script::call("delete", id);
        call.arg(expected).arg(&self.channel);
        self.write(&call).await
    }

    async fn count(&self) -> Option<usize> {
        self.sweeper.count()
    }

    fn is_up(&self) -> bool {
        self.connection.is_up()
    }

    fn channels(&self) -> &Channels {
        &self.channels
    }
}
