//! The optional limit on each client's requests.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::str::FromStr;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::http::HeaderMap;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota};
use ipnet::IpNet;

use super::problem::{Code, Problem};

/// Clients whose allowance is whole again are forgotten when the table has doubled, but never below this size.
const LEAST_SWEEP: usize = 1024;

/// So many requests a second or a minute. A client may spend them all at once.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    quota: Quota,
    unit: &'static str,
}

impl FromStr for Rate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "give 1 to 1000000 requests a second or a minute, such as 20/s or 600/min";
        let (count, unit) = text.split_once('/').unwrap_or((text, "s"));
        let count =
            count.trim().parse::<NonZeroU32>().ok().filter(|count| count.get() <= 1_000_000).ok_or(FORM)?;
        match unit.trim() {
            "s" | "sec" | "second" => Ok(Self { quota: Quota::per_second(count), unit: "second" }),
            "m" | "min" | "minute" => Ok(Self { quota: Quota::per_minute(count), unit: "minute" }),
            _ => Err(FORM),
        }
    }
}

pub struct Limiter {
    rate: Rate,
    trusted: Vec<IpNet>,
    clients: DefaultKeyedRateLimiter<IpAddr>,
    sweep_at: AtomicUsize,
}

impl Limiter {
    pub fn new(rate: Rate, trusted: Vec<IpNet>) -> Self {
        Self {
            rate,
            trusted,
            clients: DefaultKeyedRateLimiter::keyed(rate.quota),
            sweep_at: LEAST_SWEEP.into(),
        }
    }

    /// Counts a request that came over a connection from `peer`.
    pub fn admit(&self, peer: IpAddr, headers: &HeaderMap) -> Result<(), Problem> {
        if self.clients.len() >= self.sweep_at.load(Ordering::Relaxed) {
            self.clients.retain_recent();
            self.clients.shrink_to_fit();
            self.sweep_at.store((2 * self.clients.len()).max(LEAST_SWEEP), Ordering::Relaxed);
        }
        self.clients.check_key(&household(self.client(peer, headers))).map_err(|refusal| {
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
fn household(client: IpAddr) -> IpAddr {
    match client {
        IpAddr::V4(_) => client,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}
