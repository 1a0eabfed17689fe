//! The one connection to Redis, which a background task keeps alive.
//!
//! The client library's own connection manager reconnects only after a command has failed, and never after a time-out.
//! Here a heartbeat detects a store that has hung or refuses writes. Requests fail at once while the store is down, and
//! the first request after the store is back succeeds.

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

use super::{RedisAddress, outage, script};
use crate::service::sessions::{Outage, StoreError};

/// How long the store may take to answer a command.
const COMMAND_TIMEOUT: Duration = Duration::from_secs(1);
/// How long connecting may take. It needs about eight round trips, and two more with TLS.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);
/// How long a request waits for the first connection after the server has started.
const FIRST_CONNECTION_TIMEOUT: Duration = Duration::from_secs(2);
const HEARTBEAT_INTERVAL: Duration = Duration::from_millis(500);
/// After the store has refused this many heartbeats in a row, a new connection is made.
const MAX_REFUSALS: usize = 2;
const RECONNECT_DELAY: Duration = Duration::from_millis(200);

#[derive(Clone)]
enum ConnectionState {
    /// The first attempt to connect has not ended.
    Starting,
    Connected {
        connection: MultiplexedConnection,
        /// Why the store refuses writes, if it does. It still answers reads.
        write_outage: Option<Outage>,
    },
    Down(Outage),
}

impl ConnectionState {
    fn is_starting(&self) -> bool {
        matches!(self, Self::Starting)
    }

    fn outage(&self) -> Option<&Outage> {
        match self {
            Self::Starting => None,
            Self::Connected { write_outage, .. } => write_outage.as_ref(),
            Self::Down(outage) => Some(outage),
        }
    }
}

pub(crate) struct RedisConnection {
    state: watch::Receiver<ConnectionState>,
    _reconnector: AbortOnDropHandle<Infallible>,
}

impl RedisConnection {
    /// Connects in the background, and subscribes to `channel`. `on_message` gets each message on that channel.
    /// `on_connect` runs after each new connection, since messages may have been missed before it.
    pub(crate) fn new(
        address: RedisAddress,
        channel: String,
        on_message: impl Fn(&[u8]) + Send + Sync + 'static,
        on_connect: impl Fn() + Send + 'static,
    ) -> Self {
        let (sender, state) = watch::channel(ConnectionState::Starting);
        let reconnector = Reconnector { address, channel, on_message: Arc::new(on_message), state: sender };
        let task = tokio::spawn(reconnector.run(on_connect));
        Self { state, _reconnector: AbortOnDropHandle::new(task) }
    }

    pub(crate) fn is_up(&self) -> bool {
        matches!(*self.state.borrow(), ConnectionState::Connected { write_outage: None, .. })
    }

    pub(crate) fn is_out_of_memory(&self) -> bool {
        self.state.borrow().outage() == Some(&Outage::OutOfMemory)
    }

    pub(crate) async fn invoke<T: FromRedisValue>(
        &self,
        call: &ScriptInvocation<'_>,
    ) -> Result<T, StoreError> {
        let mut connection = self.current().await.map_err(StoreError::Unavailable)?;
        let answer = call.invoke_async(&mut connection).await;
        answer.map_err(|error| StoreError::Unavailable(outage::from_error(&error)))
    }

    /// The connection that is in use now. Just after the start, this waits a little for the first connection.
    async fn current(&self) -> Result<MultiplexedConnection, Outage> {
        let mut receiver = self.state.clone();
        // If this wait times out, the state is still `Starting` below.
        let _ = timeout(FIRST_CONNECTION_TIMEOUT, receiver.wait_for(|state| !state.is_starting())).await;

        let state = receiver.borrow().clone();
        match state {
            ConnectionState::Starting => Err(outage::no_answer()),
            ConnectionState::Connected { connection, .. } => Ok(connection),
            ConnectionState::Down(outage) => Err(outage),
        }
    }
}

type OnMessage = dyn Fn(&[u8]) + Send + Sync;

/// The background task, which connects again whenever the connection is lost.
struct Reconnector {
    address: RedisAddress,
    channel: String,
    on_message: Arc<OnMessage>,
    state: watch::Sender<ConnectionState>,
}

impl Reconnector {
    async fn run(self, on_connect: impl Fn()) -> Infallible {
        let mut is_first_connection = true;
        loop {
            let closed = Arc::new(Notify::new());
            match self.connect_in_time(Arc::clone(&closed)).await {
                Ok(mut connection) => {
                    on_connect();
                    if is_first_connection {
                        is_first_connection = false;
                        warn_if_memory_is_hidden(&mut connection).await;
                    }
                    self.monitor(connection, &closed).await;
                }
                Err(outage) => self.set_state(ConnectionState::Down(outage)),
            }
            sleep(RECONNECT_DELAY).await;
        }
    }

    async fn connect_in_time(&self, closed: Arc<Notify>) -> Result<MultiplexedConnection, Outage> {
        match timeout(CONNECT_TIMEOUT, self.connect(closed)).await {
            Ok(connected) => connected,
            Err(_timed_out) => Err(outage::no_handshake(self.address.uses_tls())),
        }
    }

