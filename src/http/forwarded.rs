//! Which client a request is from, when it may have come through proxies.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;

use crate::limits::Client;

/// The client of a request that came over a connection from `peer`.
///
/// Each proxy appends the address that it saw to `X-Forwarded-For`. So the list is read from its end, and each entry is
/// believed only if a `trusted` proxy added it. The client could have made up any earlier entries.
pub(crate) fn client_of(peer: IpAddr, headers: &HeaderMap, trusted: &[IpNet]) -> Client {
    let lists = headers.get_all("x-forwarded-for").iter().rev();
    let mut entries = lists.flat_map(|list| list.as_bytes().rsplit(|&byte| byte == b','));

    let mut client = peer.to_canonical();
    while trusted.iter().any(|network| network.contains(&client)) {
        let Some(earlier) = entries.next().and_then(parse_address) else { break };
        client = earlier.to_canonical();
    }
    Client::at(client)
}

/// Reads an address, with or without the port that some proxies add.
fn parse_address(entry: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(entry).ok()?.trim();
    if let Ok(address) = text.parse() {
        return Some(address);
    }
    let with_port: SocketAddr = text.parse().ok()?;
    Some(with_port.ip())
}
