//! The real binary under load, over loopback. Every part stops by itself.
//!
//! `cargo bench --bench load` runs all parts, and `-- throughput`, `baseline`, `sessions`, `clocks`, `sqlite`,
//! `floods`, `memory` or `fairness` runs one of them. With `ONLY='judge|batch'`, only the floods whose names contain
//! one of those words run.

mod baseline;
mod clocks;
mod crowd;
mod echo;
mod fairness;
mod flood;
mod flood_list;
mod floods;
mod memory;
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
    let parts: [(&str, Part); 8] = [
        ("throughput", throughput::run),
        ("baseline", baseline::run),
        ("sessions", sessions::run),
        ("clocks", clocks::run),
        ("sqlite", sqlite::run),
        ("floods", floods::run),
        ("memory", memory::run),
        ("fairness", fairness::run),
    ];
    for (name, run) in parts {
        if support::is_asked(name) {
            run()?;
        }
    }
    Ok(())
}
