use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// The binary, with none of the caller's own settings.
pub fn nimcat() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nimcat"));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("NIMCAT_")) {
        command.env_remove(name);
    }
    command
}

/// A running server on a free port, which is killed when dropped.
pub struct Server {
    child: Child,
    pub address: String,
    logs: Receiver<String>,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        let mut child =
            nimcat().env("NIMCAT_LISTEN", "127.0.0.1:0").args(flags).stderr(Stdio::piped()).spawn().unwrap();
        let (sender, logs) = channel();
        let stderr = BufReader::new(child.stderr.take().unwrap());
        std::thread::spawn(move || {
            stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let mut server = Self { child, address: String::new(), logs };
        server.address = server.next_log().split_once("listening on http://").unwrap().1.to_owned();
        server
    }

    pub fn next_log(&self) -> String {
        self.logs.recv_timeout(Duration::from_secs(60)).unwrap()
    }

    /// Sends SIGTERM, and gives the exit code.
    #[cfg(unix)]
    pub fn terminate(&mut self) -> Option<i32> {
        Command::new("sh").args(["-c", &format!("kill -TERM {}", self.child.id())]).status().unwrap();
        self.child.wait().unwrap().code()
    }

    pub fn post(&self, path: &str, body: &[u8]) -> (u16, String) {
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        let mut reply = agent.post(format!("http://{}{path}", self.address)).send(body).unwrap();
        (reply.status().as_u16(), reply.body_mut().read_to_string().unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
