//! An `exec:` player: one program for the whole match, which reads a position on each line and prints a move for it.

use std::pin::pin;
use std::time::Duration;

use super::clock::within;
use super::moves::{Failure, TimeLimits, TimedMove, forfeit_reason, legal_cell, too_slow};
use super::program::{CommandLine, Program};
use crate::cli::streams::tell;
use crate::games::cat::{Cell, Game, Position};
use crate::wire::cat::{CellInput, PositionView};
use crate::wire::input::text::byte_size;
use crate::wire::input::{ErrorKind, json};
use crate::wire::output::encode;

const MAX_LINE_BYTES: usize = 64 << 10;

/// How long a program may take to end by itself, once its input has ended.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);

/// How long to wait for the end of the output of a program that has ended.
const WAIT_FOR_OUTPUT: Duration = Duration::from_millis(50);

const FLUSH_ADVICE: &str = "Does it end each line, and flush it?";

pub(super) struct ExecBot {
    command: CommandLine,
    limits: TimeLimits,
    /// `None` after a forfeit, until the next move.
    program: Option<Program>,
    has_moved_since_start: bool,
    /// Whether the user has been told that the program is slow to load.
    has_told_of_wait: bool,
}

impl ExecBot {
    pub(super) fn start(command: CommandLine, limits: TimeLimits) -> Result<Self, String> {
        let program = Some(Program::start(&command, &[])?);
        Ok(Self { command, limits, program, has_moved_since_start: false, has_told_of_wait: false })
    }

    pub(super) async fn choose(&mut self, game: &Game) -> Result<TimedMove, Failure> {
        // The program is put back only after a legal move. Dropping it kills it.
        let mut program = match self.program.take() {
            Some(program) => program,
            None => {
                self.has_moved_since_start = false;
                Program::start(&self.command, &[]).map_err(|error| Failure::of_restart(&error))?
            }
        };

        let chosen = self.ask(&mut program, game).await.map_err(Failure::Forfeit)?;
        self.has_moved_since_start = true;
        self.program = Some(program);
        Ok(chosen)
    }

    /// The error is the reason for a forfeit.
    async fn ask(&mut self, program: &mut Program, game: &Game) -> Result<TimedMove, String> {
        let has_surplus_output = !program.output.trim_ascii().is_empty();
        let reply = self.reply_in_time(program, &game.position()).await;
        let (line, time) = reply.map_err(|cause| forfeit_reason(&cause, &program.output))?;

        match read_move(&line, game) {
            Ok(cell) => Ok(TimedMove { cell, time }),
            Err(_) if has_surplus_output => {
                Err(forfeit_reason("It answered an earlier position with more than one line.", &line))
            }
            Err(cause) => Err(forfeit_reason(&cause, &line)),
        }
    }

    /// The program's line for `position`, with its time unless that includes loading. The error is the cause of a
    /// forfeit.
    async fn reply_in_time(
        &mut self,
        program: &mut Program,
        position: &Position,
    ) -> Result<(Vec<u8>, Option<Duration>), String> {
        let TimeLimits { for_move, for_start } = self.limits;
        let mut reply = pin!(exchange(program, position));
        if let Some((line, time)) = within(for_move, &mut reply).await {
            return Ok((line?, self.has_moved_since_start.then_some(time)));
        }
        if self.has_moved_since_start {
            return Err(too_slow(for_move));
        }

        if !self.has_told_of_wait && !for_start.is_zero() {
            let side = position.to_move();
            let time = humantime::format_duration(for_start);
            tell(&format!("waiting up to {time} more for the {side}'s program to load. {FLUSH_ADVICE}"));
            self.has_told_of_wait = true;
        }
        match within(for_start, reply).await {
            Some((line, _)) => Ok((line?, None)),
            None => Err(format!("{} {FLUSH_ADVICE}", too_slow(for_move.saturating_add(for_start)))),
        }
    }

    /// Ends the program's input, and gives it a moment to save its work before it is killed.
    pub(super) async fn dismiss(self) {
        if let Some(mut program) = self.program {
            program.close_input();
            within(EXIT_TIMEOUT, program.wait()).await;
        }
    }
}

/// Sends `position`, and returns the program's next line that is not blank. The error is the cause of a forfeit.
async fn exchange(program: &mut Program, position: &Position) -> Result<Vec<u8>, String> {
    program.send(&encode(&PositionView::from(position))).await;
    loop {
        if let Some(line) = take_line(&mut program.output) {
            return Ok(line);
        }
        if program.output.len() > MAX_LINE_BYTES {
            return Err(format!("Its line is longer than {}.", byte_size(MAX_LINE_BYTES)));
        }
        if let Some(status) = program.read_or_end().await? {
            program.read_last_output(WAIT_FOR_OUTPUT).await;
            return take_line(&mut program.output)
                .ok_or_else(|| format!("It ended before it moved, with {status}."));
        }
    }
}

/// The error is the cause of a forfeit.
fn read_move(line: &[u8], game: &Game) -> Result<Cell, String> {
    const EXAMPLE: &str = r#"{"row":4,"col":5}"#;
    match json::from_body::<CellInput>(line) {
        Ok(given) => legal_cell(game, given),
        Err(error) if error.kind == ErrorKind::Malformed => {
            Err(format!("Its line is not JSON, such as {EXAMPLE}."))
        }
        Err(error) => Err(format!("Its line is not a move, such as {EXAMPLE}. {error}")),
    }
}

/// Removes any blank lines from the start of `output`, and then the first line if that is complete.
fn take_line(output: &mut Vec<u8>) -> Option<Vec<u8>> {
    let blank_bytes = output.len() - output.trim_ascii_start().len();
    output.drain(..blank_bytes);
    let line_end = memchr::memchr(b'\n', output)?;
    Some(output.drain(..=line_end).collect())
}
