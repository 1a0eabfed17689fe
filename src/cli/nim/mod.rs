//! The commands for the Nim games, which work without a server.

mod batch;
mod game;
mod judge;

pub(crate) use batch::BatchFlags;
pub(crate) use judge::JudgeFlags;
