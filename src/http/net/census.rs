//! Who is connected, and who must make way when the limit is reached.
//!
//! Past the limit, a connection gets one of a few surplus places, for one request. That request is served if it is a
//! probe, or if a connection within the limit is keeping the server waiting, whose place it then takes. So clients
//! that connect and stall, however many and however often, displace nobody but each other.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::peer::{Peer, Phase};

/// How many connections may be past the limit.
pub const SURPLUS: usize = 128;
/// A connection within the limit that has kept the server waiting for this long may lose its place.
const STALLED: Duration = Duration::from_secs(1);

pub struct Census {
    limit: usize,
    table: Mutex<Table>,
}

/// Connections by the order of their arrival.
type Peers = BTreeMap<u64, Arc<Peer>>;

#[derive(Default)]
struct Table {
    regular: Peers,
    surplus: Peers,
    arrivals: u64,
}

/// A connection's place, which is freed when dropped.
pub struct Place {
    census: Arc<Census>,
    number: u64,
    pub peer: Arc<Peer>,
}

impl Census {
    pub fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self { limit, table: Mutex::default() })
    }

    /// `None` if the server is at work even for every surplus connection.
    pub fn admit(self: &Arc<Self>) -> Option<Place> {
        let mut table = self.table.lock();
        let surplus = table.regular.len() >= self.limit;
        if surplus && table.surplus.len() >= SURPLUS && !evict(&mut table.surplus, Duration::ZERO) {
            return None;
        }
        table.arrivals += 1;
        let (number, peer) = (table.arrivals, Arc::new(Peer::new(surplus)));
        if surplus { &mut table.surplus } else { &mut table.regular }.insert(number, Arc::clone(&peer));
        Some(Place { census: Arc::clone(self), number, peer })
    }
}

/// The connections that have kept the server waiting for `least` or longer. The first in order is the one that has
/// stalled longest in a request or, failing that, has been idle longest.
fn waiting(peers: &Peers, least: Duration) -> impl Iterator<Item = (bool, Instant, u64)> {
    let now = Instant::now();
    peers.iter().filter_map(move |(&number, peer)| {
        let (phase, since) = peer.phase();
        let waits = !matches!(phase, Phase::Working | Phase::Streaming) && since + least <= now;
        waits.then_some((!matches!(phase, Phase::Head | Phase::Body), since, number))
    })
}

fn evict(peers: &mut Peers, least: Duration) -> bool {
    let evicted = waiting(peers, least).min().and_then(|(_, _, number)| peers.remove(&number));
    evicted.inspect(|peer| peer.evicted.notify_one()).is_some()
}

impl Place {
    /// Whether the connection has a regular place, or could get one.
    pub fn is_welcome(&self) -> bool {
        !self.peer.is_surplus() || {
            let table = self.census.table.lock();
            table.regular.len() < self.census.limit || waiting(&table.regular, STALLED).next().is_some()
        }
    }

    /// Takes a regular place if need be, and says whether the connection now has one.
    pub fn settle(&self) -> bool {
        if self.peer.is_surplus() {
            let table = &mut *self.census.table.lock();
            if table.surplus.contains_key(&self.number)
                && (table.regular.len() < self.census.limit || evict(&mut table.regular, STALLED))
            {
                table.regular.extend(table.surplus.remove_entry(&self.number));
                self.peer.become_regular();
            }
        }
        !self.peer.is_surplus()
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut table = self.census.table.lock();
        table.regular.remove(&self.number);
        table.surplus.remove(&self.number);
    }
}
