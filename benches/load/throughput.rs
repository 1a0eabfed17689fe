//! Small requests a second, beside the echo. Each round measures all three, so that changes in the
//! machine's speed affect them alike.

use std::io;

use crate::crowd::{Crowd, Throughput, median, post};
use crate::echo;
use crate::support::Server;

const ROUNDS: usize = 15;
const REQUESTS: usize = 100_000;
const HEAPS: &str = r#"{"heaps":[3,4,5]}"#;

pub fn run() -> io::Result<()> {
    let echo_server = echo::start()?;
    let nimcat_server = Server::start(&[])?;
    let mut echo = Crowd::new(&echo_server)?;
    let mut nimcat = Crowd::new(&nimcat_server)?;
    let sessions = nimcat.create(REQUESTS / 4)?;
    let mut rounds: Vec<[Throughput; 3]> = Vec::new();
    for _ in 0..ROUNDS {
        rounds.push([
            echo.repeat(&post("/echo", HEAPS), REQUESTS)?,
            nimcat.repeat(&post("/nim/classic", HEAPS), REQUESTS)?,
            nimcat.play(&sessions)?,
        ]);
    }
    let rows = ["bare echo", "Nim verdict", "wall"];
    for (index, name) in rows.into_iter().enumerate() {
        println!(
            "{name}: {:.0} a second, {:.1} µs of processor time each, {:.2} of the echo's throughput",
            median(rounds.iter().map(|round| round[index].per_second)),
            median(rounds.iter().map(|round| round[index].cpu_micros)),
            median(rounds.iter().map(|round| round[index].per_second / round[0].per_second)),
        );
    }
    Ok(())
}
