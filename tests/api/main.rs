//! The HTTP API, driven in process. Every reply is also checked against the OpenAPI document.

mod batch;
mod browsers;
mod client;
mod coaching;
mod create;
mod events;
mod graphs;
mod heap_games;
mod input;
mod invitations;
mod judge;
mod keys;
mod nim;
mod operations;
mod par;
mod play;
mod proofs;
mod questions;
mod rematches;
mod resigning;
mod retries;
mod solving;
mod spec;
mod strategies;
mod sums;
mod times;
