//! The sockets: accepting connections within a limit, and stopping gracefully.

mod census;
mod connection;
mod peer;
mod upload;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use census::Census;
pub use census::SURPLUS;
use connection::Host;
use tokio::net::{TcpListener, TcpSocket, lookup_host};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::{App, Config};

/// A connection that finds this queue full is retried only a second later, and the usual 128 fill up in a burst.
const BACKLOG: u32 = 4096;
/// From the signal to the end, whatever is still in flight. Docker waits 10 seconds before it kills.
const GRACE: Duration = Duration::from_millis(8500);
/// The longest delay that leaves requests in flight time to finish within [`GRACE`].
pub const LONGEST_STOP_DELAY: Duration = Duration::from_secs(5);
/// How long searches may run on after the listener has closed: the default budget.
const SEARCH_GRACE: Duration = Duration::from_secs(2);

/// Listens at the first of the addresses of `name` that allows it.
pub async fn listen(name: &str) -> io::Result<TcpListener> {
    let bind = |address: SocketAddr| {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows this would allow two servers on one port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    let nowhere = Err(io::Error::other("the name has no address"));
    lookup_host(name).await?.fold(nowhere, |bound, address| bound.or_else(|_| bind(address)))
}

/// Serves until `stop` gives a delay. Then `/readyz` fails and event streams end, but new requests are taken for that
/// long, so that a load balancer can turn away. After it, only the requests in flight are finished.
pub async fn serve(listener: TcpListener, config: &Config, stop: impl Future<Output = Duration>) {
    let (app, closing, tasks) = (App::new(config), CancellationToken::new(), TaskTracker::new());
    let services = Arc::clone(&app.services);
    let host = Arc::new(Host::new(app, config, &closing));
    let stopped = async {
        let delay = stop.await.min(LONGEST_STOP_DELAY);
        services.stopping.cancel();
        sleep(delay).await;
        delay
    };
    let delay = tokio::select! {
        delay = stopped => delay,
        never = accept(listener, Census::new(config.max_connections), &host, &tasks) => match never {},
    };
    closing.cancel();
    tasks.close();
    let _ = timeout(SEARCH_GRACE, tasks.wait()).await;
    services.pool.close();
    if timeout(GRACE - SEARCH_GRACE - delay, tasks.wait()).await.is_err() {
        tracing::warn!(connections = tasks.len(), "cutting off the requests that are still in flight");
    }
}

async fn accept(
    listener: TcpListener,
    census: Arc<Census>,
    host: &Arc<Host>,
    tasks: &TaskTracker,
) -> std::convert::Infallible {
    loop {
        match listener.accept().await {
            Ok((stream, address)) => match census.admit() {
                Some(place) => drop(tasks.spawn(Arc::clone(host).serve(stream, address.ip(), place))),
                None => host.turn_away(stream),
            },
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            // Most likely the process is out of files, until a connection closes.
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}
