//! The endless sets and `fraction:K` at their largest sizes, over HTTP. Each request goes to a new server, so that no
//! table is cached. The squares and the primes are raced against a plain C++ loop, which takes about two minutes.

mod support;

use std::io;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use itertools::Itertools;
use serde_json::{Value, json};
use support::{Server, compile_cpp, quantile_ms};

const RUNS: usize = 3;
const LAST_HEAP: u64 = 1_000_000;

/// A reply, and the time that it took.
struct TimedReply {
    json: Value,
    time: Duration,
}

fn main() -> io::Result<()> {
    let reference = compile_cpp("benches/subtraction_reference.cpp")?;
    for set in ["squares", "primes"] {
        race(set, &reference)?;
    }

    let many_powers = (2..=1000).map(|base| format!("powers-of-{base}")).join(",");
    for (name, set) in [
        ("fibonacci", "fibonacci"),
        ("powers-of-2", "powers-of-2"),
        ("primes,squares", "primes,squares"),
        ("primes,1-1000000", "primes,1-1000000"),
        ("the squares and 999 sets of powers", &format!("squares,{many_powers}")),
    ] {
        let mut times: Vec<Duration> =
            (0..RUNS).map(|_| Ok(time_set(set)?.time)).collect::<io::Result<_>>()?;
        println!("{name} to {LAST_HEAP}: {:.0} ms", quantile_ms(&mut times, 0.5));
    }

    fractions()
}

/// Takes turns with the C++ program, and checks that both find the same values.
fn race(set: &str, reference: &Path) -> io::Result<()> {
    let mut our_times = Vec::new();
    let mut their_times = Vec::new();
    for _ in 0..RUNS {
        let ours = time_set(set)?;
        our_times.push(ours.time);

        let started = Instant::now();
        let output = Command::new(reference).args([set, &LAST_HEAP.to_string()]).output()?;
        their_times.push(started.elapsed());

        let values = ours.json["values"].as_array().expect("the reply has values");
        let sum: u64 = values.iter().filter_map(Value::as_u64).sum();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), sum.to_string());
    }
    let our_ms = quantile_ms(&mut our_times, 0.5);
    let their_ms = quantile_ms(&mut their_times, 0.5);
    println!(
        "{set} to {LAST_HEAP}: {our_ms:.0} ms, C++ {their_ms:.0} ms: {:.1} times as fast",
        their_ms / our_ms
    );
    Ok(())
}

/// Asks for every value up to [`LAST_HEAP`], with the largest budget.
fn time_set(set: &str) -> io::Result<TimedReply> {
    let path = format!("/nim/values?rule=subtraction:{set}&from=1&count={LAST_HEAP}&budget_ms=30000");
    let reply = time_request("GET", &path, "")?;
    assert!(reply.json["values"].is_array(), "{}", reply.json);
    Ok(reply)
}

/// Times verdicts under the default budget, with their winning moves.
fn fractions() -> io::Result<()> {
    let mut random = ChaCha8Rng::seed_from_u64(91);
    let mut within = |min: u64, max: u64| min + random.next_u64() % (max - min + 1);
    let heap = |size: u64, divisor: u64| json!({"rule": format!("fraction:{divisor}"), "size": size});

    // The walks are longest where K is near the square root of the heap.
    for (min_divisor, max_divisor) in
        [(1, 1_000_000_000), (3000, 10_000), (10_000, 30_000), (30_000, 100_000)]
    {
        let heaps =
            (0..200).map(|_| heap(within(900_000_000, 1_000_000_000), within(min_divisor, max_divisor)));
        let name = format!("200 heaps near 10^9, K from {min_divisor} to {max_divisor}");
        time_sum(&name, &heaps.collect_vec())?;
    }
    for exponent in [3, 6, 7, 9, 11, 12, 15] {
        let divisor = 10_u64.pow(exponent) + 3;
        time_sum(&format!("a heap of 10^18, K = {divisor}"), &[heap(10_u64.pow(18), divisor)])?;
    }
    Ok(())
}

fn time_sum(name: &str, heaps: &[Value]) -> io::Result<()> {
    let body = json!({"heaps": heaps}).to_string();
    let replies: Vec<TimedReply> =
        (0..RUNS).map(|_| time_request("POST", "/nim/sum", &body)).collect::<io::Result<_>>()?;
    let mut times = replies.iter().map(|reply| reply.time).collect_vec();
    let reply = &replies[0].json;
    let outcome = if reply["code"].is_null() { &reply["best_move"] } else { &reply["code"] };
    println!("{name}: {:.1} ms, {outcome}", quantile_ms(&mut times, 0.5));
    Ok(())
}

fn time_request(method: &str, path: &str, body: &str) -> io::Result<TimedReply> {
    let server = Server::start(&[])?;
    let mut connection = server.connect()?;
    // This keeps the cost of a server's first request out of the measurement.
    connection.request("GET", "/healthz", &[])?;
    let started = Instant::now();
    let (_, reply) = connection.request(method, path, &[body.as_bytes()])?;
    let time = started.elapsed();
    Ok(TimedReply { json: serde_json::from_str(&reply)?, time })
}
