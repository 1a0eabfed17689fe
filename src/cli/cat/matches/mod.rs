//! `nimcat cat match`, which plays two players against each other on many boards.
//!
//! Start at `command.rs`. It takes each board from `boards.rs`, has `referee.rs` play and judge the game, and hands the
//! result to `score.rs` and `files.rs`. The other files run the players.

mod boards;
mod clock;
mod command;
mod contestant;
mod exec_bot;
mod files;
mod gameguild_bot;
mod moves;
#[cfg(unix)]
mod orphans;
#[cfg_attr(not(unix), path = "lone_process.rs")]
mod process_group;
mod program;
mod referee;
mod score;

pub(super) use command::MatchFlags;
