//! Runs commands and reads their output, with a time limit. A command that should refuse to start, and instead runs a
//! server, must fail its test and not hang it.

use std::io::{BufRead, BufReader, Read, Write, read_to_string};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::channel;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::server::{WAIT_TIMEOUT, nimcat};

/// A command that runs for this long has hung. The slowest commands check proofs in Python.
const COMMAND_TIMEOUT: Duration = Duration::from_mins(5);

const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// Runs a command on `input`, and returns its exit code, its standard output and its standard error.
pub fn pipe(command: &mut Command, input: &[u8]) -> (Option<i32>, String, String) {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let stdout = child.stdout.take().unwrap();
    let stderr = child.stderr.take().unwrap();

    thread::scope(|scope| {
        // Writing may fail, because a command may refuse its input before it has read all of it.
        scope.spawn(move || stdin.write_all(input).ok());
        let output = scope.spawn(move || read_to_string(stdout).unwrap());
        let errors = scope.spawn(move || read_to_string(stderr).unwrap());

        let code = wait_for_exit(&mut child);
        (code, output.join().unwrap(), errors.join().unwrap())
    })
}

/// As [`pipe`], for the binary with these `args`, which are split as a shell would split them.
pub fn run(args: &str, input: impl AsRef<[u8]>) -> (Option<i32>, String, String) {
    pipe(nimcat().args(shell_words::split(args).unwrap()), input.as_ref())
}

/// A shell that runs `script` in `folder`, has the binary on its path, and stops at the first command that fails.
pub fn shell(script: &str, folder: &Path) -> Command {
    let binary_folder = Path::new(env!("CARGO_BIN_EXE_nimcat")).parent().unwrap();
    let search_path = format!("{}:{}", binary_folder.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-ec", script]).env("PATH", search_path).current_dir(folder);
    shell
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Returns the exit code of `child`. If the child does not exit in time, this kills it and panics.
pub fn wait_for_exit(child: &mut Child) -> Option<i32> {
    let started = Instant::now();
    while started.elapsed() < COMMAND_TIMEOUT {
        if let Some(status) = child.try_wait().unwrap() {
            return status.code();
        }
        thread::sleep(POLL_INTERVAL);
    }
    child.kill().unwrap();
    child.wait().unwrap();
    panic!("the command never exited");
}

/// Reads the first line from `pipe`. The pipe is returned too, and stays open for as long as the caller keeps it.
pub fn first_line<R: Read + Send + 'static>(pipe: R) -> (String, R) {
    let (sender, receiver) = channel();
    thread::spawn(move || {
        let mut reader = BufReader::new(pipe);
        let mut line = String::new();
        reader.read_line(&mut line).unwrap();
        let _ = sender.send((line, reader.into_inner()));
    });
    receiver.recv_timeout(WAIT_TIMEOUT).expect("a line is written")
}

/// Whether Python is installed. Without it a test is skipped, except in CI, where it fails.
pub fn has_python() -> bool {
    let output = Command::new("python3").arg("--version").output();
    if output.is_ok_and(|output| output.status.success()) {
        return true;
    }
    assert!(std::env::var_os("CI").is_none(), "CI must have Python");
    eprintln!("skipped: python3 is not installed");
    false
}
