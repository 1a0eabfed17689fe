//! Who is connected, and who must make way when the limit is reached.
//!
//! A connection counts against the client of its latest request, and until its first against its peer, which may be
//! a proxy. Past that client's fair share of the limit, it gets one of a few surplus slots, for one request. That
//! request takes the slot of a connection that is keeping the server waiting, if there is one. So clients that connect
//! and stall, however many and however often, cannot keep the others out.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::activity::{Activity, Phase};
use crate::limits::{Client, Ledger};

/// How many connections may be past the limit.
pub const MAX_SURPLUS_CONNECTIONS: usize = 128;
/// If this many of those keep the server waiting, a newcomer takes the place of the one that has done so longest. If
/// fewer do, it waits for a place, since the others will soon be answered.
const MIN_STALLED_TO_EVICT: usize = MAX_SURPLUS_CONNECTIONS / 4;
/// A connection within the limit that has kept the server waiting for this long may lose its slot.
const MIN_STALL_TIME: Duration = Duration::from_secs(1);

pub struct Slots(Mutex<Connections>);

/// Connections by the order of their arrival.
type ByArrival = BTreeMap<u64, Arc<Activity>>;

struct Connections {
    regular: ByArrival,
    surplus: ByArrival,
    /// How many regular slots each client has.
    ledger: Ledger<Client>,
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
        let ledger = Ledger::new(limit);
        let none = Connections { regular: ByArrival::new(), surplus: ByArrival::new(), ledger, arrivals: 0 };
        Arc::new(Self(Mutex::new(none)))
    }

    /// `None` if there is no place yet, even among the surplus.
    pub fn admit(self: &Arc<Self>, peer: Client) -> Option<Slot> {
        let mut open = self.0.lock();
        open.arrivals += 1;
        let number = open.arrivals;
        let activity = Arc::new(Activity::new(peer));
        if open.ledger.allows(peer, 1) {
            open.add_regular(number, &activity, peer);
        } else {
            if open.surplus.len() >= MAX_SURPLUS_CONNECTIONS {
                let stalled = open.surplus_to_evict()?;
                open.evict(stalled);
            }
            open.surplus.insert(number, Arc::clone(&activity));
        }
        Some(Slot { slots: Arc::clone(self), number, activity })
    }
}

impl Connections {
    fn add_regular(&mut self, number: u64, activity: &Arc<Activity>, client: Client) {
        activity.become_regular(client);
        self.regular.insert(number, Arc::clone(activity));
        self.ledger.add(client, 1);
    }

    fn remove(&mut self, number: u64) -> Option<Arc<Activity>> {
        let Some(activity) = self.regular.remove(&number) else { return self.surplus.remove(&number) };
        self.ledger.subtract(activity.client(), 1);
        Some(activity)
    }

    fn evict(&mut self, number: u64) {
        if let Some(activity) = self.remove(number) {
            activity.evicted.notify_one();
        }
    }

    /// Finds room for one more connection of `client`, if need be by evicting another, and says whether there is any.
    fn make_room_for(&mut self, client: Client) -> bool {
        if self.ledger.allows(client, 1) {
            return true;
        }
        // Otherwise a greedy client would win the others' slots too, one by one, as they fall idle.
        let may_evict_others = self.ledger.held_by(client) < self.ledger.limit().div_ceil(2);
        let now = Instant::now();
        let stalled = waiting_for_clients(&self.regular).filter(|(number, _, since)| {
            *since + MIN_STALL_TIME <= now && (may_evict_others || self.regular[number].client() == client)
        });
        // One that has stalled in a request goes before one that is idle.
        let worst =
            stalled.min_by_key(|&(_, phase, since)| (!matches!(phase, Phase::Head | Phase::Body), since));
        let Some((number, ..)) = worst else { return false };
        self.evict(number);
        true
    }

    fn surplus_to_evict(&self) -> Option<u64> {
        let stalled: Vec<(u64, Phase, Instant)> = waiting_for_clients(&self.surplus).collect();
        let &(number, ..) = stalled.iter().min_by_key(|&&(_, _, since)| since)?;
        (stalled.len() >= MIN_STALLED_TO_EVICT).then_some(number)
    }
}

/// The connections that keep the server waiting: the number of each, its phase, and since when.
fn waiting_for_clients(connections: &ByArrival) -> impl Iterator<Item = (u64, Phase, Instant)> {
    connections.iter().filter_map(|(&number, activity)| {
        let (phase, since) = activity.phase();
        phase.waits_for_client().then_some((number, phase, since))
    })
}

impl Slot {
    /// Makes this a regular slot of `client`, if that client may have another, and says whether it now is one.
    pub fn claim_for(&self, client: Client) -> bool {
        let was_regular = !self.activity.is_surplus();
        if was_regular && self.activity.client() == client {
            return true;
        }
        let mut open = self.slots.0.lock();
        let Some(activity) = open.remove(self.number) else { return false };
        if open.make_room_for(client) {
            open.add_regular(self.number, &activity, client);
            return true;
        }
        if was_regular {
            open.add_regular(self.number, &activity, activity.client());
        } else {
            open.surplus.insert(self.number, activity);
        }
        false
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.slots.0.lock().remove(self.number);
    }
}
