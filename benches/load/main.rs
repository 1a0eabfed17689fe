//! The real binary under load, over loopback. Every part sends a fixed number of requests, and then stops.
//!
//! `cargo bench --bench load` runs all parts, and `-- throughput`, `sessions`, `sqlite`, `overload` or `fairness` one.

mod crowd;
mod echo;
mod fairness;
mod overload;
mod sessions;
mod sqlite;
#[path = "../support/mod.rs"]
mod support;
mod throughput;

use std::io;

type Part = fn() -> io::Result<()>;

fn main() -> io::Result<()> {
    if std::env::args().any(|word| word == echo::ARGUMENT) {
        return echo::serve();
    }
    let parts: [(&str, Part); 5] = [
        ("throughput", throughput::run),
        ("sessions", sessions::run),
        ("sqlite", sqlite::run),
        ("overload", overload::run),
        ("fairness", fairness::run),
    ];
    parts.into_iter().filter(|(name, _)| support::is_asked(name)).try_for_each(|(_, run)| run())
}
