//! Prints one reply for each line of a command's input, and keeps count of the problems among them.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use super::progress::Progress;
use super::streams::Halt;
use crate::service::problem::Problem;
use crate::wire::input::text::counted;

const BUFFER_BYTES: usize = 64 << 10;

/// One line of JSON, with its line end.
pub(crate) struct Reply {
    pub json: Vec<u8>,
    is_problem: bool,
}

impl Reply {
    pub(crate) fn to_line(line_number: u64, answer: Result<Vec<u8>, Problem>) -> Self {
        match answer {
            Ok(json) => Self { json, is_problem: false },
            Err(problem) => Self { json: problem.encode_for_line(line_number), is_problem: true },
        }
    }
}

pub(crate) struct ReplyPrinter {
    output: BufWriter<Stdout>,
    progress: Option<Progress>,
    problem_count: u64,
}

impl ReplyPrinter {
    /// Replies that go to a terminal show the progress themselves, so `progress` is then left out.
    pub(crate) fn new(progress: Option<Progress>) -> Self {
        let stdout = io::stdout();
        let progress = progress.filter(|_| !stdout.is_terminal());
        Self { output: BufWriter::with_capacity(BUFFER_BYTES, stdout), progress, problem_count: 0 }
    }

    /// The reply may stay in a buffer until the next [`flush`](Self::flush).
    pub(crate) fn print(&mut self, reply: &Reply) -> Result<(), Halt> {
        self.problem_count += u64::from(reply.is_problem);
        if let Some(progress) = &self.progress {
            progress.count_one();
        }
        self.output.write_all(&reply.json).map_err(Halt::of_output)
    }

    pub(crate) fn flush(&mut self) -> Result<(), Halt> {
        self.output.flush().map_err(Halt::of_output)
    }

    /// Gives the result of the command, whose printing ended with `outcome`. It fails if any reply was a problem.
    pub(crate) fn finish(&mut self, outcome: Result<(), Halt>) -> Result<(), String> {
        self.progress = None;
        match outcome {
            Err(halt) => halt.into_result(),
            Ok(()) if self.problem_count == 0 => Ok(()),
            Ok(()) => {
                let lines = counted(self.problem_count, "line");
                Err(format!("the output has {lines} with a problem in place of an answer."))
            }
        }
    }
}
