//! Stored cat games.
//!
//! A [`Session`] is a small value. [`Sessions`] takes every change down one path: load it, play the move and
//! the reply on the copy, and commit by version to a [`Store`], which runs no game code.

mod memory;
mod queue;
mod replier;
mod service;
mod state;
mod store;
mod stored;

pub use memory::MemoryStore;
pub use replier::{Question, Replier, ReplyError, Strategies};
pub use service::{Change, Changed, SessionError, Sessions};
pub use state::{Options, PlayAs, Session};
pub use store::{Commit, Store, StoreError};
