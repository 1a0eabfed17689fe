//! A wall in a plain session, beside another build of nimcat. `BASELINE` gives the path of that build's binary.

use std::io;

use crate::crowd::{Crowd, Throughput, median};
use crate::support::Server;

/// Each server gets other memory and other hash seeds, which can change its speed by a few percent. So the rounds are
/// spread over several pairs of servers.
const PAIRS: usize = 5;
const ROUNDS_A_PAIR: usize = 12;
const SESSIONS: usize = 10_000;

struct Round {
    baseline: Throughput,
    this_build: Throughput,
}

pub fn run() -> io::Result<()> {
    let Ok(path) = std::env::var("BASELINE") else {
        println!("no comparison with another build, because BASELINE is not set");
        return Ok(());
    };
    let mut rounds = Vec::new();
    for _ in 0..PAIRS {
        rounds.extend(race(&Server::start_binary(&path, &[])?, &Server::start(&[])?)?);
    }

    println!(
        "a wall: {:.3} of the baseline's throughput, with {:.1} µs of processor time against {:.1}",
        median(rounds.iter().map(|round| round.this_build.per_second / round.baseline.per_second)),
        median(rounds.iter().map(|round| round.this_build.cpu_micros)),
        median(rounds.iter().map(|round| round.baseline.cpu_micros)),
    );
    Ok(())
}

/// The two servers take turns, so that changes in the machine's speed affect them alike.
fn race(baseline: &Server, this_build: &Server) -> io::Result<Vec<Round>> {
    let mut to_baseline = Crowd::new(baseline)?;
    let mut to_this_build = Crowd::new(this_build)?;
    let baseline_sessions = to_baseline.create(SESSIONS)?;
    let own_sessions = to_this_build.create(SESSIONS)?;

    let mut rounds = Vec::new();
    for _ in 0..ROUNDS_A_PAIR {
        let baseline = to_baseline.play(&baseline_sessions)?;
        let this_build = to_this_build.play(&own_sessions)?;
        rounds.push(Round { baseline, this_build });
    }
    Ok(rounds)
}
