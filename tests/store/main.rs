//! The session stores. Tests that need `redis-server` or `faketime` are ignored:
//! `cargo test --test store -- --ignored` runs them.
#![cfg(unix)]

mod addresses;
mod backups;
mod clock;
mod contract;
mod eviction;
mod failover;
mod faults;
mod fixtures;
mod format_3;
mod formats;
mod keys;
mod lost_files;
mod matches;
mod redis;
mod released;
mod replicas;
#[allow(dead_code, reason = "the other tests of the binary use the rest")]
#[path = "../binary/server.rs"]
mod server;
mod sqlite;
mod support;
mod tls;
