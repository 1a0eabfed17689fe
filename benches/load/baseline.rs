//! A wall in a plain session, beside another build of nimcat. `BASELINE` gives the path of that build's binary.

use std::io;

use crate::crowd::{median, race};
use crate::support::Server;

/// Each server gets other memory and other hash seeds, which can change its speed by a few percent. So the rounds are
/// spread over several pairs of servers.
const PAIRS: usize = 5;
const ROUNDS_A_PAIR: usize = 12;
const SESSIONS: usize = 10_000;

pub fn run() -> io::Result<()> {
    let Ok(path) = std::env::var("BASELINE") else {
        println!("no comparison with another build, because BASELINE is not set");
        return Ok(());
    };
    let mut rounds = Vec::new();
    for _ in 0..PAIRS {
        let baseline = Server::start_binary(&path, &[])?;
        let this_build = Server::start(&[])?;
        rounds.extend(race([&baseline, &this_build], SESSIONS, ROUNDS_A_PAIR)?);
    }

    println!(
        "a wall: {:.3} of the baseline's throughput, with {:.1} µs of processor time against {:.1}",
        median(rounds.iter().map(|[baseline, this_build]| this_build.per_second / baseline.per_second)),
        median(rounds.iter().map(|[_, this_build]| this_build.cpu_micros)),
        median(rounds.iter().map(|[baseline, _]| baseline.cpu_micros)),
    );
    Ok(())
}
