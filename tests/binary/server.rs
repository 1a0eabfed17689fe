//! Starts the binary as a server, and talks to it. Every wait here has a time limit, so a broken server fails a test.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use serde_json::Value;
use socket2::{Domain, Socket, Type};
use ureq::http::{HeaderMap, HeaderName};

/// How long to wait for something that must happen. Only a broken build ever waits this long.
pub const WAIT_TIMEOUT: Duration = Duration::from_secs(60);

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Returns a command that runs the binary without any settings from the test's own environment.
pub fn nimcat() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nimcat"));
    for (name, _) in std::env::vars() {
        if name.starts_with("NIMCAT_") || name == "PORT" {
            command.env_remove(name);
        }
    }
    command
}

/// Repeats `attempt`, with a pause between calls, until it returns a value.
#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Deadline::start();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        deadline.check("the condition never held");
        std::thread::sleep(POLL_INTERVAL);
    }
}

/// Limits a whole loop. A time-out on each read is not enough where the server keeps sending something else, such as
/// the keep-alives of an event stream.
struct Deadline(Instant);

impl Deadline {
    fn start() -> Self {
        Self(Instant::now() + WAIT_TIMEOUT)
    }

    #[track_caller]
    fn check(&self, failure: &str) {
        assert!(Instant::now() < self.0, "{failure}");
    }
}

/// Sends the signal with this name, such as `TERM`, to `child`.
pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    let status = Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert!(status.success());
}

/// Finds the address in the line that the server logs when it starts, whether as text or as JSON.
pub fn address_in(first_line: &str) -> &str {
    let (_, rest) = first_line.split_once("http://").expect(first_line);
    rest.split('"').next().unwrap().trim()
}

/// A running server, which is killed when this is dropped.
pub struct Server {
    pub child: Child,
    pub address: String,
    /// The lines of the log, except the one that names the address.
    pub logs: Mutex<Receiver<String>>,
}

impl Server {
    /// Starts a server on a free port.
    pub fn start(flags: &[&str]) -> Self {
        Self::spawn(nimcat().env("NIMCAT_LISTEN", "127.0.0.1:0").args(flags))
    }

    /// Runs `command`, and waits until the server logs its address.
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let stderr = BufReader::new(child.stderr.take().unwrap());
        let (log_sender, logs) = channel();
        let (address_sender, address_line) = channel();
        std::thread::spawn(move || {
            for line in stderr.lines().map_while(Result::ok) {
                let sender = if line.contains("listening on") { &address_sender } else { &log_sender };
                if sender.send(line).is_err() {
                    return;
                }
            }
        });

