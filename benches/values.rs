//! The time to compute heap values over HTTP. Each measurement starts a new server, so that no table is cached.
//!
//! If `ogsolve` is on the path (`cargo install ogsolve`), or named by `OGSOLVE`, its fast methods are timed on the first
//! three games too, and must arrive at the same values.

mod support;

use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use itertools::Itertools;
use serde_json::Value;
use support::{Server, quantile_ms};

const RUNS: usize = 5;
/// The rules and heaps on which ogsolve is timed too.
const RACES: [(&str, u64); 3] = [("0.16", 1_000_000), ("0.56", 1_000_000), ("0.6", 100_000)];
const OGSOLVE_METHODS: [&str; 4] = ["rc", "rcs", "rc2", "rc2s"];

/// One computation of a heap's value.
struct TimedValue {
    value: u64,
    time: Duration,
}

/// The value of a heap, and the median time of several computations.
struct MedianTiming {
    value: u64,
    millis: f64,
}

fn main() -> io::Result<()> {
    for (rule, heap) in RACES {
        race(rule, heap)?;
    }

    let squares = format!("subtraction:{}", (1..=100_u64).map(|root| root * root).join(","));
    for (name, rule, heap) in [
        ("kayles", "kayles", 10_u64.pow(18)),
        ("0.16", "0.16", 10_u64.pow(18)),
        ("the first 100 squares", &squares, 1_000_000),
        ("grundy", "grundy", 1_000_000),
        ("0.6", "0.6", 1_000_000),
        ("0.007", "0.007", 100_000),
        ("0.007", "0.007", 500_000),
    ] {
        let timing = median_of_runs(|| time_nimcat(rule, heap))?;
        println!("{name} to {heap}: {:.1} ms", timing.millis);
    }

    for rule in ["0.376", "0.354"] {
        time_long_period_search(rule)?;
    }
    Ok(())
}

/// Prints nimcat's time beside that of ogsolve's fastest method.
fn race(rule: &str, heap: u64) -> io::Result<()> {
    let ours = median_of_runs(|| time_nimcat(rule, heap))?;
    print!("{rule} to {heap}: {:.0} ms", ours.millis);

    let mut best_millis = f64::MAX;
    for method in OGSOLVE_METHODS {
        let theirs = match median_of_runs(|| time_ogsolve(rule, heap, method)) {
            Ok(theirs) => theirs,
            Err(error) => {
                println!(" (ogsolve did not run: {error})");
                return Ok(());
            }
        };
        assert_eq!(ours.value, theirs.value, "ogsolve's method {method} finds another value");
        best_millis = best_millis.min(theirs.millis);
    }
    println!(", against {best_millis:.0} ms for ogsolve's best method: {:.2}", ours.millis / best_millis);
    Ok(())
}

/// Prints the period of `rule`, with the time and the memory that its proof took.
fn time_long_period_search(rule: &str) -> io::Result<()> {
    let server = Server::start(&[])?;
    let path = format!("/nim/values?rule={rule}&count=0&budget_ms=30000");
    let started = Instant::now();
    let (_, reply) = server.connect()?.request("GET", &path, &[])?;
    println!("{} in {:.1?} and {:.0} MiB", reply.trim(), started.elapsed(), server.peak_mib()?);
    Ok(())
}

fn median_of_runs(run: impl Fn() -> io::Result<TimedValue>) -> io::Result<MedianTiming> {
    let runs: Vec<TimedValue> = (0..RUNS).map(|_| run()).collect::<io::Result<_>>()?;
    let mut times: Vec<Duration> = runs.iter().map(|run| run.time).collect();
    Ok(MedianTiming { value: runs[0].value, millis: quantile_ms(&mut times, 0.5) })
}

/// Times a verdict on one heap, which includes finding a winning move.
fn time_nimcat(rule: &str, heap: u64) -> io::Result<TimedValue> {
    let server = Server::start(&[])?;
    let body = format!(r#"{{"heaps":[{{"rule":"{rule}","size":{heap}}}]}}"#);
    let mut connection = server.connect()?;
    // This keeps the cost of a connection's first request out of the measurement.
    connection.request("GET", "/healthz", &[])?;

    let started = Instant::now();
    let (_, reply) = connection.post("/nim/sum?budget_ms=30000", &[body.as_bytes()])?;
    let time = started.elapsed();

    let verdict: Value = serde_json::from_str(&reply)?;
    let value = verdict["nim_sum"].as_u64().ok_or_else(|| io::Error::other(reply))?;
    Ok(TimedValue { value, time })
}

fn time_ogsolve(rule: &str, heap: u64, method: &str) -> io::Result<TimedValue> {
    let program = std::env::var("OGSOLVE").unwrap_or_else(|_| "ogsolve".to_owned());
    let started = Instant::now();
    let output = Command::new(program).args([rule, "-n", &heap.to_string(), "-m", method]).output()?;
    let time = started.elapsed();

    let report = String::from_utf8_lossy(&output.stdout).into_owned();
    let value = value_in_report(&report, heap).ok_or_else(|| io::Error::other(report))?;
    Ok(TimedValue { value, time })
}

/// Finds the value of `heap` in what ogsolve printed.
fn value_in_report(report: &str, heap: u64) -> Option<u64> {
    let (_, after_label) = report.split_once(&format!("nimber of {heap}: "))?;
    let number = after_label.split(' ').next()?;
    number.parse().ok()
}
