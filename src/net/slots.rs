//! The limit on connections: which connections have a slot, and which one is evicted when slots run out.
//!
//! A connection within its client's fair share of the limit has a *regular* slot. It counts against the client that
//! sent its latest request. Before its first request it counts against its peer, which may be a proxy.
//!
//! Any other connection gets one of a few *surplus* slots. When its first request arrives, the connection takes a free
//! regular slot, or else the slot of a *stalled* connection, whose client is keeping the server waiting. If there is
//! neither, the connection closes after the reply. So clients that connect and then stall cannot keep the others out,
//! however many they are and however often they try.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::activity::{Activity, Phase, TimedPhase};
use crate::limits::{Client, Ledger};

/// How many connections may be open beyond the limit.
pub(crate) const MAX_SURPLUS_CONNECTIONS: usize = 128;

/// When all surplus slots are taken, a new connection evicts a surplus connection only if at least this many of them
/// have stalled. With fewer, most surplus slots are about to be freed anyway, so the new connection waits for one.
const MIN_STALLED_TO_EVICT: usize = MAX_SURPLUS_CONNECTIONS / 4;

/// A connection can lose its regular slot once it has kept the server waiting for this long.
const MIN_STALL_TIME: Duration = Duration::from_secs(1);

/// Connections are numbered as they arrive.
type ConnectionId = u64;

type ConnectionsById = BTreeMap<ConnectionId, Arc<Activity>>;

/// The slots of all open connections.
pub(crate) struct Slots(Mutex<SlotTable>);

impl Slots {
    pub(crate) fn new(max_connections: usize) -> Arc<Self> {
        let table = SlotTable {
            regular: BTreeMap::new(),
            surplus: BTreeMap::new(),
            ledger: Ledger::new(max_connections),
            last_id: 0,
        };
        Arc::new(Self(Mutex::new(table)))
    }

    /// Gives a slot to a new connection. Returns `None` if not even a surplus slot can be had yet.
    pub(crate) fn admit(self: &Arc<Self>, peer: Client) -> Option<Slot> {
        let mut table = self.0.lock();
        table.last_id += 1;
        let id = table.last_id;
        let activity = Arc::new(Activity::new(peer));

        if table.ledger.allows(peer, 1) {
            table.add_regular(id, &activity, peer);
        } else {
            if table.surplus.len() >= MAX_SURPLUS_CONNECTIONS {
                let stalled = table.surplus_to_evict()?;
                table.evict(stalled);
            }
            table.surplus.insert(id, Arc::clone(&activity));
        }
        Some(Slot { slots: Arc::clone(self), id, activity })
    }
}

/// One connection's slot. Dropping it frees the slot.
pub(crate) struct Slot {
    slots: Arc<Slots>,
    id: ConnectionId,
    pub activity: Arc<Activity>,
}

impl Slot {
    /// Tries to make this a regular slot that counts against `client`, and evicts a stalled connection if need be.
    /// Returns whether that succeeded. If it did not, the connection keeps the slot that it had.
    pub(crate) fn claim_for(&self, client: Client) -> bool {
        let was_regular = !self.activity.is_surplus();
        if was_regular && self.activity.client() == client {
            return true;
        }

        let mut table = self.slots.0.lock();
        let Some(activity) = table.remove(self.id) else {
            // This connection has just been evicted.
            return false;
        };

        let has_room = table.make_room_for(client);
        if has_room {
            table.add_regular(self.id, &activity, client);
        } else if was_regular {
            table.add_regular(self.id, &activity, activity.client());
        } else {
            table.surplus.insert(self.id, activity);
        }
        has_room
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.slots.0.lock().remove(self.id);
    }
}

struct SlotTable {
    regular: ConnectionsById,
    surplus: ConnectionsById,
    /// How many regular slots each client has.
    ledger: Ledger<Client>,
    last_id: ConnectionId,
}

impl SlotTable {
    fn add_regular(&mut self, id: ConnectionId, activity: &Arc<Activity>, client: Client) {
        activity.become_regular(client);
        self.regular.insert(id, Arc::clone(activity));
        self.ledger.add(client, 1);
    }

    fn remove(&mut self, id: ConnectionId) -> Option<Arc<Activity>> {
        match self.regular.remove(&id) {
            Some(activity) => {
                self.ledger.subtract(activity.client(), 1);
                Some(activity)
            }
            None => self.surplus.remove(&id),
        }
    }

    fn evict(&mut self, id: ConnectionId) {
        if let Some(activity) = self.remove(id) {
            activity.evicted.notify_one();
        }
    }

    /// Returns whether `client` can have one more regular slot, after evicting a stalled connection if need be.
    fn make_room_for(&mut self, client: Client) -> bool {
        if self.ledger.allows(client, 1) {
            return true;
        }
        let Some(stalled) = self.regular_to_evict(client) else { return false };
        self.evict(stalled);
        true
    }

    /// Chooses the regular connection that must make way for `client`. Connections that stalled before completing a
    /// request are evicted first. Among equals, the connection that has been stalled longest is chosen.
    fn regular_to_evict(&self, client: Client) -> Option<ConnectionId> {
        // A client that holds half of the limit may evict only its own connections. Otherwise a greedy client would
        // take over the other clients' slots one by one, as they fall idle.
        let may_evict_others = self.ledger.held_by(client) < self.ledger.limit().div_ceil(2);
        let now = Instant::now();

        let candidates = waiting_for_clients(&self.regular)
            .filter(|wait| wait.since + MIN_STALL_TIME <= now)
            .filter(|wait| may_evict_others || self.regular[&wait.id].client() == client);
        // `false` sorts before `true`.
        let chosen = candidates.min_by_key(|wait| (wait.has_sent_request, wait.since))?;
        Some(chosen.id)
    }

    /// Chooses the surplus connection that has kept the server waiting longest, if enough of them have stalled.
    fn surplus_to_evict(&self) -> Option<ConnectionId> {
        let stalled: Vec<ClientWait> = waiting_for_clients(&self.surplus).collect();
        if stalled.len() < MIN_STALLED_TO_EVICT {
            return None;
        }
        let longest = stalled.iter().min_by_key(|wait| wait.since)?;
        Some(longest.id)
    }
}

/// A connection on which the server is waiting for the client.
struct ClientWait {
    id: ConnectionId,
    since: Instant,
    /// This is false while the server waits for a request's head or body.
    has_sent_request: bool,
}

fn waiting_for_clients(connections: &ConnectionsById) -> impl Iterator<Item = ClientWait> {
    connections.iter().filter_map(|(&id, activity)| {
        let TimedPhase { phase, since } = activity.timed_phase();
        let has_sent_request = !matches!(phase, Phase::Head | Phase::Body);
        phase.waits_for_client().then_some(ClientWait { id, since, has_sent_request })
    })
}
