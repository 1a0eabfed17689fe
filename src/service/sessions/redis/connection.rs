//! The one connection to the store, kept alive by a task of its own.
//!
//! The client library's connection manager only reconnects after a command has failed, and never after a
//! time-out. Here a heartbeat finds a store that has hung or refuses writes, requests fail at once while the store is
//! down, and the first one after its return succeeds.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use redis::aio::MultiplexedConnection;
use redis::{
    AsyncConnectionConfig, FromRedisValue, PushInfo, PushKind, RedisResult, ScriptInvocation, Value,
};
use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use super::outage::{self, during};
use super::{RedisAddress, script};
use crate::service::sessions::{Outage, StoreError};

/// How long the store gets to answer a command.
const COMMAND_TIMEOUT: Duration = Duration::from_secs(1);
/// How long connecting may take, which is about eight round trips, and two more with TLS.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);
/// How long a request waits for the first connection.
const FIRST_CONNECTION_TIMEOUT: Duration = Duration::from_secs(2);
const HEARTBEAT_INTERVAL: Duration = Duration::from_millis(500);
/// After this many refused heartbeats in a row, a new connection is made.
const MAX_REFUSALS: usize = 2;
const RECONNECT_DELAY: Duration = Duration::from_millis(200);

#[derive(Clone)]
enum ConnectionState {
    /// The first attempt has not ended.
    Starting,
    /// With an outage, the store answers but refuses writes.
    Connected(MultiplexedConnection, Option<Outage>),
    Down(Outage),
}

impl ConnectionState {
    fn outage(&self) -> Option<&Outage> {
        match self {
            Self::Starting => None,
            Self::Connected(_, refusal) => refusal.as_ref(),
            Self::Down(outage) => Some(outage),
        }
    }
}

pub struct RedisConnection {
    state: watch::Receiver<ConnectionState>,
    _reconnector: AbortOnDropHandle<Infallible>,
}

impl RedisConnection {
    /// `on_message` hears `channel`. `on_connect` runs each time that listening starts anew.
    pub fn new(
        address: RedisAddress,
        channel: String,
        on_message: impl Fn(&[u8]) + Send + Sync + 'static,
        on_connect: impl Fn() + Send + 'static,
    ) -> Self {
        let (sender, state) = watch::channel(ConnectionState::Starting);
        let reconnector = Reconnector { address, channel, on_message: Arc::new(on_message), state: sender };
        Self { state, _reconnector: AbortOnDropHandle::new(tokio::spawn(reconnector.run(on_connect))) }
    }

    pub fn is_up(&self) -> bool {
        matches!(*self.state.borrow(), ConnectionState::Connected(_, None))
    }

    pub fn is_out_of_memory(&self) -> bool {
        self.state.borrow().outage() == Some(&Outage::OutOfMemory)
    }

    pub async fn invoke<T: FromRedisValue>(&self, call: &ScriptInvocation<'_>) -> Result<T, StoreError> {
        let mut connection = self.current().await.map_err(StoreError::Unavailable)?;
        call.invoke_async(&mut connection).await.map_err(|error| StoreError::Unavailable(outage::of(&error)))
    }

    async fn current(&self) -> Result<MultiplexedConnection, Outage> {
        let mut state = self.state.clone();
        let _ = timeout(
            FIRST_CONNECTION_TIMEOUT,
            state.wait_for(|state| !matches!(state, ConnectionState::Starting)),
        )
        .await;
        match ConnectionState::clone(&state.borrow()) {
            ConnectionState::Starting => Err(outage::no_answer()),
            ConnectionState::Connected(connection, _) => Ok(connection),
            ConnectionState::Down(outage) => Err(outage),
        }
    }
}

type OnMessage = dyn Fn(&[u8]) + Send + Sync;

struct Reconnector {
    address: RedisAddress,
    channel: String,
    on_message: Arc<OnMessage>,
    state: watch::Sender<ConnectionState>,
}

