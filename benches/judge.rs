//! The largest LightOJ 1393 input over HTTP and from the shell, beside a C++ solution in the same run.
//!
//! `REFERENCE=other.cpp cargo bench --bench judge` races another solution.

mod support;

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use support::{Server, quantile_ms};

const ROUTE: &str = "/nim/calendar/judge";
const RUNS: usize = 7;

type Outcome = Result<(), Box<dyn Error>>;

/// 100 cases of 200 × 250 counts up to 10^9, without the count of cases.
fn cases() -> Vec<u8> {
    let mut random = ChaCha8Rng::seed_from_u64(1393);
    let mut row =
        || (0..250).map(|_| (random.next_u64() % 1_000_000_001).to_string()).collect::<Vec<_>>().join(" ");
    let mut case = || format!("200 250\n{}\n", (0..200).map(|_| row()).collect::<Vec<_>>().join("\n"));
    (0..100).flat_map(|_| case().into_bytes()).collect()
}

fn race(cases: &[u8]) -> Outcome {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (program, input) = (scratch.join("judge_reference"), scratch.join("1393.in"));
    let source = std::env::var("REFERENCE").unwrap_or_else(|_| "benches/judge_reference.cpp".into());
    assert!(Command::new("c++").args(["-O2", "-w", &source, "-o"]).arg(&program).status()?.success());
    fs::write(&input, [b"100\n", cases].concat())?;

    let server = Server::start(&[])?;
    let (mut connection, idle) = (server.connect()?, server.peak_mib()?);
    let (mut theirs, mut ours, mut shell) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..RUNS {
        let started = Instant::now();
        let expected = Command::new(&program).stdin(File::open(&input)?).output()?.stdout;
        theirs.push(started.elapsed());
        let started = Instant::now();
        let (_, output) = connection.post(ROUTE, &[b"100\n", cases])?;
        ours.push(started.elapsed());
        assert_eq!(output.as_bytes(), expected);
        let started = Instant::now();
        let output = Command::new(env!("CARGO_BIN_EXE_nimcat"))
            .args(["judge", "calendar"])
            .stdin(File::open(&input)?)
            .output()?;
        shell.push(started.elapsed());
        assert_eq!(output.stdout, expected);
    }
    fs::remove_file(input)?;
    let (theirs, ours) = (quantile_ms(&mut theirs, 0.5), quantile_ms(&mut ours, 0.5));
    println!(
        "{} MB: C++ {theirs:.0} ms, nimcat {ours:.0} ms, ratio {:.3}",
        cases.len() / 1_000_000,
        ours / theirs
    );
    let shell = quantile_ms(&mut shell, 0.5);
    println!("  nimcat judge {shell:.0} ms, which is {:.1} times as fast as the C++", theirs / shell);
    println!("  the server grew by {:.1} MiB", server.peak_mib()? - idle);

    let (_, output) = connection.post(ROUTE, &[&[b"1000\n".as_slice()][..], &[cases; 10]].concat())?;
    assert_eq!(output.lines().count(), 1000);
    println!("  at ten times the size, by {:.1} MiB", server.peak_mib()? - idle);
    Ok(())
}

/// Times small verdicts while four clients send `body` to `route` five times each.
fn bystander(route: &str, body: &[&[u8]]) -> Outcome {
    let server = Server::start(&[])?;
    let (mut connection, mut times) = (server.connect()?, Vec::new());
    let upload = || {
        let (mut connection, started) = (server.connect().expect("a connection"), Instant::now());
        (0..5).for_each(|_| assert_eq!(connection.post(route, body).expect("a reply").0, 200));
        started.elapsed() / 5
    };
    let mut uploads = std::thread::scope(|scope| {
        let senders = [(); 4].map(|()| scope.spawn(upload));
        while senders.iter().any(|sender| !sender.is_finished()) {
            let started = Instant::now();
            assert_eq!(connection.post("/nim/classic", &[br#"{"heaps":[3,4,5]}"#]).expect("a reply").0, 200);
            times.push(started.elapsed());
            std::thread::sleep(Duration::from_millis(2));
        }
        senders.map(|sender| sender.join().expect("an upload"))
    });
    let (median, tail) = (quantile_ms(&mut times, 0.5), quantile_ms(&mut times, 0.99));
    let upload = quantile_ms(&mut uploads, 0.5);
    println!("beside four uploads to {route} ({upload:.0} ms each): median {median:.2} ms, p99 {tail:.1} ms");
    Ok(())
}

fn main() -> Outcome {
    let cases = cases();
    race(&cases)?;
    bystander(ROUTE, &[b"100\n", &cases])?;
    bystander("/nim/classic", &[br#"{"heaps":["#, "999999999999999999,".repeat(999_999).as_bytes(), b"1]}"])
}
