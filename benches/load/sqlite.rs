//! The SQLite store: its moves beside the memory store's, and what a million sessions cost.

use std::io;
use std::time::Instant;

use crate::crowd::{Crowd, median, race};
use crate::sessions::{FEW, MANY, MAX_SESSIONS, move_among_many};
use crate::support::Server;

const ROUNDS: usize = 9;
const PLAYED_SESSIONS: usize = 10_000;

pub fn run() -> io::Result<()> {
    // The temporary folder may be in memory, where a commit would cost nothing.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let start = |name: &str| {
        let store = format!("sqlite:{}", folder.path().join(name).display());
        Server::start(&["--store", &store, "--max-sessions", &MAX_SESSIONS.to_string()])
    };
    beside_memory(&start("busy.db")?)?;

    let small = start("small.db")?;
    let large = start("large.db")?;
    let many = Crowd::new(&large)?.create(MANY)?;
    let bytes = folder.path().join("large.db").metadata()?.len() / MANY as u64;
    println!("SQLite: a fresh session takes {bytes} bytes, and the server held {:.0} MiB", large.peak_mib()?);
    let ratio = move_among_many(&small, &large, many)?;
    println!("SQLite: a move among a million sessions: {ratio:.2} of its time among {FEW}");

    drop(small);
    drop(large);
    let start_ms = |name: &str| -> io::Result<f64> {
        let mut times = Vec::new();
        for _ in 0..ROUNDS {
            let started = Instant::now();
            start(name)?.connect()?.request("GET", "/metrics", &[])?;
            times.push(started.elapsed().as_secs_f64() * 1e3);
        }
        Ok(median(times))
    };
    println!(
        "SQLite: a start after a kill: {:.0} ms with {FEW}, {:.0} ms with a million",
        start_ms("small.db")?,
        start_ms("large.db")?
    );
    Ok(())
}

fn beside_memory(sqlite: &Server) -> io::Result<()> {
    let memory = Server::start(&[])?;
    let rounds = race([&memory, sqlite], PLAYED_SESSIONS, ROUNDS)?;
    println!(
        "SQLite: {:.0} walls a second, {:.2} of the memory store's",
        median(rounds.iter().map(|[_, sqlite]| sqlite.per_second)),
        median(rounds.iter().map(|[memory, sqlite]| sqlite.per_second / memory.per_second)),
    );
    Ok(())
}
