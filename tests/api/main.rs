//! The HTTP API, driven in process. Every reply is also checked against the OpenAPI document.

mod browsers;
mod client;
mod coaching;
mod create;
mod events;
mod input;
mod judge;
mod nim;
mod play;
mod retries;
mod solving;
mod spec;
mod strategies;