        // The server is wrapped before the wait, so that it is killed if it never starts listening.
        let mut server = Self { child, address: String::new(), logs: Mutex::new(logs) };
        let line = address_line.recv_timeout(WAIT_TIMEOUT).expect("the server starts");
        server.address = address_in(&line).to_owned();
        server
    }

    /// Wraps a process that is already running. Its log is left to the caller.
    pub fn of(child: Child, address: &str) -> Self {
        let (_, no_logs) = channel();
        Self { child, address: address.to_owned(), logs: Mutex::new(no_logs) }
    }

    pub fn next_log(&self) -> String {
        self.logs.lock().unwrap().recv_timeout(WAIT_TIMEOUT).unwrap()
    }

    /// Skips to the next line of the log that contains `words`, and returns that line.
    #[allow(dead_code, reason = "the tests of the stores use it")]
    pub fn await_log(&self, words: &str) -> String {
        let deadline = Deadline::start();
        loop {
            let line = self.next_log();
            if line.contains(words) {
                return line;
            }
            deadline.check("the words were never logged");
        }
    }

    /// Waits for the process to exit, and returns its exit code and the rest of its log.
    pub fn finish(&mut self) -> (Option<i32>, String) {
        let status = eventually(|| self.child.try_wait().unwrap());

        let logs = self.logs.lock().unwrap();
        let mut lines = Vec::new();
        loop {
            match logs.recv_timeout(WAIT_TIMEOUT) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => return (status.code(), lines.join("\n")),
                Err(RecvTimeoutError::Timeout) => panic!("the log is still open after the exit"),
            }
        }
    }

    /// Sends SIGTERM, and then works like [`finish`](Self::finish).
    pub fn terminate(&mut self) -> (Option<i32>, String) {
        signal(&self.child, "TERM");
        self.finish()
    }

    /// Returns the status and the body of the reply.
    pub fn post(&self, path: &str, body: &[u8]) -> (u16, String) {
        let reply = request(&self.address, "POST", path, &[], body).unwrap();
        (reply.status, reply.text)
    }

    pub fn get(&self, path: &str) -> Reply {
        request(&self.address, "GET", path, &[], b"").unwrap()
    }

    /// Creates a session, and returns its path.
    #[track_caller]
    pub fn session(&self, body: &str) -> String {
        let reply = request(&self.address, "POST", "/cat/sessions", &[], body.as_bytes()).unwrap();
        assert_eq!(reply.status, 201, "{}", reply.text);
        reply.header("location").to_owned()
    }

    /// Returns the value of a series in `/metrics`. `series` is a metric's name, with its labels if it has any.
    pub fn metric(&self, series: &str) -> Option<f64> {
        let metrics = self.get("/metrics").text;
        let prefix = format!("{series} ");
        let value = metrics.lines().find_map(|line| line.strip_prefix(&prefix))?;
        Some(value.parse().unwrap())
    }

    #[track_caller]
    pub fn await_metric(&self, series: &str, value: f64) {
        eventually(|| self.metric(series).filter(|&current| current == value));
    }

    /// Opens a connection, and sends `start` on it.
    pub fn raw(&self, start: &str) -> RawConnection {
        RawConnection::open(TcpStream::connect(&self.address).unwrap(), start)
    }

    /// Works like [`raw`](Self::raw), but connects from the address 127.0.0.`host`, and so as another client. Only Linux
    /// has all of these addresses by default.
    pub fn raw_from(&self, host: u8, start: &str) -> RawConnection {
        let source = SocketAddr::from((Ipv4Addr::new(127, 0, 0, host), 0));
        let destination: SocketAddr = self.address.parse().unwrap();
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&source.into()).unwrap();
        socket.connect(&destination.into()).unwrap();
        RawConnection::open(socket.into(), start)
    }

    /// Opens a session's event stream, and skips the first event, which is the session's present state.
    pub fn follow(&self, session: &str) -> RawConnection {
        let mut stream = self.raw(&get_request(&format!("{session}/events")));
        assert_eq!(stream.line(), "HTTP/1.1 200 OK");
        stream.event();
        stream
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Returns a whole GET request, as it is sent.
pub fn get_request(path: &str) -> String {
    format!("GET {path} HTTP/1.1\r\nHost: a\r\n\r\n")
}

/// Returns the head of a POST request whose body has `length` bytes.
pub fn post_head(path: &str, length: usize) -> String {
    format!("POST {path} HTTP/1.1\r\nHost: a\r\nContent-Length: {length}\r\n\r\n")
}

/// Works like [`post_head`], and asks the server to answer `100 Continue` before the body is sent.
pub fn post_head_expecting_continue(path: &str, length: usize) -> String {
    post_head(path, length).replace("\r\n\r\n", "\r\nExpect: 100-continue\r\n\r\n")
}

/// Returns a whole POST request, as it is sent.
pub fn post_request(path: &str, body: &str) -> String {
    post_head(path, body.len()) + body
}

/// Makes one request on a connection of its own. It sends everything before it reads, as many clients do.
pub fn request(
    address: &str,
    method: &str,
    path: &str,
    headers: &[(&str, &str)],
    body: &[u8],
) -> Result<Reply, ureq::Error> {
    let agent = ureq::Agent::config_builder()
        .http_status_as_error(false)
        .proxy(None)
        .timeout_global(Some(WAIT_TIMEOUT))
        .build()
        .new_agent();

    let mut request = ureq::http::Request::builder().method(method).uri(format!("http://{address}{path}"));
    for &(name, value) in headers {
        request = request.header(name, value);
    }

    let mut reply = agent.run(request.body(body)?)?;
    let bytes = reply.body_mut().read_to_vec()?;
    let text = String::from_utf8_lossy(&bytes).into_owned();
    Ok(Reply { status: reply.status().as_u16(), headers: reply.headers().clone(), text })
}

pub struct Reply {
    pub status: u16,
    headers: HeaderMap,
    pub text: String,
}

impl Reply {
    /// Returns the header's value, or an empty string if the header is missing.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap()
    }

    /// Asserts that this is a problem with this status and code, and with the headers that every problem has.
    #[track_caller]
    pub fn assert_problem(&self, status: u16, code: &str) {
        assert_eq!(self.header("content-type"), "application/problem+json", "{}", self.text);
        assert_eq!(self.status, status, "{}", self.text);
        assert_eq!(self.json()["code"], code, "{}", self.text);
        assert_ne!(self.header("x-request-id"), "");
        assert!(self.header("date").ends_with(" GMT"));

        let has_retry_after = !self.header("retry-after").is_empty();
        assert_eq!(has_retry_after, matches!(status, 429 | 503));
    }
}

