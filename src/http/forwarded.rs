//! Which client a request is from, when it may have come through proxies.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;

use crate::limits::Client;

/// The client of a request that came over a connection from `peer`.
///
/// Each proxy appends the address that it saw to `X-Forwarded-For`, so the list is followed from its end, for as long
/// as the speaker is `trusted`. Whatever comes before that is the client's own invention.
pub fn client_of(peer: IpAddr, headers: &HeaderMap, trusted: &[IpNet]) -> Client {
    let lists = headers.get_all("x-forwarded-for").iter().rev();
    let mut hops = lists.flat_map(|list| list.as_bytes().rsplit(|&byte| byte == b',')).map_while(address);
    let mut client = peer.to_canonical();
    while trusted.iter().any(|network| network.contains(&client))
        && let Some(earlier) = hops.next()
    {
        client = earlier.to_canonical();
    }
    Client::at(client)
}

/// Some proxies add the port.
fn address(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().ok().or_else(|| hop.parse::<SocketAddr>().ok().map(|socket| socket.ip()))
}
