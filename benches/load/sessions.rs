//! What holding a million sessions costs, in memory and in the speed of a move.

use std::io;

use crate::crowd::{Crowd, median};
use crate::support::Server;

pub const FEW: usize = 1000;
pub const MANY: usize = 1_000_000;
/// One client may have nine tenths of the limit.
pub const MAX_SESSIONS: usize = 2 * MANY;
const ROUNDS: usize = 101;

pub fn run() -> io::Result<()> {
    let start = || Server::start(&["--max-sessions", &MAX_SESSIONS.to_string()]);
    let small = start()?;
    let large = start()?;
    let mut to_large = Crowd::new(&large)?;
    let mut many = to_large.create(FEW)?;
    let before = large.peak_mib()?;
    many.extend(to_large.create(MANY - FEW)?);
    let bytes = (large.peak_mib()? - before) * f64::from(1 << 20) / (MANY - FEW) as f64;
    println!("a fresh session: {bytes:.0} bytes");

    let ratio = move_among_many(&small, &large, many)?;
    println!("a move among a million sessions: {ratio:.2} of its time among {FEW}");
    Ok(())
}

/// Returns the time of a move among the `many` sessions of `large`, divided by its time among a few on `small`.
pub fn move_among_many(small: &Server, large: &Server, mut many: Vec<String>) -> io::Result<f64> {
    let mut to_small = Crowd::new(small)?;
    let mut to_large = Crowd::new(large)?;
    let few = to_small.create(FEW)?;
    // Each round plays other sessions, from all over the table, so that none is in the processor's cache.
    many.sort();
    let mut ratios = Vec::new();
    for sessions in many.chunks(FEW).take(ROUNDS) {
        let among_few = to_small.play(&few)?;
        let among_many = to_large.play(sessions)?;
        ratios.push(among_few.per_second / among_many.per_second);
    }
    Ok(median(ratios))
}
