//! Sessions in Redis or Valkey, which any number of processes may share.
//!
//! | Name | Kind | Holds |
//! |---|---|---|
//! | `nimcat:session:{id}` | hash | `revision`, the tag of its `creator`, and `session` in the format of [`stored`](super::stored) |
//! | `nimcat:expiries` | sorted set | Each id by when it expires, to count the live sessions |
//! | `nimcat:creator:{tag}` | sorted set | The same for the sessions of one creator, for its share of the limit |
//! | `nimcat:changes:{database}` | channel | The id and then the `session` for each change, and the id alone for a deletion |

mod address;
mod census;
mod connection;
mod outage;
mod script;

use std::sync::Arc;
use std::time::Duration;

pub use address::RedisAddress;
use async_trait::async_trait;
use census::Census;
use connection::Connection;
use script::key;
use uuid::Uuid;
use uuid::fmt::Hyphenated;

use super::{Channels, Commit, Session, Store, StoreError, Update, stored};
use crate::limits::{Client, Limit};

pub struct RedisStore {
    connection: Arc<Connection>,
    capacity: usize,
    channel: String,
    channels: Arc<Channels>,
    census: Census,
}

impl RedisStore {
    /// Connects in the background, and again whenever the connection is lost. It must be called in a runtime.
    pub fn new(address: RedisAddress, capacity: usize) -> Self {
        // All databases of a server share its channels.
        let channel = format!("nimcat:changes:{}", address.database());
        let channels = Arc::<Channels>::default();
        let (heard, renewed) = (Arc::clone(&channels), Arc::clone(&channels));
        let connection = Connection::new(
            address,
            channel.clone(),
            move |message| pass_on(&heard, message),
            move || renewed.reload_all(),
        );
        let connection = Arc::new(connection);
        let census = Census::start(Arc::clone(&connection));
        Self { connection, capacity, channel, channels, census }
    }

    /// Runs one action of `sessions.lua`, which says what `bound` means to each.
    async fn write(
        &self,
        action: &str,
        id: Uuid,
        bound: u64,
        content: Option<(&Session, Duration)>,
        creator: Option<Client>,
    ) -> Result<Commit, StoreError> {
        let mut call = script::call(action, id);
        call.arg(bound).arg(&self.channel);
        if let Some((session, ttl)) = content {
            call.arg(session.revision).arg(stored::encode(session)).arg((ttl.as_millis() as u64).max(1));
        }
        call.arg(creator.map(Client::tag));
        let (outcome, number): (String, u64) =
            self.connection.run(async |mut store| call.invoke_async(&mut store).await).await?;
        let commit = match outcome.as_str() {
            "done" => Commit::Done,
            "conflict" => Commit::Conflict,
            "gone" => Commit::Gone,
            _ => return Err(StoreError::Full(Limit::Sessions.refuse_for(Duration::from_millis(number)))),
        };
        self.census.note(number as usize);
        Ok(commit)
    }
}

/// Hands a message from the channel to the session's readers in this process, if it has any.
fn pass_on(channels: &Channels, message: &[u8]) {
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
        self.write("insert", id, self.capacity as u64, Some((session, ttl)), Some(creator)).await.map(drop)
    }

    async fn load(&self, id: Uuid) -> Result<Option<Session>, StoreError> {
        let get = redis::Cmd::hget(key(id), "session");
        let value: Option<Vec<u8>> =
            self.connection.run(async |mut store| get.query_async(&mut store).await).await?;
        value.map(|value| stored::decode(&value)).transpose()
    }

    async fn commit(
        &self,
        id: Uuid,
        expected: u64,
        session: &Session,
        ttl: Duration,
    ) -> Result<Commit, StoreError> {
        self.write("commit", id, expected, Some((session, ttl)), None).await
    }

    async fn delete(&self, id: Uuid, expected: u64) -> Result<Commit, StoreError> {
        self.write("delete", id, expected, None, None).await
    }

    async fn count(&self) -> Option<usize> {
        self.census.count()
    }

    fn is_up(&self) -> bool {
        self.connection.is_up()
    }

    fn channels(&self) -> &Channels {
        &self.channels
    }
}
