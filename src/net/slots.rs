//! Who is connected, and who must make way when the limit is reached.
//!
//! Past the limit, a connection gets one of a few surplus slots, for one request. That request is served if it is a
//! probe, or if a connection within the limit is keeping the server waiting, whose slot it then takes. So clients
//! that connect and stall, however many and however often, displace nobody but each other.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::activity::{Activity, Phase};

/// How many connections may be past the limit.
pub const SURPLUS: usize = 128;
/// A connection within the limit that has kept the server waiting for this long may lose its slot.
const STALLED: Duration = Duration::from_secs(1);

pub struct Slots {
    limit: usize,
    open: Mutex<Connections>,
}

/// Connections by the order of their arrival.
type ByArrival = BTreeMap<u64, Arc<Activity>>;

#[derive(Default)]
struct Connections {
    regular: ByArrival,
    surplus: ByArrival,
    arrivals: u64,
}

/// A connection's slot, which is freed when dropped.
pub struct Slot {
    slots: Arc<Slots>,
    number: u64,
    pub activity: Arc<Activity>,
}

impl Slots {
    pub fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self { limit, open: Mutex::default() })
    }

    /// `None` if the server is at work even for every surplus connection.
    pub fn admit(self: &Arc<Self>) -> Option<Slot> {
        let mut open = self.open.lock();
        let surplus = open.regular.len() >= self.limit;
        if surplus && open.surplus.len() >= SURPLUS && !evict(&mut open.surplus, Duration::ZERO) {
            return None;
        }
        open.arrivals += 1;
        let (number, activity) = (open.arrivals, Arc::new(Activity::new(surplus)));
        if surplus { &mut open.surplus } else { &mut open.regular }.insert(number, Arc::clone(&activity));
        Some(Slot { slots: Arc::clone(self), number, activity })
    }
}

/// The connections that have kept the server waiting for `least` or longer. The first in order is the one that has
/// stalled longest in a request or, failing that, has been idle longest.
fn waiting(connections: &ByArrival, least: Duration) -> impl Iterator<Item = (bool, Instant, u64)> {
    let now = Instant::now();
    connections.iter().filter_map(move |(&number, activity)| {
        let (phase, since) = activity.phase();
        let waits = !matches!(phase, Phase::Working | Phase::Streaming) && since + least <= now;
        waits.then_some((!matches!(phase, Phase::Head | Phase::Body), since, number))
    })
}

fn evict(connections: &mut ByArrival, least: Duration) -> bool {
    let evicted = waiting(connections, least).min().and_then(|(_, _, number)| connections.remove(&number));
    evicted.inspect(|activity| activity.evicted.notify_one()).is_some()
}

impl Slot {
    /// Whether the connection has a regular slot, or could get one.
    pub fn can_be_regular(&self) -> bool {
        !self.activity.is_surplus() || {
            let open = self.slots.open.lock();
            open.regular.len() < self.slots.limit || waiting(&open.regular, STALLED).next().is_some()
        }
    }

    /// Takes a regular slot if need be, and says whether the connection now has one.
    pub fn make_regular(&self) -> bool {
        if self.activity.is_surplus() {
            let open = &mut *self.slots.open.lock();
            if open.surplus.contains_key(&self.number)
                && (open.regular.len() < self.slots.limit || evict(&mut open.regular, STALLED))
            {
                open.regular.extend(open.surplus.remove_entry(&self.number));
                self.activity.become_regular();
            }
        }
        !self.activity.is_surplus()
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut open = self.slots.open.lock();
        open.regular.remove(&self.number);
        open.surplus.remove(&self.number);
    }
}
