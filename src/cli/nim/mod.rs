//! The commands for the Nim games, which work without a server.

mod batch;
mod game;
mod judge;

pub(crate) use batch::{VerdictFlags, batch};
pub(crate) use game::GameAndFile;
pub(crate) use judge::judge;
