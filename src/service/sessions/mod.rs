//! Sessions: games of Circle the Cat that the server keeps between requests.
//!
//! A [`Session`] is a small value. [`Sessions`] makes every change in the same way. It loads a copy of the session from
//! a [`Store`], plays the client's move and the server's reply on the copy, and stores the copy if nobody else has
//! written the session meanwhile. There are three stores (memory, SQLite and Redis), and none of them decides anything
//! about the game.

mod access;
mod address;
mod change;
mod changing;
mod channels;
mod error;
mod expiry_clock;
mod game_clock;
mod gate;
mod idempotency;
mod invitation;
mod keys;
mod lifecycle;
mod locks;
mod memory;
mod move_times;
mod postponing;
mod redis;
mod rematch;
mod result;
mod rules;
mod server_reply;
mod session;
mod sqlite;
mod state;
mod storage;
mod store;
pub mod stored;
mod tag;
mod time;
mod timestamp;
pub mod views;
mod watch;

pub use access::Protection;
pub(crate) use address::{OpenError, StoreAddress};
pub use change::{Change, ChangeEffect};
pub use changing::ChangeOptions;
pub use channels::Channels;
pub use channels::Update;
pub use error::{Outage, SessionError, StoreError};
pub use expiry_clock::{ExpiryClock, ExpiryTimes};
pub use idempotency::MAX_RECEIPTS;
pub use keys::{Key, KeyHash, Seat};
pub(crate) use lifecycle::Created;
pub use lifecycle::{SessionSetup, Sessions};
pub use memory::MemoryStore;
pub use redis::{RedisAddress, RedisStore};
pub use server_reply::RANKED_NODES;
pub use session::{ChangeOutcome, Session, SessionOptions, TimeControl};
pub use sqlite::SqliteStore;
pub(crate) use sqlite::{RestoreSource, Restored, back_up, back_up_to_stream, restore};
pub use store::{Store, StoreLimits, WriteOutcome};
pub use tag::ExpectedState;
pub(crate) use tag::{NamedState, StateTag};
pub use timestamp::Timestamp;
pub use watch::Watch;
