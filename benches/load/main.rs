//! The real binary under load, over loopback. Every part sends a fixed number of requests, and then stops.
//!
//! `cargo bench --bench load` runs all parts, and `-- throughput`, `-- sessions` or `-- overload` one of them.

mod crowd;
mod echo;
mod overload;
mod sessions;
#[path = "../support/mod.rs"]
mod support;
mod throughput;

use std::io;

type Part = fn() -> io::Result<()>;

fn main() -> io::Result<()> {
    let asked: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if asked == [echo::ARGUMENT] {
        return echo::serve();
    }
    let parts: [(&str, Part); 3] =
        [("throughput", throughput::run), ("sessions", sessions::run), ("overload", overload::run)];
    for (name, run) in parts {
        if asked.is_empty() || asked.iter().any(|word| word == name) {
            run()?;
        }
    }
    Ok(())
}
