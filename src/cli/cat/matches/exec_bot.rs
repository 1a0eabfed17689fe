//! An `exec:` player: one program for the whole match, which reads a position on each line and prints a move for it.

use std::time::{Duration, Instant};

use tokio::time::timeout;

use super::moves::{Failure, TimeLimits, TimedMove, forfeit_reason, legal_cell, too_slow};
use super::program::{CommandLine, Event, Program};
use crate::games::cat::{Cell, Game, Position};
use crate::wire::cat::{CellInput, PositionView};
use crate::wire::input::json;
use crate::wire::input::text::byte_size;
use crate::wire::output::encode;

const MAX_LINE_BYTES: usize = 64 << 10;

/// How long a program may take to end by itself, once its input has ended.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);

pub(super) struct ExecBot {
    command: CommandLine,
    limits: TimeLimits,
    /// `None` after a forfeit, until the next move.
    program: Option<Program>,
    has_moved_since_start: bool,
}

impl ExecBot {
    pub(super) fn start(command: CommandLine, limits: TimeLimits) -> Result<Self, String> {
        let program = Program::start(&command, &[])?;
        Ok(Self { command, limits, program: Some(program), has_moved_since_start: false })
    }

    pub(super) async fn choose(&mut self, game: &Game) -> Result<TimedMove, Failure> {
        // The program is put back only after a legal move. Dropping it kills it.
        let mut program = match self.program.take() {
            Some(program) => program,
            None => {
                self.has_moved_since_start = false;
                let restarted = Program::start(&self.command, &[]);
                restarted.map_err(|error| Failure::Forfeit(format!("It is gone: {error}")))?
            }
        };

        let started = Instant::now();
        let cell = self.ask(&mut program, game).await.map_err(Failure::Forfeit)?;
        let time = self.has_moved_since_start.then(|| started.elapsed());
        self.has_moved_since_start = true;
        self.program = Some(program);
        Ok(TimedMove { cell, time })
    }

    /// The error is the reason for a forfeit.
    async fn ask(&self, program: &mut Program, game: &Game) -> Result<Cell, String> {
        let time_to_load = if self.has_moved_since_start { Duration::ZERO } else { self.limits.for_start };
        let limit = self.limits.for_move.saturating_add(time_to_load);
        let reply = match timeout(limit, exchange(program, &game.position())).await {
            Ok(reply) => reply,
            Err(_) if self.has_moved_since_start => Err(too_slow(limit)),
            Err(_) => Err(format!("{} Does it end each line, and flush it?", too_slow(limit))),
        };
        let line = reply.map_err(|cause| forfeit_reason(&cause, &program.output))?;

        let cell = match json::from_body::<CellInput>(&line) {
            Ok(given) => legal_cell(game, given),
            Err(_) => Err(r#"Its line is not a move, such as {"row":4,"col":5}."#.to_owned()),
        };
        cell.map_err(|cause| forfeit_reason(&cause, &line))
    }

    /// Ends the program's input, and gives it a moment to save its work before it is killed.
    pub(super) async fn dismiss(self) {
        if let Some(mut program) = self.program {
            program.close_input();
            let _ = timeout(EXIT_TIMEOUT, program.wait()).await;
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
        if let Event::Ended(status) = program.next_event().await? {
            return Err(format!("It ended before it moved, with {status}."));
        }
    }
}

/// Removes any blank lines from the start of `output`, and then the first line if that is complete.
fn take_line(output: &mut Vec<u8>) -> Option<Vec<u8>> {
    let blank_bytes = output.len() - output.trim_ascii_start().len();
    output.drain(..blank_bytes);
    let line_end = memchr::memchr(b'\n', output)?;
    Some(output.drain(..=line_end).collect())
}
