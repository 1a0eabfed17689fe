//! Times the largest input of LightOJ 1393 over HTTP and from the shell, beside a C++ solution in the same run. It then
//! measures how much such uploads delay other clients.
//!
//! `REFERENCE=other.cpp cargo bench --bench judge` compares with another solution.

mod support;

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use itertools::Itertools;
use support::{Server, compile_cpp, quantile_ms};

const ROUTE: &str = "/nim/calendar/judge";
const RUNS: usize = 7;

const UPLOADERS: usize = 4;
const UPLOADS_EACH: u32 = 5;

type BenchResult<T = ()> = Result<T, Box<dyn Error>>;

/// 100 cases of 200 × 250 counts up to 10^9. The file's first line, the number of cases, is left out.
fn cases() -> Vec<u8> {
    let mut random = ChaCha8Rng::seed_from_u64(1393);
    let mut text = String::new();
    for _case in 0..100 {
        text.push_str("200 250\n");
        for _row in 0..200 {
            let row = (0..250).map(|_| random.next_u64() % 1_000_000_001).join(" ");
            text.push_str(&row);
            text.push('\n');
        }
    }
    text.into_bytes()
}

/// Runs `command` on the file `input`, adds its running time to `times`, and returns its output.
fn run_timed(command: &mut Command, input: &Path, times: &mut Vec<Duration>) -> BenchResult<Vec<u8>> {
    let started = Instant::now();
    let output = command.stdin(File::open(input)?).output()?;
    times.push(started.elapsed());
    Ok(output.stdout)
}

/// Times the C++ solution, the server and the shell command on the same file, and reports the server's memory.
fn compare_with_reference(cases: &[u8]) -> BenchResult {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let source = std::env::var("REFERENCE").unwrap_or_else(|_| "benches/judge_reference.cpp".into());
    let mut reference = Command::new(compile_cpp(&source)?);
    let mut shell = Command::new(env!("CARGO_BIN_EXE_nimcat"));
    shell.args(["judge", "calendar"]);
    let input = scratch.join("1393.in");
    fs::write(&input, [b"100\n", cases].concat())?;

    let server = Server::start(&[])?;
    let mut connection = server.connect()?;
    let idle_mib = server.peak_mib()?;

    let mut reference_times = Vec::new();
    let mut http_times = Vec::new();
    let mut shell_times = Vec::new();
    for _ in 0..RUNS {
        let expected = run_timed(&mut reference, &input, &mut reference_times)?;

        let started = Instant::now();
        let (_, http_output) = connection.post(ROUTE, &[b"100\n", cases])?;
        http_times.push(started.elapsed());
        assert_eq!(http_output.as_bytes(), expected);

        let shell_output = run_timed(&mut shell, &input, &mut shell_times)?;
        assert_eq!(shell_output, expected);
    }
    fs::remove_file(input)?;

    let reference_ms = quantile_ms(&mut reference_times, 0.5);
    let http_ms = quantile_ms(&mut http_times, 0.5);
    let shell_ms = quantile_ms(&mut shell_times, 0.5);
    let megabytes = cases.len() / 1_000_000;
    println!(
        "{megabytes} MB: C++ {reference_ms:.0} ms, nimcat {http_ms:.0} ms, ratio {:.3}",
        http_ms / reference_ms
    );
    println!(
        "  nimcat judge {shell_ms:.0} ms, which is {:.1} times as fast as the C++",
        reference_ms / shell_ms
    );
    println!("  the server grew by {:.1} MiB", server.peak_mib()? - idle_mib);

    let mut larger_file = vec![b"1000\n".as_slice()];
    larger_file.extend([cases; 10]);
    let (_, output) = connection.post(ROUTE, &larger_file)?;
    assert_eq!(output.lines().count(), 1000);
    println!("  at ten times the size, by {:.1} MiB", server.peak_mib()? - idle_mib);
    Ok(())
}

/// Posts `body` several times on one connection, and returns the mean time of an upload.
fn upload_repeatedly(server: &Server, route: &str, body: &[&[u8]]) -> Duration {
    let mut connection = server.connect().expect("a connection");
    let started = Instant::now();
    for _ in 0..UPLOADS_EACH {
        let (status, _) = connection.post(route, body).expect("a reply");
        assert_eq!(status, 200);
    }
    started.elapsed() / UPLOADS_EACH
}

/// Times small verdicts while other clients keep posting `body` to `route`.
fn measure_beside_uploads(route: &str, body: &[&[u8]]) -> BenchResult {
    let server = Server::start(&[])?;
    let mut connection = server.connect()?;
    let mut verdict_times = Vec::new();
    let mut upload_times = Vec::new();

    thread::scope(|scope| {
        let mut uploaders = Vec::new();
        for _ in 0..UPLOADERS {
            uploaders.push(scope.spawn(|| upload_repeatedly(&server, route, body)));
        }
        while uploaders.iter().any(|uploader| !uploader.is_finished()) {
            let started = Instant::now();
            let (status, _) = connection.post("/nim/classic", &[br#"{"heaps":[3,4,5]}"#]).expect("a reply");
            verdict_times.push(started.elapsed());
            assert_eq!(status, 200);
            thread::sleep(Duration::from_millis(2));
        }
        for uploader in uploaders {
            upload_times.push(uploader.join().expect("an upload"));
        }
    });

    let median_ms = quantile_ms(&mut verdict_times, 0.5);
    let p99_ms = quantile_ms(&mut verdict_times, 0.99);
    let upload_ms = quantile_ms(&mut upload_times, 0.5);
    println!(
        "beside {UPLOADERS} uploads to {route} ({upload_ms:.0} ms each): median {median_ms:.2} ms, p99 {p99_ms:.1} ms"
    );
    Ok(())
}

fn main() -> BenchResult {
    let cases = cases();
    compare_with_reference(&cases)?;
    measure_beside_uploads(ROUTE, &[b"100\n", &cases])?;

    let all_but_last_heap = "999999999999999999,".repeat(999_999);
    measure_beside_uploads("/nim/classic", &[br#"{"heaps":["#, all_but_last_heap.as_bytes(), b"1]}"])
}
