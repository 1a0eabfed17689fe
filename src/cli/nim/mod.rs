//! The commands for the Nim games, which work without a server.

mod batch;
mod game;
mod generate;
mod judge;
mod message;
mod values;

pub(crate) use batch::BatchFlags;
pub(crate) use generate::GenerateFlags;
pub(crate) use judge::JudgeFlags;
pub(crate) use values::ValuesFlags;
