//! Many kept-alive connections, each with one request in flight.

use std::io;
use std::time::Instant;

use crate::support::{Connection, Server, session_path};

const CONNECTIONS: usize = 64;
/// On the board of seed 1 these cells are open, and the cat is still inside after its replies.
const WALLS: [&str; 4] =
    [r#"{"row":8,"col":7}"#, r#"{"row":8,"col":6}"#, r#"{"row":8,"col":5}"#, r#"{"row":8,"col":4}"#];

pub struct Crowd<'a> {
    server: &'a Server,
    connections: Vec<Connection>,
}

/// What a run of requests cost.
#[derive(Clone, Copy)]
pub struct Throughput {
    pub per_second: f64,
    /// The server's processor time for one request.
    pub cpu_micros: f64,
}

pub fn post(path: &str, body: &str) -> Vec<u8> {
    let length = body.len();
    format!("POST {path} HTTP/1.1\r\nHost: bench\r\nContent-Type: application/json\r\nContent-Length: {length}\r\n\r\n{body}")
        .into_bytes()
}

impl<'a> Crowd<'a> {
    pub fn new(server: &'a Server) -> io::Result<Self> {
        let connections = (0..CONNECTIONS).map(|_| server.connect()).collect::<io::Result<_>>()?;
        Ok(Self { server, connections })
    }

    /// Sends each request, and fails unless it succeeds.
    pub fn run<'r>(
        &mut self,
        requests: impl ExactSizeIterator<Item = &'r Vec<u8>>,
        mut on_reply: impl FnMut(String),
    ) -> io::Result<Throughput> {
        let count = requests.len();
        let cpu_before = self.server.cpu_time()?;
        let started = Instant::now();

        let mut requests = requests.fuse();
        for turn in 0..count + CONNECTIONS {
            let connection = &mut self.connections[turn % CONNECTIONS];
            if turn >= CONNECTIONS {
                match connection.receive()? {
                    (200 | 201, body) => on_reply(body),
                    (_, problem) => return Err(io::Error::other(problem)),
                }
            }
            if let Some(request) = requests.next() {
                connection.send(request)?;
            }
        }

        let per_second = count as f64 / started.elapsed().as_secs_f64();
        let cpu_used = self.server.cpu_time()? - cpu_before;
        Ok(Throughput { per_second, cpu_micros: cpu_used.as_micros() as f64 / count as f64 })
    }

    pub fn repeat(&mut self, request: &Vec<u8>, count: usize) -> io::Result<Throughput> {
        self.run(std::iter::repeat_n(request, count), drop)
    }

    /// Creates default sessions, and gives their paths.
    pub fn create(&mut self, count: usize) -> io::Result<Vec<String>> {
        let request = post("/cat/sessions", r#"{"seed":1}"#);
        let mut paths = Vec::with_capacity(count);
        self.run(std::iter::repeat_n(&request, count), |session| paths.push(session_path(&session)))?;
        Ok(paths)
    }

    /// Places four walls in each session, and then restarts them all, which is not timed.
    pub fn play(&mut self, sessions: &[String]) -> io::Result<Throughput> {
        let to_all = |route: &str, body: &str| -> Vec<Vec<u8>> {
            sessions.iter().map(|session| post(&format!("{session}/{route}"), body)).collect()
        };
        let throughput = self.run(WALLS.map(|wall| to_all("walls", wall)).concat().iter(), drop)?;
        self.run(to_all("restart", "").iter(), drop)?;
        Ok(throughput)
    }
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Plays walls in `sessions` new sessions on each server, and gives both servers' results for each round. The servers
/// take turns, so that changes in the machine's speed affect them alike.
pub fn race(servers: [&Server; 2], sessions: usize, rounds: usize) -> io::Result<Vec<[Throughput; 2]>> {
    let mut to_first = Crowd::new(servers[0])?;
    let mut to_second = Crowd::new(servers[1])?;
    let first_sessions = to_first.create(sessions)?;
    let second_sessions = to_second.create(sessions)?;

    let mut results = Vec::new();
    for _ in 0..rounds {
        results.push([to_first.play(&first_sessions)?, to_second.play(&second_sessions)?]);
    }
    Ok(results)
}
