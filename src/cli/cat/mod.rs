//! `nimcat cat`: Circle the Cat without a server.

mod command;
mod deal;
mod dealer;
mod parallel;
mod questions;

pub(crate) use command::CatCommand;
