//! The optional limit on each client's requests.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::http::HeaderMap;
use governor::DefaultKeyedRateLimiter;
use governor::clock::Clock;
use ipnet::IpNet;

use crate::http::config::{Config, Rate};
use crate::http::problem::{Code, Problem};

/// Clients whose allowance is whole again are forgotten when the table has doubled, but never below this size.
const LEAST_SWEEP: usize = 1024;

pub struct RateLimiter {
    rate: Rate,
    trusted: Vec<IpNet>,
    clients: DefaultKeyedRateLimiter<IpAddr>,
    sweep_at: AtomicUsize,
}

/// `None` if the operator has set no rate.
pub fn limiter(config: &Config) -> Option<Arc<RateLimiter>> {
    let (rate, trusted) = (config.rate_limit?, config.trusted_proxies.clone());
    let clients = DefaultKeyedRateLimiter::keyed(rate.quota);
    Some(Arc::new(RateLimiter { rate, trusted, clients, sweep_at: LEAST_SWEEP.into() }))
}

impl RateLimiter {
    /// Counts a request that came over a connection from `peer`.
    pub fn admit(&self, peer: IpAddr, headers: &HeaderMap) -> Result<(), Problem> {
        if self.clients.len() >= self.sweep_at.load(Ordering::Relaxed) {
            self.clients.retain_recent();
            self.clients.shrink_to_fit();
            self.sweep_at.store((2 * self.clients.len()).max(LEAST_SWEEP), Ordering::Relaxed);
        }
        self.clients.check_key(&subscriber_prefix(self.client(peer, headers))).map_err(|refusal| {
            let wait = refusal.wait_time_from(self.clients.clock().now());
            let (count, unit) = (self.rate.quota.burst_size(), self.rate.unit);
            let detail = format!("The limit for a client is {count} a {unit}. Wait as `Retry-After` says.");
            Problem::new(Code::RateLimited, detail).retry_after((wait.as_secs_f64().ceil() as u16).max(1))
        })
    }

    /// Each proxy appends the address that it saw, so the list is followed from its end, for as long as the
    /// speaker is trusted. Whatever comes before that is the client's own invention.
    fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lists = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lists.flat_map(|list| list.as_bytes().rsplit(|&byte| byte == b',')).map_while(address);
        let mut client = peer.to_canonical();
        while self.trusted.iter().any(|network| network.contains(&client))
            && let Some(earlier) = hops.next()
        {
            client = earlier.to_canonical();
        }
        client
    }
}

/// Some proxies add the port.
fn address(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().ok().or_else(|| hop.parse::<SocketAddr>().ok().map(|socket| socket.ip()))
}

/// An IPv6 client can pick any address in its /64.
fn subscriber_prefix(client: IpAddr) -> IpAddr {
    match client {
        IpAddr::V4(_) => client,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}
