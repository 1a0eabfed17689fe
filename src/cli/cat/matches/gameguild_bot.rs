//! A `gameguild:` player, whose program is run anew for each move.

use std::time::{Duration, Instant};

use tokio::time::timeout;

use super::moves::{Failure, TimeLimits, TimedMove, forfeit_reason, legal_cell, too_slow};
use super::program::{CommandLine, Event, Program};
use crate::games::cat::{Cell, Game};
use crate::wire::cat::gameguild;

/// Only the last lines of the output count, so no more than this is kept of it.
const MAX_KEPT_BYTES: usize = 64 << 10;

pub(super) struct GameguildBot {
    command: CommandLine,
    time_for_move: Duration,
    has_ever_started: bool,
}

impl GameguildBot {
    pub(super) fn new(command: CommandLine, limits: TimeLimits) -> Result<Self, String> {
        command.check_program()?;
        Ok(Self { command, time_for_move: limits.for_move, has_ever_started: false })
    }

    pub(super) async fn choose(&mut self, game: &Game) -> Result<TimedMove, Failure> {
        let started = Instant::now();
        let mut program = match Program::start(&self.command, &gameguild::arguments(&game.position())) {
            Ok(program) => program,
            Err(error) if self.has_ever_started => {
                return Err(Failure::Forfeit(format!("It is gone: {error}")));
            }
            Err(error) => return Err(Failure::CannotStart(error)),
        };
        self.has_ever_started = true;
        program.close_input();

        let in_time = timeout(self.time_for_move, run_for_move(&mut program, game)).await;
        match in_time.unwrap_or_else(|_| Err(too_slow(self.time_for_move))) {
            Ok(cell) => Ok(TimedMove { cell, time: Some(started.elapsed()) }),
            Err(cause) => Err(Failure::Forfeit(forfeit_reason(&cause, &program.output))),
        }
    }
}

/// Waits for the program to end, and reads its move. The error is the cause of a forfeit.
async fn run_for_move(program: &mut Program, game: &Game) -> Result<Cell, String> {
    let status = loop {
        if let Event::Ended(status) = program.next_event().await? {
            break status;
        }
        let surplus_bytes = program.output.len().saturating_sub(MAX_KEPT_BYTES);
        program.output.drain(..surplus_bytes);
    };
    if !status.success() {
        return Err(format!("It ended with {status}."));
    }

    let given = gameguild::read_move(game.start().size(), &String::from_utf8_lossy(&program.output));
    let given = given.ok_or("Its last two lines are not the microseconds and then x,y.")?;
    legal_cell(game, given)
}
