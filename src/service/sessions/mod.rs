//! Stored cat games.
//!
//! A [`Session`] is a small value. [`Sessions`] takes every change down one path: load it, play the move and
//! the reply on the copy, and commit by revision to a [`Store`], which runs no game code.

mod change;
mod memory;
mod queue;
mod receipt;
mod redis;
mod replier;
mod service;
mod state;
mod store;
pub mod stored;
mod watch;

pub use change::{Change, Changed, Expected, SessionError, Terms};
pub use memory::MemoryStore;
pub use redis::{RedisAddress, RedisStore};
pub use replier::{Question, Replier, ReplyError, Strategies};
pub use service::Sessions;
pub use state::{Options, PlayAs, Session};
pub use store::{Commit, Store, StoreError};
pub use watch::{Channels, Update, Watch};
