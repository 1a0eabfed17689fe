//! The one connection to the store, kept alive by a task of its own.
//!
//! The client library's connection manager only reconnects after a command has failed, and never after a
//! time-out. Here a heartbeat finds a store that has hung, requests fail at once while the store is down, and the
//! first one after its return succeeds.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use redis::aio::MultiplexedConnection;
use redis::{AsyncConnectionConfig, ErrorKind, PushInfo, PushKind, RedisError, RedisResult, Value};
use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::RedisAddress;
use crate::service::sessions::StoreError;

/// How long the store gets to accept a connection, and to answer a command.
const PATIENCE: Duration = Duration::from_secs(1);
const HEARTBEAT: Duration = Duration::from_millis(500);
const BETWEEN_ATTEMPTS: Duration = Duration::from_millis(200);

/// `None` until the first attempt has ended, and then the connection or why there is none.
type State = Option<Result<MultiplexedConnection, String>>;

pub struct Link {
    state: watch::Receiver<State>,
    /// Asks for a new connection.
    renew: Arc<Notify>,
    _keeper: AbortOnDropHandle<Infallible>,
}

impl Link {
    /// `on_message` hears `channel`. `on_connect` runs each time that listening starts anew.
    pub fn new(
        address: RedisAddress,
        channel: String,
        on_message: impl Fn(&[u8]) + Send + Sync + 'static,
        on_connect: impl Fn() + Send + 'static,
    ) -> Self {
        let ((sender, state), renew) = (watch::channel(None), Arc::<Notify>::default());
        let keeper = Keeper {
            address,
            channel,
            on_message: Arc::new(on_message),
            state: sender,
            renew: Arc::clone(&renew),
        };
        Self { state, renew, _keeper: AbortOnDropHandle::new(tokio::spawn(keeper.run(on_connect))) }
    }

    pub fn is_up(&self) -> bool {
        matches!(*self.state.borrow(), Some(Ok(_)))
    }

    pub async fn run<T, F: Future<Output = RedisResult<T>>>(
        &self,
        command: impl FnOnce(MultiplexedConnection) -> F,
    ) -> Result<T, StoreError> {
        let state = self.state.clone().wait_for(Option::is_some).await.ok().and_then(|state| state.clone());
        let connection =
            state.unwrap_or_else(|| Err("not connected".to_owned())).map_err(StoreError::Unavailable)?;
        command(connection).await.map_err(|error| {
            // After a failover, the same name leads to the new primary.
            if error.code() == Some("READONLY") {
                self.renew.notify_waiters();
            }
            StoreError::Unavailable(describe(&error))
        })
    }
}

type OnMessage = dyn Fn(&[u8]) + Send + Sync;

struct Keeper {
    address: RedisAddress,
    channel: String,
    on_message: Arc<OnMessage>,
    state: watch::Sender<State>,
    renew: Arc<Notify>,
}

impl Keeper {
    async fn run(self, on_connect: impl Fn()) -> Infallible {
        loop {
            let closed = Arc::<Notify>::default();
            let cause = match timeout(PATIENCE, self.connect(Arc::clone(&closed))).await {
                Ok(Ok(connection)) => {
                    tracing::info!("connected to the store at {}", self.address);
                    self.state.send_replace(Some(Ok(connection.clone())));
                    on_connect();
                    tokio::select! {
                        error = heartbeat(connection) => describe(&error),
                        () = closed.notified() => "it closed the connection".to_owned(),
                        () = self.renew.notified() => "it has become a read-only replica".to_owned(),
                    }
                }
                Ok(Err(cause)) => cause,
                Err(_) => "it does not answer".to_owned(),
            };
            let before = self.state.send_replace(Some(Err(cause.clone())));
            if before.and_then(Result::err).as_ref() != Some(&cause) {
                tracing::warn!("cannot use the store at {}, and will keep trying: {cause}", self.address);
            }
            sleep(BETWEEN_ATTEMPTS).await;
        }
    }

    async fn connect(&self, closed: Arc<Notify>) -> Result<MultiplexedConnection, String> {
        let on_message = Arc::clone(&self.on_message);
        let on_push = move |push: PushInfo| {
            match (push.kind, push.data.as_slice()) {
                (PushKind::Message, [_, Value::BulkString(message)]) => on_message(message),
                (PushKind::Disconnection, _) => closed.notify_one(),
                _ => {}
            }
            Ok::<(), Infallible>(())
        };
        let config = AsyncConnectionConfig::new()
            .set_connection_timeout(None)
            .set_response_timeout(Some(PATIENCE))
            .set_push_sender(on_push);
        let during =
            |step: &'static str| move |error: RedisError| format!("{}, when {step}", describe(&error));
        let connection = self.address.0.get_multiplexed_async_connection_with_config(&config).await;
        let mut connection = connection.map_err(during("connecting to its database"))?;
        connection.subscribe(&self.channel).await.map_err(during("subscribing"))?;
        // Without the right to publish, moves would succeed and nobody would hear of them.
        redis::Cmd::publish(&self.channel, "")
            .exec_async(&mut connection)
            .await
            .map_err(during("publishing"))?;
        // A store that is still reading its files takes those, but not this.
        ping(&mut connection).await.map_err(during("pinging"))?;
        Ok(connection)
    }
}

async fn ping(connection: &mut MultiplexedConnection) -> RedisResult<()> {
    redis::cmd("PING").exec_async(connection).await
}

/// Runs until the store fails to answer.
async fn heartbeat(mut connection: MultiplexedConnection) -> RedisError {
    loop {
        sleep(HEARTBEAT).await;
        if let Err(error) = ping(&mut connection).await {
            return error;
        }
    }
}

/// Leaves out the store's own words, which may quote a command with a password or a session's id in it.
fn describe(error: &RedisError) -> String {
    match (error.kind(), error.code()) {
        (ErrorKind::Io, _) if error.is_timeout() => "it does not answer".to_owned(),
        (ErrorKind::Io, _) => error.to_string(),
        (ErrorKind::AuthenticationFailed, _) | (_, Some("WRONGPASS" | "NOAUTH")) => {
            "the user or the password is wrong or missing".to_owned()
        }
        (ErrorKind::RESP3NotSupported, _) => "it is older than Redis 6".to_owned(),
        (_, Some(code)) => format!("it answers {code}"),
        (_, None) => error.category().to_owned(),
    }
}
