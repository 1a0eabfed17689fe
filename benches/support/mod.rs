//! What the benchmarks that drive the real binary share. Linux only: memory is read from `/proc`.
#![allow(dead_code, reason = "each benchmark uses its own part")]

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use socket2::{Domain, Socket, Type};

/// A freshly started server on a free loopback port, which is killed when dropped.
pub struct Server {
    child: Child,
    address: String,
}

impl Server {
    pub fn start(flags: &[&str]) -> io::Result<Self> {
        Self::start_binary(env!("CARGO_BIN_EXE_nimcat"), flags)
    }

    /// Runs the nimcat at this path, which may be another build.
    pub fn start_binary(path: &str, flags: &[&str]) -> io::Result<Self> {
        let mut command = Command::new(path);
        Self::spawn(command.args(["--listen", "127.0.0.1:0", "--log-level", "info"]).args(flags))
    }

    /// Runs a server whose first line on standard error ends with its URL.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut server = Self { child: command.stderr(Stdio::piped()).spawn()?, address: String::new() };
        let mut logs = BufReader::new(server.child.stderr.take().expect("stderr is piped"));
        let mut first = String::new();
        logs.read_line(&mut first)?;
        let Some((_, address)) = first.split_once("http://") else { return Err(io::Error::other(first)) };
        server.address = address.trim().to_owned();

        std::thread::spawn(move || io::copy(&mut logs, &mut io::sink()));
        Ok(server)
    }

    pub fn address(&self) -> SocketAddr {
        self.address.parse().expect("the server names its address")
    }

    /// Creates a session, and returns its path.
    pub fn create_session(&self, body: &str) -> io::Result<String> {
        match self.connect()?.post("/cat/sessions", &[body.as_bytes()])? {
            (201, session) => Ok(session_path(&session)),
            (_, problem) => Err(io::Error::other(problem)),
        }
    }

    pub fn connect(&self) -> io::Result<Connection> {
        Connection::over(TcpStream::connect(&self.address)?)
    }

    pub fn connect_from(&self, source: Ipv4Addr) -> io::Result<Connection> {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None)?;
        socket.bind(&SocketAddr::from((source, 0)).into())?;
        socket.connect(&self.address().into())?;
        Connection::over(socket.into())
    }

    /// The processor time that the server has used so far, to a hundredth of a second.
    pub fn cpu_time(&self) -> io::Result<Duration> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id()))?;
        // Fields 14 and 15 are the user time and the system time, in ticks of 10 ms.
        let ticks: u64 = stat.split(' ').skip(13).take(2).filter_map(|ticks| ticks.parse::<u64>().ok()).sum();
        Ok(Duration::from_millis(ticks * 10))
    }

    /// The most memory that the server has held so far.
    pub fn peak_mib(&self) -> io::Result<f64> {
        peak_mib(&self.child)
    }
}

/// The most memory that a running process has held so far.
pub fn peak_mib(process: &Child) -> io::Result<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.id()))?;
    let kib =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
    kib.map(|kib: f64| kib / 1024.0).ok_or_else(|| io::Error::other("no VmHWM"))
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// A kept-alive connection, with as little client as possible between the clock and the server.
pub struct Connection {
    stream: BufReader<TcpStream>,
    line: String,
}

impl Connection {
    fn over(stream: TcpStream) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(Duration::from_secs(120)))?;
        Ok(Self { stream: BufReader::new(stream), line: String::new() })
    }

    pub fn post(&mut self, path: &str, pieces: &[&[u8]]) -> io::Result<(u16, String)> {
        self.request("POST", path, pieces)
    }

    /// Sends the pieces as one body, and gives the reply's status and body.
    pub fn request(&mut self, method: &str, path: &str, pieces: &[&[u8]]) -> io::Result<(u16, String)> {
        let length: usize = pieces.iter().map(|piece| piece.len()).sum();
        let mut out = io::BufWriter::new(self.stream.get_mut());
        write!(out, "{method} {path} HTTP/1.1\r\nHost: bench\r\nContent-Length: {length}\r\n\r\n")?;
        for piece in pieces {
            out.write_all(piece)?;
        }
        out.into_inner()?;
        self.receive()
    }

    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.get_mut().write_all(bytes)
    }

    pub fn receive(&mut self) -> io::Result<(u16, String)> {
        let status = self.line()?.split(' ').nth(1).and_then(|code| code.parse().ok()).unwrap_or_default();
        let mut length = None;
        loop {
            let header = self.line()?;
            if header.is_empty() {
                break;
            }
            if let Some(value) = header.strip_prefix("content-length: ") {
                length = value.parse().ok();
            }
        }

        let mut body = String::new();
        if let Some(length) = length {
            body.reserve(length as usize);
            self.stream.by_ref().take(length).read_to_string(&mut body)?;
            return Ok((status, body));
        }

        // A body without a length comes in chunks.
        loop {
            let chunk = u64::from_str_radix(self.line()?, 16).map_err(io::Error::other)?;
            self.stream.by_ref().take(chunk).read_to_string(&mut body)?;
            self.line()?;
            if chunk == 0 {
                return Ok((status, body));
            }
        }
    }

    /// The data of the next server-sent event.
    pub fn event(&mut self) -> io::Result<String> {
        loop {
            if self.stream.fill_buf()?.is_empty() {
                return Err(io::Error::other("the stream has ended"));
            }
            if let Some(data) = self.line()?.strip_prefix("data: ") {
                return Ok(data.to_owned());
            }
        }
    }

    fn line(&mut self) -> io::Result<&str> {
        self.line.clear();
        self.stream.read_line(&mut self.line)?;
        Ok(self.line.trim_end())
    }
}

/// The path of the session that a reply shows.
pub fn session_path(session: &str) -> String {
    format!("/cat/sessions/{}", session.split('"').nth(3).unwrap_or_default())
}

/// The value that the given share of `times` stay under, in milliseconds.
pub fn quantile_ms(times: &mut [Duration], share: f64) -> f64 {
    times.sort();
    times[((times.len() - 1) as f64 * share).round() as usize].as_secs_f64() * 1e3
}

/// Whether the command line names this part of a benchmark, or names none.
pub fn is_asked(part: &str) -> bool {
    let mut words = std::env::args().skip(1).filter(|word| !word.starts_with('-')).peekable();
    words.peek().is_none() || words.any(|word| word == part)
}

/// Compiles a C++ program as a contest's judge would, and returns the path of the result.
pub fn compile_cpp(source: &str) -> io::Result<PathBuf> {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("reference");
    let status = Command::new("c++").args(["-O2", "-w", source, "-o"]).arg(&program).status()?;
    assert!(status.success(), "{source} does not compile");
    Ok(program)
}
