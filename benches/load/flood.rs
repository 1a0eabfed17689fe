//! One client that keeps many connections busy, and ignores `Retry-After`.

use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use parking_lot::Mutex;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};
use tokio::time::{sleep, timeout};

/// Stands in a path for the session that the connection created last.
pub const SESSION: &str = "/cat/sessions/{id}";

#[derive(Clone)]
pub struct Request {
    /// The method and the path.
    start: String,
    /// The lines of the headers, each with its ending.
    headers: String,
    body: Arc<[u8]>,
}

impl Request {
    pub fn get(path: &str) -> Self {
        Self::new("GET", path, "")
    }

    pub fn post(path: &str, body: impl AsRef<[u8]>) -> Self {
        Self::new("POST", path, body)
    }

    pub fn new(method: &str, path: &str, body: impl AsRef<[u8]>) -> Self {
        Self { start: format!("{method} {path}"), headers: String::new(), body: body.as_ref().into() }
    }

    pub fn with_header(mut self, name: &str, value: &str) -> Self {
        self.headers += &format!("{name}: {value}\r\n");
        self
    }

    pub fn is_about_session(&self) -> bool {
        self.start.contains(SESSION)
    }

    fn to_head(&self, session: &str) -> String {
        let start = self.start.replace(SESSION, session);
        format!(
            "{start} HTTP/1.1\r\nHost: bench\r\n{}Content-Length: {}\r\n\r\n",
            self.headers,
            self.body.len()
        )
    }
}

/// How each connection of a flood behaves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Behaviour {
    /// It sends a request when it has read the reply to the last.
    Sequential,
    /// It sends 50 requests at once.
    Pipelining,
    /// It opens a connection for each request, and closes it without waiting for the reply.
    Leaving,
    /// It sends requests, and reads nothing.
    NeverReading,
    /// It sends all of a request but the last byte.
    Stalling,
}

#[derive(Clone)]
pub struct Flood {
    pub name: String,
    pub connections: usize,
    pub behaviour: Behaviour,
    /// Each connection first creates a session with this body.
    pub session: Option<Arc<str>>,
    /// Each connection sends these requests in a cycle.
    pub requests: Vec<Request>,
}

/// The replies that a flood got.
#[derive(Default)]
pub struct Tally {
    pub statuses: BTreeMap<u16, usize>,
    /// How long each 503 took.
    pub refusals: Vec<Duration>,
}

impl Flood {
    pub fn new(name: &str, connections: usize, requests: impl Into<Vec<Request>>) -> Self {
        Self {
            name: name.to_owned(),
            connections,
            behaviour: Behaviour::Sequential,
            session: None,
            requests: requests.into(),
        }
    }

    pub fn on_session(self, body: &str) -> Self {
        Self { session: Some(body.into()), ..self }
    }

    pub fn with_behaviour(self, behaviour: Behaviour) -> Self {
        Self { behaviour, ..self }
    }

    /// As if a proxy on this machine passed it on for `client`.
    pub fn forwarded_for(mut self, client: &str) -> Self {
        self.requests =
            self.requests.into_iter().map(|request| request.with_header("X-Forwarded-For", client)).collect();
        self
    }

    /// Floods `server` from 127.0.0.1 for `time`, on this thread.
    #[tokio::main(flavor = "current_thread")]
    pub async fn run(&self, server: SocketAddr, time: Duration) -> Tally {
        let flood = Arc::new(self.clone());
        let tally = Arc::new(Mutex::new(Tally::default()));
        let start_one = |_| {
            let flood = Arc::clone(&flood);
            let flooder = Flooder { server, flood, session: None, tally: Arc::clone(&tally) };
            tokio::spawn(timeout(time, flooder.keep_connecting()))
        };
        join_all((0..self.connections).map(start_one)).await;
        std::mem::take(&mut *tally.lock())
    }
}

/// One connection of a flood, and those that take its place.
struct Flooder {
    server: SocketAddr,
    flood: Arc<Flood>,
    session: Option<String>,
    tally: Arc<Mutex<Tally>>,
}

type Stream = BufReader<TcpStream>;

