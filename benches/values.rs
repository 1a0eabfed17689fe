//! Heap values from a cold start, over HTTP, each on a server of its own.
//!
//! If `ogsolve` is on the path (`cargo install ogsolve`), or named by `OGSOLVE`, its fast methods run beside the
//! first three, and must arrive at the same value.

mod support;

use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;
use support::{Server, quantile_ms};

const RUNS: usize = 5;
const RACES: [(&str, u64); 3] = [("0.16", 1_000_000), ("0.56", 1_000_000), ("0.6", 100_000)];

fn main() -> io::Result<()> {
    for (rule, heap) in RACES {
        let (value, millis) = median(|| nimcat(rule, heap))?;
        print!("{rule} to {heap}: {millis:.0} ms");
        let rivals = ["rc", "rcs", "rc2", "rc2s"].map(|method| median(|| ogsolve(rule, heap, method)));
        match rivals.into_iter().collect::<io::Result<Vec<_>>>() {
            Ok(rivals) => {
                assert!(rivals.iter().all(|&(theirs, _)| theirs == value), "{value} against {rivals:?}");
                let best = rivals.iter().map(|&(_, millis)| millis).fold(f64::MAX, f64::min);
                println!(", against {best:.0} ms for ogsolve's best method: {:.2}", millis / best);
            }
            Err(error) => println!(" (ogsolve did not run: {error})"),
        }
    }
    let members: Vec<String> = (1..=100_u64).map(|index| (index * index).to_string()).collect();
    let squares = format!("subtraction:{}", members.join(","));
    for (name, rule, heap) in [
        ("kayles", "kayles", 10_u64.pow(18)),
        ("0.16", "0.16", 10_u64.pow(18)),
        ("the first 100 squares", &squares, 1_000_000),
        ("grundy", "grundy", 1_000_000),
        ("0.6", "0.6", 1_000_000),
        ("0.007", "0.007", 100_000),
        ("0.007", "0.007", 500_000),
    ] {
        println!("{name} to {heap}: {:.1} ms", median(|| nimcat(rule, heap))?.1);
    }
    for rule in ["0.376", "0.354"] {
        let (server, started) = (Server::start(&[])?, Instant::now());
        let (_, reply) = server.connect()?.request(
            "GET",
            &format!("/nim/values?rule={rule}&count=0&budget_ms=30000"),
            &[],
        )?;
        println!("{} in {:.1?} and {:.0} MiB", reply.trim(), started.elapsed(), server.peak_mib()?);
    }
    Ok(())
}

fn median(run: impl Fn() -> io::Result<(u64, Duration)>) -> io::Result<(u64, f64)> {
    let (values, mut times): (Vec<u64>, Vec<Duration>) =
        (0..RUNS).map(|_| run()).collect::<io::Result<_>>()?;
    Ok((values[0], quantile_ms(&mut times, 0.5)))
}

/// The value of a heap, and the time to a verdict with a winning move.
fn nimcat(rule: &str, heap: u64) -> io::Result<(u64, Duration)> {
    let (server, body) = (Server::start(&[])?, format!(r#"{{"heaps":[{{"rule":"{rule}","size":{heap}}}]}}"#));
    let mut connection = server.connect()?;
    connection.request("GET", "/healthz", &[])?;
    let started = Instant::now();
    let (_, reply) = connection.post("/nim/sum?budget_ms=30000", &[body.as_bytes()])?;
    let time = started.elapsed();
    let value = serde_json::from_str::<Value>(&reply)?["nim_sum"].as_u64();
    Ok((value.ok_or_else(|| io::Error::other(reply))?, time))
}

fn ogsolve(rule: &str, heap: u64, method: &str) -> io::Result<(u64, Duration)> {
    let (program, started) =
        (std::env::var("OGSOLVE").unwrap_or_else(|_| "ogsolve".to_owned()), Instant::now());
    let output = Command::new(program).args([rule, "-n", &heap.to_string(), "-m", method]).output()?;
    let (time, report) = (started.elapsed(), String::from_utf8_lossy(&output.stdout).into_owned());
    let value = report
        .split_once(&format!("nimber of {heap}: "))
        .and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
    Ok((value.ok_or_else(|| io::Error::other(report))?, time))
}
