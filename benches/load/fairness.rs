//! Small requests on an idle server, and then while every thread is on a 30 s search and the queue is full of more.

use std::io;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use crate::support::{Connection, Server, quantile_ms};

const THREADS: usize = 2;
const QUEUE: usize = 64;
/// The long requests that find no place, and are refused.
const EXCESS: usize = 4;

type Request = (&'static str, &'static str, &'static str);

const LONG_ANALYSIS: Request =
    ("POST", "/cat/analysis?budget_ms=30000", r#"{"rows":31,"cols":31,"cat":{"row":4,"col":15}}"#);
const LONG_VALUES: Request = ("GET", "/nim/values?rule=0.007&from=900000&budget_ms=30000", "");

const SMALL: [(&str, Request); 7] = [
    ("a hint", ("GET", "SESSION/hint", "")),
    ("a wall against perfect", ("POST", "SESSION/walls", r#"{"row":8,"col":7}"#)),
    ("a restart", ("POST", "SESSION/restart", "")),
    ("a 7×7 verdict", ("POST", "/cat/verdict", r#"{"rows":7,"cols":7}"#)),
    ("a winnable deal", ("POST", "/cat/sessions", r#"{"deal":"winnable"}"#)),
    ("the values of nim", ("GET", "/nim/values?rule=nim", "")),
    ("a move of greedy", ("POST", "/cat/move", r#"{"strategy":"greedy"}"#)),
];

pub fn run() -> io::Result<()> {
    for memory in ["256", "32"] {
        let flags = [
            "--solver-threads",
            &THREADS.to_string(),
            "--solver-queue",
            &QUEUE.to_string(),
            "--solver-memory-mib",
            memory,
        ];
        let server = Server::start(&flags)?;
        let at_start = server.peak_mib()?;
        let idle = time_small(&server, Duration::from_secs(4))?;
        let (loaded, outcome) = beside_long(&server)?;
        println!(
            "--solver-memory-mib {memory}: the server grew by {:.0} MiB; {outcome}",
            server.peak_mib()? - at_start
        );
        for ((name, _), (mut idle, mut loaded)) in SMALL.into_iter().zip(idle.into_iter().zip(loaded)) {
            let before = quantile_ms(&mut idle, 0.99);
            let median = quantile_ms(&mut loaded, 0.5);
            let tail = quantile_ms(&mut loaded, 0.99);
            let slowest = quantile_ms(&mut loaded, 1.0);
            println!(
                "  {name:<24} p99 {before:.1} ms idle and {tail:.1} ms loaded: {:.1} times (median {median:.1}, slowest {slowest:.0}, {} asked)",
                tail / before,
                loaded.len()
            );
        }
    }
    Ok(())
}

/// Asks each small request in turn for `time`, and fails unless all succeed.
fn time_small(server: &Server, time: Duration) -> io::Result<[Vec<Duration>; SMALL.len()]> {
    let mut connection = server.connect()?;
    let mut times = SMALL.map(|_| Vec::new());
    let began = Instant::now();
    let session = server.create_session(r#"{"seed":1,"opponent":"perfect"}"#)?;
    while began.elapsed() < time {
        for ((_, (method, path, body)), times) in SMALL.iter().zip(&mut times) {
            let started = Instant::now();
            match connection.request(method, &path.replace("SESSION", &session), &[body.as_bytes()])? {
                (200 | 201, _) => times.push(started.elapsed()),
                (_, problem) => return Err(io::Error::other(problem)),
            }
            sleep(Duration::from_millis(2));
        }
    }
    Ok(times)
}

/// Times the small requests from the moment that the long ones arrive, for 28 of their first 30 s.
fn beside_long(server: &Server) -> io::Result<([Vec<Duration>; SMALL.len()], String)> {
    let send = |(method, path, body): Request| -> io::Result<Connection> {
        let mut connection = server.connect()?;
        let head =
            format!("{method} {path} HTTP/1.1\r\nHost: bench\r\nContent-Length: {}\r\n\r\n", body.len());
        connection.send((head + body).as_bytes())?;
        Ok(connection)
    };
    let requests = [LONG_ANALYSIS, LONG_VALUES].into_iter().cycle().take(THREADS + QUEUE + EXCESS);
    let mut long = Vec::new();
    for request in requests {
        long.push(send(request)?);
    }

    let started = Instant::now();
    scope(|scope| {
        let first = scope.spawn(|| long[0].receive().map(|(status, _)| (status, started.elapsed())));
        let times = time_small(server, Duration::from_secs(28))?;
        let (_, metrics) = server.connect()?.request("GET", "/metrics", &[])?;
        let (status, took) = first.join().expect("the client did not panic")?;

        let metric =
            |name: &str| metrics.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default().trim();
        let running = metric("nimcat_solver_running");
        let queued = metric("nimcat_solver_queued");
        let refused = metric(r#"nimcat_problems_total{code="busy"}"#);
        let outcome = format!(
            "{running} long searches ran, {queued} waited and {refused} were refused; the first got {status} after {took:.0?}"
        );
        Ok((times, outcome))
    })
}
