//! A game in progress, while other clients flood the server or stall.

use std::collections::BTreeMap;
use std::io;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use crate::crowd::Crowd;
use crate::support::{Connection, Server, quantile_ms};

const UPLOADS: usize = 100;
const STALLED: usize = 1000;

pub fn run() -> io::Result<()> {
    rlimit::increase_nofile_limit(2 * STALLED as u64)?;
    let heaps = format!(r#"{{"heaps":[{}1]}}"#, "1000000000000000000,".repeat(999_999));
    let file = format!("1 16000000 {}", "1 ".repeat(16_000_000));
    for (path, body) in [("/nim/classic?after=true", heaps), ("/nim/classic/judge", file)] {
        let padding = " ".repeat((32 << 20) - body.len());
        let body = [body.as_bytes(), padding.as_bytes()];
        beside(&format!("{UPLOADS} uploads of 32 MiB to {path}"), &[], |server| upload(server, path, &body))?;
    }
    beside(&format!("{STALLED} stalled connections"), &[], stall)?;
    beside("the same, with --max-connections 500", &["--max-connections", "500"], stall)
}

/// Plays on, with a new connection for each move, for as long as `trouble` lasts.
fn beside(
    name: &str,
    flags: &[&str],
    trouble: impl Fn(&Server) -> io::Result<String> + Sync,
) -> io::Result<()> {
    let server = Server::start(flags)?;
    let session = Crowd::new(&server)?.create(1)?.remove(0);
    let moves = [(format!("{session}/walls"), r#"{"row":8,"col":7}"#), (format!("{session}/restart"), "")];
    let (before, mut times, mut refused) = (server.peak_mib()?, Vec::new(), 0);
    let outcome = scope(|scope| {
        let trouble = scope.spawn(|| trouble(&server));
        while !trouble.is_finished() {
            let ((path, body), started) = (&moves[times.len() % 2], Instant::now());
            match server.connect()?.post(path, &[body.as_bytes()])? {
                (200, _) => times.push(started.elapsed()),
                (503, _) => refused += 1,
                (_, problem) => return Err(io::Error::other(problem)),
            }
            sleep(Duration::from_millis(10));
        }
        trouble.join().expect("the trouble did not panic")
    })?;
    println!(
        "{name}: {outcome}; the server grew by {:.0} MiB; {} moves took {:.1} ms at the median and {:.0} ms at most, \
         and {refused} were refused",
        server.peak_mib()? - before,
        times.len(),
        quantile_ms(&mut times, 0.5),
        quantile_ms(&mut times, 1.0),
    );
    Ok(())
}

fn upload(server: &Server, path: &str, body: &[&[u8]]) -> io::Result<String> {
    let mut statuses: BTreeMap<u16, usize> = BTreeMap::new();
    scope(|scope| {
        let clients: Vec<_> = (0..UPLOADS)
            .map(|_| scope.spawn(|| server.connect()?.post(path, body).map(|reply| reply.0)))
            .collect();
        for client in clients {
            *statuses.entry(client.join().expect("a client did not panic")?).or_default() += 1;
        }
        Ok(format!("statuses {statuses:?}"))
    })
}

/// Half stop within their headers, and half within their body.
fn stall(server: &Server) -> io::Result<String> {
    let starts = [
        "POST /nim/classic HTTP/1.1\r\nHo",
        "POST /nim/classic HTTP/1.1\r\nContent-Length: 33554432\r\n\r\n{",
    ];
    let mut held: Vec<Connection> = Vec::new();
    for start in starts.iter().cycle().take(STALLED) {
        let mut connection = server.connect()?;
        // A connection past the limit may be closed already.
        connection.send(start.as_bytes()).ok();
        held.push(connection);
    }
    sleep(Duration::from_secs(5));
    Ok("held for 5 s".to_owned())
}
