//! The HTTP API, driven in process. Every reply is also checked against the OpenAPI document.

mod client;
mod coaching;
mod create;
mod input;
mod judge;
mod nim;
mod play;
mod solving;
mod spec;
mod strategies;