/// A connection on which a test sends and reads the bytes of HTTP itself.
pub struct RawConnection(BufReader<TcpStream>);

impl RawConnection {
    fn open(mut stream: TcpStream, start: &str) -> Self {
        stream.set_read_timeout(Some(WAIT_TIMEOUT)).unwrap();
        stream.set_write_timeout(Some(WAIT_TIMEOUT)).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        Self(BufReader::new(stream))
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.0.get_mut().write_all(bytes).unwrap();
    }

    /// Whether the server has sent something or has closed, so that a read from the socket would not block.
    pub fn is_readable(&self) -> bool {
        let stream = self.0.get_ref();
        stream.set_nonblocking(true).unwrap();
        let is_readable = stream.peek(&mut [0]).is_ok();
        stream.set_nonblocking(false).unwrap();
        is_readable
    }

    /// Reads a line, and returns it without its ending.
    pub fn line(&mut self) -> String {
        let mut line = String::new();
        let length = self.0.read_line(&mut line).unwrap();
        assert_ne!(length, 0, "the connection has ended");
        line.trim_end().to_owned()
    }

    /// Waits for `100 Continue`, which shows that the server has begun the request and is waiting for its body.
    #[track_caller]
    pub fn await_continue(&mut self) {
        assert_eq!(self.line(), "HTTP/1.1 100 Continue");
        assert_eq!(self.line(), "");
    }

    /// Reads the next reply, and skips any `100 Continue` before it.
    pub fn reply(&mut self) -> Reply {
        let status_line = self.line();
        let status = status_line.split(' ').nth(1).unwrap().parse().unwrap();
        let headers = self.headers();
        if status == 100 {
            return self.reply();
        }

        let mut reply = Reply { status, headers, text: String::new() };
        let length = reply.header("content-length").parse().unwrap();
        self.0.by_ref().take(length).read_to_string(&mut reply.text).unwrap();
        reply
    }

    /// Reads headers, up to and including the empty line that ends them.
    fn headers(&mut self) -> HeaderMap {
        let mut headers = HeaderMap::new();
        while let Some((name, value)) = self.line().split_once(": ") {
            headers.insert(name.parse::<HeaderName>().unwrap(), value.parse().unwrap());
        }
        headers
    }

    /// Sends `body` for as long as the other side takes it, and reads the reply meanwhile.
    pub fn reply_while_sending(&mut self, body: &[u8]) -> Reply {
        let mut writer = self.0.get_ref().try_clone().unwrap();
        std::thread::scope(|scope| {
            scope.spawn(move || writer.write_all(body));
            let reply = self.reply();
            self.0.get_ref().shutdown(Shutdown::Both).ok();
            reply
        })
    }

    /// Returns the data of the next server-sent event.
    pub fn event(&mut self) -> Value {
        let deadline = Deadline::start();
        loop {
            if let Some(data) = self.line().strip_prefix("data: ") {
                return serde_json::from_str(data).unwrap();
            }
            deadline.check("no event came");
        }
    }

    /// Returns everything that comes until the server closes the connection.
    pub fn rest(&mut self) -> String {
        let deadline = Deadline::start();
        let mut rest = String::new();
        loop {
            let length = self.0.read_line(&mut rest).unwrap();
            if length == 0 {
                return rest;
            }
            deadline.check("the connection was never closed");
        }
    }
}