impl Flooder {
    async fn keep_connecting(mut self) {
        loop {
            // The server closes a connection that it refuses.
            let _ = self.use_connection().await;
            tokio::task::yield_now().await;
        }
    }

    async fn use_connection(&mut self) -> io::Result<()> {
        let socket = TcpSocket::new_v4()?;
        // Otherwise closed connections would keep their ports for a minute, and use them all up.
        socket.set_zero_linger()?;
        socket.set_nodelay(true)?;
        if self.flood.behaviour == Behaviour::NeverReading {
            socket.set_recv_buffer_size(1)?;
        }
        let mut stream = BufReader::new(socket.connect(self.server).await?);
        let flood = Arc::clone(&self.flood);
        while let (Some(body), None) = (&flood.session, &self.session) {
            self.exchange(&mut stream, &Request::post("/cat/sessions", &**body)).await?;
        }
        for request in flood.requests.iter().cycle() {
            match flood.behaviour {
                Behaviour::Sequential => self.exchange(&mut stream, request).await?,
                Behaviour::Pipelining => self.pipeline(&mut stream, request).await?,
                Behaviour::Leaving => return self.send(&mut stream, request).await,
                Behaviour::NeverReading => self.send(&mut stream, request).await?,
                Behaviour::Stalling => return self.stall(&mut stream, request).await,
            }
        }
        Ok(())
    }

    fn head(&self, request: &Request) -> String {
        request.to_head(self.session.as_deref().unwrap_or_default())
    }

    async fn send(&self, stream: &mut Stream, request: &Request) -> io::Result<()> {
        stream.write_all(self.head(request).as_bytes()).await?;
        stream.write_all(&request.body).await
    }

    async fn exchange(&mut self, stream: &mut Stream, request: &Request) -> io::Result<()> {
        self.send(stream, request).await?;
        self.receive(stream).await
    }

    async fn pipeline(&mut self, stream: &mut Stream, request: &Request) -> io::Result<()> {
        const DEPTH: usize = 50;
        stream.write_all(&[self.head(request).as_bytes(), &request.body].concat().repeat(DEPTH)).await?;
        for _ in 0..DEPTH {
            self.receive(stream).await?;
        }
        Ok(())
    }

    async fn stall(&mut self, stream: &mut Stream, request: &Request) -> io::Result<()> {
        let head = self.head(request);
        if request.body.is_empty() {
            stream.write_all(&head.as_bytes()[..head.len() - 1]).await?;
        } else {
            stream.write_all(head.as_bytes()).await?;
            stream.write_all(&request.body[..request.body.len() - 1]).await?;
        }
        self.receive(stream).await?;
        sleep(Duration::from_secs(1)).await;
        Ok(())
    }

    async fn receive(&mut self, stream: &mut Stream) -> io::Result<()> {
        let started = Instant::now();
        let status = line(stream).await?.split(' ').nth(1).and_then(|code| code.parse().ok()).unwrap_or(0);
        *self.tally.lock().statuses.entry(status).or_default() += 1;
        if status == 503 {
            self.tally.lock().refusals.push(started.elapsed());
        }
        let mut length = 0;
        let mut is_chunked = false;
        while let Some((name, value)) = line(stream).await?.split_once(": ") {
            match name {
                "content-length" => length = value.parse().map_err(io::Error::other)?,
                "transfer-encoding" => is_chunked = true,
                "location" => self.session = Some(value.to_owned()),
                _ => {}
            }
        }
        skip(stream, length).await?;
        while is_chunked {
            let length = u64::from_str_radix(&line(stream).await?, 16).map_err(io::Error::other)?;
            skip(stream, length + 2).await?;
            is_chunked = length > 0;
        }
        Ok(())
    }
}

async fn line(stream: &mut Stream) -> io::Result<String> {
    let mut line = String::new();
    match stream.read_line(&mut line).await? {
        0 => Err(io::ErrorKind::UnexpectedEof.into()),
        _ => Ok(line.trim_end().to_owned()),
    }
}

async fn skip(stream: &mut Stream, length: u64) -> io::Result<()> {
    tokio::io::copy_buf(&mut stream.take(length), &mut tokio::io::sink()).await.map(drop)
}
