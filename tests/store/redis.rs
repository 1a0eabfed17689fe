//! A Redis server that a test starts for itself.

use std::net::TcpListener;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::server::{Server, eventually};

pub const PASSWORD: &str = "open-sesame";

/// Where Redis holds the session with this path.
pub fn key_of(session: &str) -> String {
    format!("nimcat:session:{}", session.rsplit('/').next().unwrap())
}

/// A store of the test's own, which syncs every write to its disk. `REDIS_SERVER` may name another program, such as
/// `valkey-server`.
pub struct Redis {
    pub child: Child,
    pub port: u16,
    folder: TempDir,
    flags: Vec<String>,
}

impl Redis {
    pub fn start() -> Self {
        Self::start_with(&[])
    }

    pub fn start_with(flags: &[&str]) -> Self {
        let port = free_port();
        let folder = tempfile::tempdir().unwrap();
        let flags: Vec<String> = flags.iter().map(|&flag| flag.to_owned()).collect();
        let redis = Self { child: spawn(port, &folder, &flags), port, folder, flags };
        redis.run::<()>(&["PING"]);
        redis
    }

    /// Kills the store with SIGKILL.
    pub fn kill(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }

    /// Starts a killed store again, with the same port and data.
    pub fn revive(&mut self) {
        self.child = spawn(self.port, &self.folder, &self.flags);
        self.run::<()>(&["PING"]);
    }

    pub fn url(&self) -> String {
        format!("redis://:{PASSWORD}@127.0.0.1:{}", self.port)
    }

    /// Starts a nimcat server on this store.
    pub fn replica(&self) -> Server {
        Server::start(&["--store", &self.url(), "--stop-delay", "0", "--log-level", "debug"])
    }

    /// A server whose user has the manual's ACL, and then the `extra` rules.
    pub fn server_as_documented_user(&self, extra: &[&str]) -> Server {
        let manual = include_str!("../../docs/redis.md");
        let rules = manual.split('`').find(|code| code.starts_with("~nimcat:*")).unwrap();
        let user = format!("user{}", extra.concat());
        let rules: Vec<&str> = rules.split(' ').collect();
        self.run::<()>(&[&["ACL", "SETUSER", &user, "on", ">word"][..], &rules, extra].concat());
        Server::start(&["--store", &format!("redis://{user}:word@127.0.0.1:{}/3", self.port)])
    }

    /// Runs a command, once the store takes it.
    pub fn run<T: redis::FromRedisValue>(&self, words: &[&str]) -> T {
        let client = redis::Client::open(self.url()).unwrap();
        eventually(|| redis::Cmd::new().arg(words).query(&mut client.get_connection().ok()?).ok())
    }
}

pub fn free_port() -> u16 {
    // A cluster node also listens 10,000 ports higher.
    let free = || TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    std::iter::repeat_with(free).find(|port| port.checked_add(10_000).is_some()).unwrap()
}

fn spawn(port: u16, folder: &TempDir, flags: &[String]) -> Child {
    Command::new(std::env::var("REDIS_SERVER").unwrap_or("redis-server".to_owned()))
        .args(["--bind", "127.0.0.1", "--port", &port.to_string(), "--requirepass", PASSWORD])
        .args(["--save", "", "--appendonly", "yes", "--appendfsync", "always"])
        .args(flags)
        .current_dir(folder)
        .stdout(Stdio::null())
        .spawn()
        .expect("redis-server is installed")
}

impl Drop for Redis {
    fn drop(&mut self) {
        self.kill();
    }
}
