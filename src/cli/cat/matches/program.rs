//! Somebody's program, running as a child process. No shell ever takes part.

use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::str::FromStr;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};

use super::clock::within;
use super::process_group::ProcessGroup;

/// While a program is waited for, only this much of the end of its output is kept.
const MAX_KEPT_BYTES: usize = 64 << 10;

/// A program and its arguments. It is parsed by splitting the text into words, as a POSIX shell would.
#[derive(Clone)]
pub(super) struct CommandLine {
    program: String,
    arguments: Vec<String>,
}

impl FromStr for CommandLine {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut words = shell_words::split(text).map_err(|error| error.to_string())?.into_iter();
        let program = words.next().ok_or("give a command after the colon")?;
        Ok(Self { program, arguments: words.collect() })
    }
}

impl CommandLine {
    /// Checks that the program exists and may be run, without running it.
    pub(super) fn check_program(&self) -> Result<(), String> {
        if which::which(&self.program).is_ok() {
            return Ok(());
        }
        let path = Path::new(&self.program);
        let is_bare_name = path.components().count() == 1;
        let cause = match (path.is_file(), is_bare_name) {
            (false, _) => "There is no such program",
            (true, true) => "Put ./ or its interpreter before the name of a file in this folder",
            (true, false) => "It is not executable. Use chmod +x, or put its interpreter before it",
        };
        Err(self.cannot_start(cause))
    }

    fn cannot_start(&self, cause: &str) -> String {
        format!("cannot start `{}`. {cause}.", self.program)
    }
}

/// Dropping this kills the program, and whatever the program has started. Its standard error is the match's own.
pub(super) struct Program {
    group: ProcessGroup,
    child: Child,
    stdin: Option<ChildStdin>,
    stdout: ChildStdout,
    /// What the program has printed, less what the caller has removed.
    pub output: Vec<u8>,
}

impl Program {
    pub(super) fn start(command_line: &CommandLine, more_arguments: &[String]) -> Result<Self, String> {
        let mut command = Command::new(&command_line.program);
        command.args(&command_line.arguments).args(more_arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());

        let (group, mut child) = match ProcessGroup::spawn(&mut command) {
            Ok(started) => started,
            Err(error) => {
                command_line.check_program()?;
                let cause = format!(
                    "{error}. If it is a script, check the interpreter and the line end of its #! line"
                );
                return Err(command_line.cannot_start(&cause));
            }
        };
        let stdin = child.stdin.take();
        let stdout = child.stdout.take().expect("standard output is piped");
        Ok(Self { group, child, stdin, stdout, output: Vec::with_capacity(MAX_KEPT_BYTES) })
    }

    /// Writes to the program's input. A write fails if the program has ended, which the next read reports better.
    pub(super) async fn send(&mut self, bytes: &[u8]) {
        self.group.reap_orphans();
        if let Some(stdin) = &mut self.stdin {
            let _ = stdin.write_all(bytes).await;
        }
    }

    pub(super) fn close_input(&mut self) {
        self.stdin = None;
    }

    /// Waits until the program prints or ends, and returns its exit status if it has ended. The last of its output may
    /// then still be unread.
    pub(super) async fn read_or_end(&mut self) -> Result<Option<ExitStatus>, String> {
        tokio::select! {
            Ok(1..) = self.stdout.read_buf(&mut self.output) => Ok(None),
            status = self.child.wait() => match status {
                Ok(status) => Ok(Some(status)),
                Err(error) => Err(format!("It cannot be waited for: {error}.")),
            },
        }
    }

    /// Reads until the program ends.
    pub(super) async fn wait(&mut self) -> Result<ExitStatus, String> {
        loop {
            if let Some(status) = self.read_or_end().await? {
                return Ok(status);
            }
            self.drop_old_output();
        }
    }

    /// Reads to the end of the output of a program that has ended. This takes up to `limit` if the program has left a
    /// child that holds the pipe open.
    pub(super) async fn read_last_output(&mut self, limit: Duration) {
        let reading = async {
            while let Ok(1..) = self.stdout.read_buf(&mut self.output).await {
                self.drop_old_output();
            }
        };
        within(limit, reading).await;
    }

    fn drop_old_output(&mut self) {
        let surplus_bytes = self.output.len().saturating_sub(MAX_KEPT_BYTES);
        self.output.drain(..surplus_bytes);
    }
}