    /// Makes a connection, checks it, and shares it with requests through `state`. `closed` is notified when the store
    /// closes the connection.
    async fn connect(&self, closed: Arc<Notify>) -> Result<MultiplexedConnection, Outage> {
        let config = self.config(closed);
        let greeted = self.address.client().get_multiplexed_async_connection_with_config(&config).await;
        let mut connection =
            greeted.map_err(|error| outage::from_greeting(&error, self.address.uses_tls()))?;

        let subscribed = connection.subscribe(&self.channel).await;
        subscribed.map_err(|error| outage::from_step("subscribing", &error))?;

        // Without the right to publish, moves would succeed and no watcher would hear of them.
        let published = redis::Cmd::publish(&self.channel, "").exec_async(&mut connection).await;
        published.map_err(|error| outage::from_step("publishing", &error))?;

        let write_outage = probe(&mut connection).await?;
        self.set_state(ConnectionState::Connected { connection: connection.clone(), write_outage });
        Ok(connection)
    }

    fn config(&self, closed: Arc<Notify>) -> AsyncConnectionConfig {
        let on_message = Arc::clone(&self.on_message);
        let on_push = move |push: PushInfo| {
            match (push.kind, push.data.as_slice()) {
                (PushKind::Message, [_channel, Value::BulkString(message)]) => on_message(message),
                (PushKind::Disconnection, _) => closed.notify_one(),
                _ => {}
            }
            Ok::<(), Infallible>(())
        };
        AsyncConnectionConfig::new()
            .set_connection_timeout(None)
            .set_response_timeout(Some(COMMAND_TIMEOUT))
            .set_push_sender(on_push)
    }

    /// Returns when a new connection is needed. If the store only refuses writes, the old connection stays in use for
    /// reads until it is replaced.
    async fn monitor(&self, connection: MultiplexedConnection, closed: &Notify) {
        let ended = tokio::select! {
            ended = self.heartbeat(connection) => ended,
            () = closed.notified() => Err(Outage::Unreachable("it closed the connection".to_owned())),
        };
        if let Err(outage) = ended {
            self.set_state(ConnectionState::Down(outage));
        }
    }

    /// Gives an error when the connection fails, and `Ok` when the store keeps refusing writes. Both call for a new
    /// connection: whatever reason the store gives for refusing, it may be the old primary after a failover, and the
    /// same host name may now lead to the new primary.
    async fn heartbeat(&self, mut connection: MultiplexedConnection) -> Result<(), Outage> {
        let mut refusals_in_a_row = 0;
        while refusals_in_a_row < MAX_REFUSALS {
            sleep(HEARTBEAT_INTERVAL).await;
            let write_outage = probe(&mut connection).await?;
            if write_outage.is_some() {
                refusals_in_a_row += 1;
            } else {
                refusals_in_a_row = 0;
            }
            self.set_state(ConnectionState::Connected { connection: connection.clone(), write_outage });
        }
        Ok(())
    }

    /// Shares the new state with requests. Logs the first state, and each start, change or end of an outage.
    fn set_state(&self, state: ConnectionState) {
        let outage = state.outage().cloned();
        let previous = self.state.send_replace(state);
        if !previous.is_starting() && previous.outage() == outage.as_ref() {
            return;
        }

        let address = &self.address;
        match outage {
            None => tracing::info!("connected to the store at {address}"),
            Some(cause) => tracing::warn!("cannot use the store at {address}, and will keep trying: {cause}"),
        }
    }
}

/// Gives the reason why the store refuses writes, if it does. It is an error if the store cannot be read either.
async fn probe(connection: &mut MultiplexedConnection) -> Result<Option<Outage>, Outage> {
    let Err(error) = try_writing(connection).await else { return Ok(None) };
    match outage::from_step("trying a write", &error) {
        outage @ (Outage::Unreachable(_) | Outage::Cluster) => Err(outage),
        write_outage => Ok(Some(write_outage)),
    }
}

/// Sends commands that change nothing, but that the store refuses whenever it would refuse a change.
async fn try_writing(connection: &mut MultiplexedConnection) -> RedisResult<()> {
    script::call("check_memory", Uuid::nil()).invoke_async::<()>(connection).await?;
    // This write is made outside the script, because before Redis 7 a script ignores `min-replicas-to-write`. With `XX`
    // it only updates a member that exists, and the empty member never does.
    redis::cmd("ZADD").arg(script::EXPIRIES_KEY).arg("XX").arg(0).arg("").exec_async(connection).await
}

async fn warn_if_memory_is_hidden(connection: &mut MultiplexedConnection) {
    let reports_memory = script::call("reports_memory", Uuid::nil()).invoke_async(connection).await;
    if reports_memory == Ok(false) {
        tracing::warn!(
            "the store does not tell how full it is, so it can fill up. It then refuses moves, or with an allkeys- \
             policy evicts games. Allow this user INFO, with +info in its ACL"
        );
    }
}
