//! Listening, and accepting connections until told to stop.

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

/// A connection that finds this queue full is retried only a second later, and the usual 128 fill up in a burst.
const ACCEPT_BACKLOG: u32 = 4096;

/// Listens at the first of the addresses of `name` that allows it.
pub async fn listen(name: &str) -> io::Result<TcpListener> {
    let bind = |address: SocketAddr| {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows this would allow two servers on one port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(ACCEPT_BACKLOG)
    };
    let nowhere = Err(io::Error::other("the name has no address"));
    lookup_host(name).await?.fold(nowhere, |bound, address| bound.or_else(|_| bind(address)))
}

/// Serves until `stop` ends, and then closes the port. Each connection ends after its request in flight, which the
/// tracker can wait for. Every request has its client's address, as [`ConnectInfo`](axum::extract::ConnectInfo).
pub async fn serve<S>(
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
    let (server, slots, tasks) = (
        Arc::new(Server::new(config, service, hooks)),
        Slots::new(config.max_connections),
        TaskTracker::new(),
    );
    let accept_all = async {
        loop {
            let (stream, address) = accept(&listener).await;
            let slot = wait_for_slot(&slots, Client::at(address.ip())).await;
            // In a crowd, it must not be taken for stalled just because the server has yet to read it.
            if slot.activity.is_surplus() && has_bytes(&stream) {
                slot.activity.enter(Phase::Unread);
            }
            tasks.spawn(Arc::clone(&server).serve(stream, address, slot));
        }
    };
    tokio::select! {
        () = stop => {}
        () = accept_all => {}
    }
    server.closing.cancel();
    tasks.close();
    tasks
}

async fn wait_for_slot(slots: &Arc<Slots>, peer: Client) -> Slot {
    loop {
        match slots.admit(peer) {
            Some(slot) => return slot,
            None => sleep(Duration::from_millis(1)).await,
        }
    }
}

/// Asks the system, since Tokio knows nothing yet of a new socket.
fn has_bytes(stream: &TcpStream) -> bool {
    SockRef::from(stream).peek(&mut [MaybeUninit::uninit()]).is_ok()
}

async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            Ok(connection) => return connection,
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            // Most likely the process is out of files, until a connection closes.
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}
