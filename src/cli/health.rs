//! `nimcat health` asks a running server for `/healthz`. It is the health check of a container that has no curl.

use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

/// The time allowed for connecting, and again for the reply.
const TIMEOUT: Duration = Duration::from_secs(2);

const REQUEST: &[u8] = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
const HEALTHY_REPLY_START: &[u8] = b"HTTP/1.1 200";

/// Succeeds if a healthy server answers at any address that `listen` resolves to.
pub(crate) fn check(listen: &str) -> Result<(), String> {
    let addresses = listen.to_socket_addrs().map_err(|error| format!("cannot resolve {listen}: {error}"))?;

    let mut last_error = io::Error::other("the name has no address");
    for address in addresses {
        match probe(reachable_address(address)) {
            Ok(()) => return Ok(()),
            Err(error) => last_error = error,
        }
    }
    Err(format!("no healthy server at {listen}: {last_error}"))
}

/// A server that listens on all interfaces, at `0.0.0.0` or `::`, is reached through the loopback address.
fn reachable_address(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        let loopback: IpAddr =
            if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() };
        address.set_ip(loopback);
    }
    address
}

fn probe(address: SocketAddr) -> io::Result<()> {
    let mut stream = TcpStream::connect_timeout(&address, TIMEOUT)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.write_all(REQUEST)?;

    let mut reply_start = [0; HEALTHY_REPLY_START.len()];
    stream.read_exact(&mut reply_start)?;
    if reply_start != HEALTHY_REPLY_START {
        return Err(io::Error::other(String::from_utf8_lossy(&reply_start)));
    }
    Ok(())
}
