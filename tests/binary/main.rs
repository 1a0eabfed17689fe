//! The real binary, over real sockets.

#[cfg(unix)]
mod bots;
mod cat_commands;
mod checkers;
mod command_line;
mod connections;
#[cfg(unix)]
mod examples;
mod generate;
#[cfg(target_os = "linux")]
mod greedy;
mod logs;
mod matches;
mod nim_commands;
mod pipes;
#[cfg(unix)]
mod proxies;
mod server;
#[cfg(unix)]
mod stopping;
mod streaming;
