//! `nimcat cat`: Circle the Cat without a server.

mod bot;
mod command;
mod deal;
mod dealer;
mod matches;
mod parallel;
mod questions;

pub(crate) use command::CatCommand;
