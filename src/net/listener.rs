//! Opens the port, and accepts connections until told to stop.

use std::convert::Infallible;
use std::io;
use std::mem::MaybeUninit;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;
use axum::response::Response;
use socket2::SockRef;
use tokio::net::{TcpListener, TcpSocket, TcpStream, lookup_host};
use tokio::time::sleep;
use tokio_util::task::TaskTracker;
use tower::Service;

use super::activity::Phase;
use super::config::{ConnectionConfig, Hooks};
use super::connection::Server;
use super::slots::{Slot, Slots};
use crate::limits::Client;

/// How many connections the system may queue until they are accepted. The usual queue of 128 fills up in a burst, and a
/// client that finds the queue full waits a whole second before it tries again.
const ACCEPT_BACKLOG: u32 = 4096;

/// How long to wait after `accept` has failed.
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(100);

/// How long a new connection waits before it asks for a slot again.
const SLOT_RETRY_DELAY: Duration = Duration::from_millis(1);

/// Listens at `HOST:PORT`. If the host has several addresses, the first that can be bound is used.
pub(crate) async fn listen(host_and_port: &str) -> io::Result<TcpListener> {
    let mut last_error = io::Error::other("the name has no address");
    for address in lookup_host(host_and_port).await? {
        match bind(address) {
            Ok(listener) => return Ok(listener),
            Err(error) => last_error = error,
        }
    }
    Err(last_error)
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // On Unix, this option lets a restarted server bind at once. On Windows, it would allow two servers on one port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(ACCEPT_BACKLOG)
}

/// Serves connections until the future `stop` completes, and then closes the port.
///
/// Each open connection then ends once its request in flight is answered. Use the returned tracker to wait for them.
/// Every request carries the address of its peer as [`ConnectInfo`](axum::extract::ConnectInfo).
pub(crate) async fn serve<S>(
    listener: TcpListener,
    config: ConnectionConfig,
    service: S,
    hooks: impl Hooks,
    stop: impl Future<Output = ()>,
) -> TaskTracker
where
    S: Service<Request, Response = Response, Error = Infallible, Future: Send>
        + Clone
        + Send
        + Sync
        + 'static,
{
    let server = Arc::new(Server::new(config, service, hooks));
    let slots = Slots::new(config.max_connections);
    let connections = TaskTracker::new();

    let accept_forever = async {
        loop {
            let (stream, peer) = accept(&listener).await;
            let slot = wait_for_slot(&slots, Client::at(peer.ip())).await;
            // In a burst, connections are accepted faster than they are read. A surplus connection whose request
            // has already arrived must not be evicted as stalled meanwhile.
            if slot.activity.is_surplus() && has_unread_bytes(&stream) {
                slot.activity.enter(Phase::Unread);
            }
            connections.spawn(Arc::clone(&server).serve(stream, peer, slot));
        }
    };
    tokio::select! {
        () = stop => {}
        () = accept_forever => {}
    }

    server.closing.cancel();
    connections.close();
    connections
}

async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            Ok(connection) => return connection,
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            // Most likely the process has run out of file descriptors, which lasts until a connection closes.
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                sleep(ACCEPT_RETRY_DELAY).await;
            }
        }
    }
}

async fn wait_for_slot(slots: &Arc<Slots>, peer: Client) -> Slot {
    loop {
        match slots.admit(peer) {
            Some(slot) => return slot,
            None => sleep(SLOT_RETRY_DELAY).await,
        }
    }
}

/// This asks the operating system directly, because Tokio does not yet know whether a new socket is readable.
fn has_unread_bytes(stream: &TcpStream) -> bool {
    SockRef::from(stream).peek(&mut [MaybeUninit::uninit()]).is_ok()
}
