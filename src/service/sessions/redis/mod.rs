//! Sessions in Redis or Valkey, which any number of processes may share. `sessions.lua` does the work inside the store.
//!
//! The store uses these keys, and one channel:
//!
//! - `nimcat:session:{id}` is a hash. It has the `session` in the format of [`stored`], its `revision`, the time when
//!   it `expires`, and the `Client::tag` of its `creator`.
//! - `nimcat:expiries` is a sorted set of all ids, scored by expiry. It serves to count the live sessions and to delete
//!   the expired ones.
//! - `nimcat:creator:{tag}` is a similar set of one creator's sessions. It serves to hold that creator to a fair share.
//! - `nimcat:changes:{database}` is the channel. The message for a change is the id followed by the `session`. The
//!   message for a deletion is the id alone.

mod address;
mod clock;
mod connection;
mod outage;
mod script;
mod sweeper;

use std::sync::Arc;
use std::time::Duration;

pub use address::RedisAddress;
use async_trait::async_trait;
use clock::RedisClock;
use connection::RedisConnection;
use redis::ScriptInvocation;
use sweeper::Sweeper;
use uuid::Uuid;
use uuid::fmt::Hyphenated;

use super::channels::Notice;
use super::{
    Channels, ExpiryClock, Session, Store, StoreError, StoreLimits, Timestamp, Update, WriteOutcome, stored,
};
use crate::limits::{Client, Limit};

pub struct RedisStore {
    connection: Arc<RedisConnection>,
    capacity: usize,
    /// The Redis channel on which every replica announces its writes.
    channel_name: String,
    channels: Arc<Channels>,
    clock: Arc<RedisClock>,
    sweeper: Sweeper,
}

impl RedisStore {
    /// Connects in the background, and again whenever the connection is lost. It must be called in a Tokio runtime.
    pub fn new(address: RedisAddress, limits: StoreLimits) -> Self {
        // The name includes the database, because all databases of a Redis server share its channels.
        let channel_name = format!("nimcat:changes:{}", address.database());
        let channels = Arc::new(Channels::default());
        let on_message = {
            let channels = Arc::clone(&channels);
            move |message: &[u8]| forward_to_watchers(&channels, message)
        };
        let on_connect = {
            let channels = Arc::clone(&channels);
            move || channels.reload_all()
        };

        let connection =
            Arc::new(RedisConnection::new(address, channel_name.clone(), on_message, on_connect));
        let clock = Arc::default();
        let expiry_clock = ExpiryClock::new(limits.session_ttl);
        let sweeper = Sweeper::start(Arc::clone(&connection), Arc::clone(&clock), expiry_clock);
        Self { connection, capacity: limits.capacity, channel_name, channels, clock, sweeper }
    }

    /// Adds the last four arguments of the actions `insert` and `commit`.
    fn add_session_args(&self, call: &mut ScriptInvocation<'_>, session: &Session, ttl: Duration) {
        call.arg(session.revision);
        call.arg(stored::encode(session));
        call.arg(ttl.as_millis() as u64);
        call.arg(self.sweeper.renew_from());
    }

    /// Runs one of the actions `insert`, `commit` and `delete`.
    async fn write(&self, call: &ScriptInvocation<'_>) -> Result<WriteOutcome, StoreError> {
        let (answer, number): (String, u64) = self.connection.invoke(call).await?;
        // After a refusal, the number is the time until the next session expires.
        let refusal =
            |limit: Limit| StoreError::Full(limit.refuse_with_retry_after(Duration::from_millis(number)));
        let outcome = match answer.as_str() {
            "done" => WriteOutcome::Done,
            "conflict" => WriteOutcome::Conflict,
            "gone" => WriteOutcome::Gone,
            "no_memory" => return Err(refusal(Limit::StoreMemory)),
            _full => return Err(refusal(Limit::Sessions)),
        };

        // Otherwise the number is the count of live sessions.
        self.sweeper.note_count(number as usize);
        Ok(outcome)
    }
}

/// Hands a message from the Redis channel to the session's watchers in this process, if it has any.
fn forward_to_watchers(channels: &Channels, message: &[u8]) {
    let Some((id, session)) = message.split_at_checked(Hyphenated::LENGTH) else { return };
    let Ok(id) = Uuid::try_parse_ascii(id) else { return };
    if session.is_empty() {
        channels.publish(id, || Notice::Update(Update::Deleted));
    } else {
        channels.publish(id, || Notice::of_stored(session));
    }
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
        self.add_session_args(&mut call, session, ttl);
        self.write(&call).await?;
        Ok(())
    }

    async fn load(&self, id: Uuid) -> Result<Option<Session>, StoreError> {
        let (value, now): (Option<Vec<u8>>, u64) = self.connection.invoke(&script::call("load", id)).await?;
        self.clock.set(now);
        let Some(bytes) = value else { return Ok(None) };
        Ok(Some(stored::decode(&bytes)?))
    }

    async fn commit(
        &self,
        id: Uuid,
        expected: u64,
        session: &Session,
        ttl: Duration,
    ) -> Result<WriteOutcome, StoreError> {
        let mut call = script::call("commit", id);
        call.arg(expected).arg(&self.channel_name);
        self.add_session_args(&mut call, session, ttl);
        self.write(&call).await
    }

    async fn delete(&self, id: Uuid, expected: u64) -> Result<WriteOutcome, StoreError> {
        let mut call = script::call("delete", id);
        call.arg(expected).arg(&self.channel_name);
        self.write(&call).await
    }

    async fn count(&self) -> Option<usize> {
        self.sweeper.count()
    }

    fn now(&self) -> Timestamp {
        self.clock.now()
    }

    fn is_up(&self) -> bool {
        self.connection.is_up()
    }

    fn channels(&self) -> &Channels {
        &self.channels
    }
}
