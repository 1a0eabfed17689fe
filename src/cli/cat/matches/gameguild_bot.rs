//! A `gameguild:` player, whose program is run anew for each move.

use std::time::Duration;

use super::clock::within;
use super::moves::{Failure, TimeLimits, TimedMove, forfeit_reason, legal_cell, too_slow};
use super::program::{CommandLine, Program};
use crate::games::cat::Game;
use crate::wire::cat::{CellInput, gameguild};

/// How long to wait for the end of the output once the program has ended. The second wait is only for output that has
/// no move yet, because a child such as `tee` may still be passing it on.
const WAITS_FOR_OUTPUT: [Duration; 2] = [Duration::from_millis(20), Duration::from_millis(500)];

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
        let mut program = match Program::start(&self.command, &gameguild::arguments(&game.position())) {
            Ok(program) => program,
            Err(error) if self.has_ever_started => return Err(Failure::of_restart(&error)),
            Err(error) => return Err(Failure::CannotStart(error)),
        };
        self.has_ever_started = true;
        program.close_input();

        let chosen = self.wait_for_move(&mut program, game).await;
        chosen.map_err(|cause| Failure::Forfeit(forfeit_reason(&cause, &program.output)))
    }

    /// The error is the cause of a forfeit.
    async fn wait_for_move(&self, program: &mut Program, game: &Game) -> Result<TimedMove, String> {
        let in_time = within(self.time_for_move, program.wait()).await;
        let (status, time) = in_time.ok_or_else(|| too_slow(self.time_for_move))?;
        let status = status?;
        let given = read_move(program, game).await;
        if !status.success() {
            return Err(format!("It ended with {status}."));
        }

        let given =
            given.ok_or("Its last two lines are not the microseconds and then x,y, without spaces.")?;
        let cell = legal_cell(game, given).map_err(|cause| {
            format!(
                "{cause} Its x,y, counted from the centre, means row {} and column {}.",
                given.row.0, given.col.0
            )
        })?;
        Ok(TimedMove { cell, time: Some(time) })
    }
}

/// Reads the move of a program that has ended.
async fn read_move(program: &mut Program, game: &Game) -> Option<CellInput> {
    for wait in WAITS_FOR_OUTPUT {
        program.read_last_output(wait).await;
        let given = gameguild::read_move(game.start().size(), &String::from_utf8_lossy(&program.output));
        if given.is_some() {
            return given;
        }
    }
    None
}
