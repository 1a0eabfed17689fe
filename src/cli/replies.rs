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
    /// If the reply is a problem, its line number and its detail.
    complaint: Option<String>,
}

impl Reply {
    pub(crate) fn to_line(line_number: u64, answer: Result<Vec<u8>, Problem>) -> Self {
        match answer {
            Ok(json) => Self { json, complaint: None },
            Err(problem) => {
                let complaint = format!("line {line_number}: {}", problem.detail);
                Self { json: problem.encode_for_line(line_number), complaint: Some(complaint) }
            }
        }
    }
}

pub(crate) struct ReplyPrinter {
    output: BufWriter<Stdout>,
    progress: Option<Progress>,
    problem_count: u64,
    first_complaint: Option<String>,
}

impl ReplyPrinter {
    /// Replies that go to a terminal show the progress themselves, so `progress` is then left out.
    pub(crate) fn new(progress: Option<Progress>) -> Self {
        let stdout = io::stdout();
        let progress = progress.filter(|_| !stdout.is_terminal());
        Self {
            output: BufWriter::with_capacity(BUFFER_BYTES, stdout),
            progress,
            problem_count: 0,
            first_complaint: None,
        }
    }

    /// The reply may stay in a buffer until the next [`flush`](Self::flush).
    pub(crate) fn print(&mut self, reply: Reply) -> Result<(), Halt> {
        if let Some(complaint) = reply.complaint {
            self.problem_count += 1;
            self.first_complaint.get_or_insert(complaint);
        }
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
        if let Err(halt) = outcome {
            return halt.into_result();
        }
        let Some(first) = &self.first_complaint else { return Ok(()) };
        Err(format!("the output has {}. The first is for {first}", counted(self.problem_count, "problem")))
    }
}
