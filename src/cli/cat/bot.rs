//! `nimcat cat bot`, which makes one move under the gameguild protocol.

use std::time::{Duration, Instant};

use clap::Args;

use crate::cli::parse::named;
use crate::cli::streams::print;
use crate::games::cat::solver::Solver;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Position, Side};
use crate::service::cat::setup::wrong_side;
use crate::service::{budget_lasting, on_search_thread};
use crate::wire::cat::{diagram, gameguild};

/// The competition allows 2 s for the whole process, on a machine that may be busy.
const DEFAULT_BUDGET_MS: u64 = 800;

#[derive(Args)]
pub(crate) struct BotFlags {
    /// The strategy that chooses the move
    #[arg(long, value_name = "NAME", default_value = "perfect")]
    #[arg(value_parser = named::<Strategy>(), ignore_case = true)]
    strategy: Strategy,
    /// How long the search may take. After that, the bot plays its best guess
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_BUDGET_MS)]
    budget_ms: u64,
    /// Changes nothing. The competition always passes it
    #[arg(long)]
    headless: bool,
    /// The side to move
    #[arg(long, value_name = "SIDE", value_parser = named::<Side>(), ignore_case = true)]
    turn: Side,
    /// The number of rows and of columns: 5, 9, 13, 17, 21, 25 or 29
    #[arg(long, value_name = "N")]
    size: u32,
    /// The N² cells, row by row: . is open, # is a wall, and C is the cat
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true)]
    board: String,
}

impl BotFlags {
    pub(super) fn run(&self) -> Result<(), String> {
        let started = Instant::now();
        let position = self.position()?;
        if !self.strategy.plays(self.turn) {
            return Err(wrong_side(self.strategy, self.turn, "change --turn").detail);
        }

        let player = self.strategy.with_seed(None);
        let budget = budget_lasting(Duration::from_millis(self.budget_ms));
        // The protocol does not tell where the cat came from.
        let heading = None;
        let choice = on_search_thread(|| player.choose(&mut Solver::new(budget), &position, heading));
        let choice = choice.ok_or("the game on this --board is over, so there is no move.")?;
        print([gameguild::write_move(position.size(), choice.cell, started.elapsed())])
    }

    fn position(&self) -> Result<Position, String> {
        let position = diagram::read(&self.board, self.turn).map_err(|error| format!("--board: {error}"))?;
        let size = position.size();
        if u32::from(size.rows()) != self.size {
            return Err(format!("--size is {}, but --board is {size}.", self.size));
        }
        gameguild::check_size(size)?;
        Ok(position)
    }
}
