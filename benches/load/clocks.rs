//! What running clocks cost an idle server, and how soon a watcher hears of a time-out among them. The store is the one
//! in `NIMCAT_STORE`, which is memory by default.

use std::io;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant, SystemTime};

use serde_json::{Value, json};

use crate::crowd::{Crowd, post};
use crate::support::{Connection, Server, quantile_ms};

const CLOCKS: usize = 100_000;
const IDLE_TIME: Duration = Duration::from_secs(30);
/// These games all run out of time within a moment of each other.
const WATCHED_GAMES: usize = 500;
const WATCHED_TIME: Duration = Duration::from_secs(3);

pub fn run() -> io::Result<()> {
    let server = Server::start(&["--max-sessions", &(2 * CLOCKS).to_string()])?;
    start_clocks(&mut Crowd::new(&server)?, CLOCKS, Duration::from_hours(1))?;

    let cpu_before = server.cpu_time()?;
    let started = Instant::now();
    sleep(IDLE_TIME);
    let share = (server.cpu_time()? - cpu_before).div_duration_f64(started.elapsed());
    println!("{CLOCKS} running clocks: {:.2}% of a core", 100.0 * share);

    let watched = start_clocks(&mut Crowd::new(&server)?, WATCHED_GAMES, WATCHED_TIME)?;
    let streams: Vec<Connection> =
        watched.iter().map(|path| follow(&server, path)).collect::<io::Result<_>>()?;
    let mut delays = scope(|scope| {
        let watchers: Vec<_> =
            streams.into_iter().map(|stream| scope.spawn(|| time_out_delay(stream))).collect();
        watchers
            .into_iter()
            .map(|watcher| watcher.join().expect("a watcher does not panic"))
            .collect::<io::Result<Vec<_>>>()
    })?;
    println!(
        "{WATCHED_GAMES} watched time-outs among them: {:.1} ms after the deadline at the median, and {:.1} ms at most",
        quantile_ms(&mut delays, 0.5),
        quantile_ms(&mut delays, 1.0),
    );
    Ok(())
}

/// Creates games with a clock and places a wall in each, which starts the clock. Gives their paths.
fn start_clocks(crowd: &mut Crowd<'_>, count: usize, initial: Duration) -> io::Result<Vec<String>> {
    let body = json!({"seed": 1, "clock": {"initial_ms": initial.as_millis()}});
    let create = post("/cat/sessions", &body.to_string());
    let mut paths = Vec::with_capacity(count);
    let mut walls = Vec::with_capacity(count);
    crowd.run(std::iter::repeat_n(&create, count), |reply| {
        let session: Value = reply.parse().expect("a session is JSON");
        let path = format!("/cat/sessions/{}", session["id"].as_str().expect("a session has an id"));
        let key = session["keys"]["catcher"].as_str().expect("a game with a clock has keys");
        walls.push(post_with_key(&format!("{path}/walls"), key, r#"{"row":8,"col":7}"#));
        paths.push(path);
    })?;
    crowd.run(walls.iter(), drop)?;
    Ok(paths)
}

fn post_with_key(path: &str, key: &str, body: &str) -> Vec<u8> {
    let length = body.len();
    format!(
        "POST {path} HTTP/1.1\r\nHost: bench\r\nSession-Key: {key}\r\nContent-Length: {length}\r\n\r\n{body}"
    )
    .into_bytes()
}

/// Opens a session's event stream, and reads its first event, in which the clock must still be running.
fn follow(server: &Server, path: &str) -> io::Result<Connection> {
    let mut stream = server.connect()?;
    stream.send(format!("GET {path}/events HTTP/1.1\r\nHost: bench\r\n\r\n").as_bytes())?;
    let session: Value = stream.event()?.parse()?;
    assert_eq!(session["status"], "playing");
    Ok(stream)
}

/// Waits for the time-out, and gives how long after the deadline it came.
fn time_out_delay(mut stream: Connection) -> io::Result<Duration> {
    let session: Value = stream.event()?.parse()?;
    let heard_at = SystemTime::now();
    assert_eq!(session["status"], "timed_out");
    let deadline = humantime::parse_rfc3339(session["ended_at"].as_str().unwrap_or_default())
        .map_err(io::Error::other)?;
    heard_at.duration_since(deadline).map_err(io::Error::other)
}
