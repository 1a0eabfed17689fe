//! `nimcat health`, for a container that has no curl.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_secs(2);

pub fn check(listen: &str) -> Result<(), String> {
    let mut outcome = Err(io::Error::other("the name has no address"));
    for address in listen.to_socket_addrs().map_err(|error| format!("cannot resolve {listen}: {error}"))? {
        outcome = outcome.or_else(|_| probe(address));
    }
    outcome.map_err(|error| format!("no healthy server at {listen}: {error}"))
}

fn probe(mut address: SocketAddr) -> io::Result<()> {
    const HEALTHY: &[u8; 12] = b"HTTP/1.1 200";
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    let mut stream = TcpStream::connect_timeout(&address, TIMEOUT)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.write_all(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
    let mut status = [0; HEALTHY.len()];
    stream.read_exact(&mut status)?;
    if &status == HEALTHY { Ok(()) } else { Err(io::Error::other(String::from_utf8_lossy(&status))) }
}
