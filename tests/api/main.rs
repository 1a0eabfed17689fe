//! The HTTP API, driven in process. Every reply is also checked against the OpenAPI document.

mod browsers;
mod client;
mod coaching;
mod create;
mod events;
mod heap_games;
mod input;
mod judge;
mod nim;
mod operations;
mod play;
mod retries;
mod solving;
mod spec;
mod strategies;