impl Reconnector {
    async fn run(self, on_connect: impl Fn()) -> Infallible {
        let mut memory_checked = false;
        loop {
            let closed = Arc::<Notify>::default();
            let connected = timeout(CONNECT_TIMEOUT, self.connect(Arc::clone(&closed))).await;
            let ended = match connected.unwrap_or_else(|_| Err(outage::no_handshake(self.address.uses_tls())))
            {
                Ok((mut connection, refusal)) => {
                    self.enter(ConnectionState::Connected(connection.clone(), refusal));
                    on_connect();
                    if !std::mem::replace(&mut memory_checked, true) {
                        warn_if_memory_is_hidden(&mut connection).await;
                    }
                    tokio::select! {
                        ended = self.heartbeat(connection) => ended,
                        () = closed.notified() => Err(Outage::Unreachable("it closed the connection".to_owned())),
                    }
                }
                Err(outage) => Err(outage),
            };
            // A connection that only refuses writes serves reads until the next is made.
            if let Err(outage) = ended {
                self.enter(ConnectionState::Down(outage));
            }
            sleep(RECONNECT_DELAY).await;
        }
    }

    /// Logs the new state, if it is news.
    fn enter(&self, state: ConnectionState) {
        let before = self.state.send_replace(state.clone());
        if matches!(before, ConnectionState::Starting) || before.outage() != state.outage() {
            match state.outage() {
                None => tracing::info!("connected to the store at {}", self.address),
                Some(cause) => {
                    tracing::warn!("cannot use the store at {}, and will keep trying: {cause}", self.address)
                }
            }
        }
    }

    /// Gives a connection, and why the store refuses writes if it does.
    async fn connect(&self, closed: Arc<Notify>) -> Result<(MultiplexedConnection, Option<Outage>), Outage> {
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
            .set_response_timeout(Some(COMMAND_TIMEOUT))
            .set_push_sender(on_push);
        let connection = self.address.client().get_multiplexed_async_connection_with_config(&config).await;
        let mut connection =
            connection.map_err(|error| outage::from_greeting(&error, self.address.uses_tls()))?;
        connection.subscribe(&self.channel).await.map_err(during("subscribing"))?;
        // Without the right to publish, moves would succeed and nobody would hear of them.
        redis::Cmd::publish(&self.channel, "")
            .exec_async(&mut connection)
            .await
            .map_err(during("publishing"))?;
        let refusal = probe(&mut connection).await?;
        Ok((connection, refusal))
    }

    /// Runs until the connection fails, which is an error, or the store keeps refusing writes. Whatever the reason that
    /// it gives, it may be the old primary after a failover, and the same name may now lead to the new one.
    async fn heartbeat(&self, mut connection: MultiplexedConnection) -> Result<(), Outage> {
        let mut refusals = 0;
        while refusals < MAX_REFUSALS {
            sleep(HEARTBEAT_INTERVAL).await;
            let refusal = probe(&mut connection).await?;
            refusals = if refusal.is_some() { refusals + 1 } else { 0 };
            self.enter(ConnectionState::Connected(connection.clone(), refusal));
        }
        Ok(())
    }
}

/// Why the store refuses writes, if it does. It is an error if the store is of no use for reading either.
async fn probe(connection: &mut MultiplexedConnection) -> Result<Option<Outage>, Outage> {
    match try_writing(connection).await.map_err(during("trying a write")) {
        Ok(()) => Ok(None),
        Err(outage @ (Outage::Unreachable(_) | Outage::Cluster)) => Err(outage),
        Err(refusal) => Ok(Some(refusal)),
    }
}

/// It changes nothing, but is refused whenever a change would be.
async fn try_writing(connection: &mut MultiplexedConnection) -> RedisResult<()> {
    script::call("check_memory", Uuid::nil()).invoke_async::<()>(connection).await?;
    // Before Redis 7, a script's writes ignore `min-replicas-to-write`.
    redis::cmd("ZADD").arg(script::EXPIRIES_KEY).arg("XX").arg(0).arg("").exec_async(connection).await
}

async fn warn_if_memory_is_hidden(connection: &mut MultiplexedConnection) {
    if script::call("tells_memory", Uuid::nil()).invoke_async(connection).await == Ok(false) {
        tracing::warn!(
            "the store does not tell how full it is, so it can fill up. It then refuses moves, or with an allkeys- \
             policy evicts games. Allow this user INFO, with +info in its ACL"
        );
    }
}
