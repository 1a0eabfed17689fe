//! What holding a million sessions costs, in memory and in the speed of a move.

use std::io;

use crate::crowd::{Crowd, median};
use crate::support::Server;

const FEW: usize = 1000;
const MANY: usize = 1_000_000;
const ROUNDS: usize = 101;

pub fn run() -> io::Result<()> {
    let start = || Server::start(&["--max-sessions", &MANY.to_string()]);
    let (small, large) = (start()?, start()?);
    let mut to_large = Crowd::new(&large)?;
    let mut many = to_large.create(FEW)?;
    let before = large.peak_mib()?;
    many.extend(to_large.create(MANY - FEW)?);
    let bytes = (large.peak_mib()? - before) * f64::from(1 << 20) / (MANY - FEW) as f64;
    println!("a fresh session: {bytes:.0} bytes (target: under 1,024)");

    let mut to_small = Crowd::new(&small)?;
    let few = to_small.create(FEW)?;
    // Each round plays other sessions, from all over the table, so that none is in the processor's cache.
    many.sort();
    let mut ratios = Vec::new();
    for sessions in many.chunks(FEW).take(ROUNDS) {
        ratios.push(to_small.play(&few)?.per_second / to_large.play(sessions)?.per_second);
    }
    println!(
        "a move among a million sessions: {:.2} of its time among 1,000 (target: at most 1.2)",
        median(ratios)
    );
    Ok(())
}
