use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::Value;
use socket2::{Domain, Socket, Type};

/// How long to wait for something that must happen. Only a broken build ever waits it out.
pub const FOREVER: Duration = Duration::from_secs(60);

/// The binary, with none of the caller's own settings.
pub fn nimcat() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nimcat"));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("NIMCAT_") || name == "PORT") {
        command.env_remove(name);
    }
    command
}

#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(outcome) = attempt() {
            return outcome;
        }
        assert!(started.elapsed() < FOREVER, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success()
    );
}

/// A running server on a free port, which is killed when dropped.
pub struct Server {
    pub child: Child,
    pub address: String,
    pub logs: Mutex<Receiver<String>>,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        Self::spawn(nimcat().env("NIMCAT_LISTEN", "127.0.0.1:0").args(flags))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let ((to_logs, logs), (to_address, address)) = (channel(), channel());
        let stderr = BufReader::new(child.stderr.take().unwrap());
        std::thread::spawn(move || {
            stderr.lines().map_while(Result::ok).try_for_each(|line| {
                if line.contains("listening on") { &to_address } else { &to_logs }.send(line)
            })
        });
        let line = address.recv_timeout(FOREVER).expect("the server starts");
        let address = line.split_once("http://").unwrap().1.split('"').next().unwrap().to_owned();
        Self { child, address, logs: Mutex::new(logs) }
    }

    /// A server whose log the caller keeps.
    pub fn of(child: Child, address: &str) -> Self {
        Self { child, address: address.to_owned(), logs: Mutex::new(channel().1) }
    }

    pub fn next_log(&self) -> String {
        self.logs.lock().unwrap().recv_timeout(FOREVER).unwrap()
    }

    /// Skips to the next line of the log that holds `words`.
    #[allow(dead_code, reason = "the tests of the stores use it")]
    pub fn await_log(&self, words: &str) -> String {
        std::iter::repeat_with(|| self.next_log()).find(|line| line.contains(words)).unwrap()
    }

    /// Waits for the exit, and gives its code and the rest of the log.
    pub fn finish(&mut self) -> (Option<i32>, String) {
        let code = eventually(|| self.child.try_wait().unwrap()).code();
        (code, self.logs.lock().unwrap().iter().collect::<Vec<_>>().join("\n"))
    }

    pub fn terminate(&mut self) -> (Option<i32>, String) {
        signal(&self.child, "TERM");
        self.finish()
    }

    pub fn post(&self, path: &str, body: &[u8]) -> (u16, String) {
        let reply = request(&self.address, "POST", path, &[], body).unwrap();
        (reply.status, reply.text)
    }

    pub fn get(&self, path: &str) -> Reply {
        request(&self.address, "GET", path, &[], b"").unwrap()
    }

    /// Creates a session and gives its path.
    #[track_caller]
    pub fn session(&self, body: &str) -> String {
        let reply = request(&self.address, "POST", "/cat/sessions", &[], body.as_bytes()).unwrap();
        assert_eq!(reply.status, 201, "{}", reply.text);
        reply.header("location").to_owned()
    }

    pub fn metric(&self, series: &str) -> Option<f64> {
        let text = self.get("/metrics").text;
        text.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok())
    }

    #[track_caller]
    pub fn await_metric(&self, series: &str, value: f64) {
        eventually(|| (self.metric(series) == Some(value)).then_some(()));
    }

    /// Opens a connection and sends `start` on it.
    pub fn raw(&self, start: &str) -> Raw {
        Raw::open(TcpStream::connect(&self.address).unwrap(), start)
    }

    /// As [`raw`](Self::raw), from the address 127.0.0.`host`. Only Linux has them all without a set-up.
    pub fn raw_from(&self, host: u8, start: &str) -> Raw {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from((Ipv4Addr::new(127, 0, 0, host), 0)).into()).unwrap();
        socket.connect(&self.address.parse::<SocketAddr>().unwrap().into()).unwrap();
        Raw::open(socket.into(), start)
    }

    /// Follows a session's events, from after its present state.
    pub fn follow(&self, session: &str) -> Raw {
        let mut stream = self.raw(&format!("GET {session}/events HTTP/1.1\r\nHost: a\r\n\r\n"));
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

/// One request on a connection of its own. It sends everything before it reads, as many clients do.
pub fn request(
    address: &str,
    method: &str,
    path: &str,
    headers: &[(&str, &str)],
    body: &[u8],
) -> Result<Reply, ureq::Error> {
    let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
    let start = ureq::http::Request::builder().method(method).uri(format!("http://{address}{path}"));
    let request = headers.iter().fold(start, |request, &(name, value)| request.header(name, value));
    let mut reply = config.timeout_global(Some(FOREVER)).build().new_agent().run(request.body(body)?)?;
    let text = String::from_utf8_lossy(&reply.body_mut().read_to_vec()?).into_owned();
    Ok(Reply { status: reply.status().as_u16(), headers: reply.headers().clone(), text })
}

pub struct Reply {
    pub status: u16,
    headers: ureq::http::HeaderMap,
    pub text: String,
}

impl Reply {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn is_problem(&self, status: u16, code: &str) {
        assert_eq!(self.header("content-type"), "application/problem+json", "{}", self.text);
        assert_eq!((self.status, self.json()["code"].as_str()), (status, Some(code)), "{}", self.text);
        assert!(!self.header("x-request-id").is_empty() && self.header("date").ends_with(" GMT"));
        assert_eq!(self.header("retry-after").is_empty(), !matches!(status, 429 | 503));
    }
}

/// A connection, byte by byte.
pub struct Raw(BufReader<TcpStream>);

impl Raw {
    fn open(mut stream: TcpStream, start: &str) -> Self {
        stream.set_read_timeout(Some(FOREVER)).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        Self(BufReader::new(stream))
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.0.get_mut().write_all(bytes).unwrap();
    }

    /// Whether a read would end at once.
    pub fn has_news(&self) -> bool {
        let stream = self.0.get_ref();
        stream.set_nonblocking(true).unwrap();
        let ready = stream.peek(&mut [0]).is_ok();
        stream.set_nonblocking(false).unwrap();
        ready
    }

    pub fn line(&mut self) -> String {
        let mut line = String::new();
        assert_ne!(self.0.read_line(&mut line).unwrap(), 0, "the connection has ended");
        line.trim_end().to_owned()
    }

    /// The next reply, after any `100 Continue`.
    pub fn reply(&mut self) -> Reply {
        let status = self.line().split(' ').nth(1).unwrap().parse().unwrap();
        if status == 100 {
            while !self.line().is_empty() {}
            return self.reply();
        }
        let mut reply = Reply { status, headers: Default::default(), text: String::new() };
        while let Some((name, value)) = self.line().split_once(": ") {
            reply.headers.insert(name.parse::<ureq::http::HeaderName>().unwrap(), value.parse().unwrap());
        }
        let length = reply.header("content-length").parse().unwrap();
        self.0.by_ref().take(length).read_to_string(&mut reply.text).unwrap();
        reply
    }

    /// Sends `body` for as long as the other side takes it, and reads the reply meanwhile.
    pub fn reply_while_sending(&mut self, body: &[u8]) -> Reply {
        let mut writer = self.0.get_ref().try_clone().unwrap();
        std::thread::scope(|scope| {
            scope.spawn(move || writer.write_all(body));
            let reply = self.reply();
            self.0.get_ref().shutdown(std::net::Shutdown::Both).ok();
            reply
        })
    }

    /// The data of the next server-sent event.
    pub fn event(&mut self) -> Value {
        std::iter::repeat_with(|| self.line())
            .find_map(|line| serde_json::from_str(line.strip_prefix("data: ")?).ok())
            .unwrap()
    }

    /// Whatever comes until the server closes.
    pub fn rest(&mut self) -> String {
        let mut rest = String::new();
        self.0.read_to_string(&mut rest).unwrap();
        rest
    }
}
