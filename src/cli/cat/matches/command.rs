//! The flags of a match, and the loop over its games.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use super::boards::Boards;
use super::contestant::{Contestant, PlayerChoice};
use super::files::{FileFlags, MatchFiles};
use super::moves::TimeLimits;
use super::referee::{Forfeit, Referee};
use super::score::Score;
use crate::cli::cat::dealer::{BoardFlags, FirstSeed};
use crate::cli::parse;
use crate::cli::progress::Progress;
use crate::cli::streams::{Halt, print};
use crate::games::cat::Side;
use crate::service::{DEFAULT_BUDGET_MS, on_search_thread};
use crate::wire::cat::matches::BySide;
use crate::wire::input::text::counted;
use crate::wire::output::encode;

const DEFAULT_GAME_COUNT: u32 = 100;

#[derive(Args)]
pub(crate) struct MatchFlags {
    /// Who plays the cat
    #[arg(long, value_name = "PLAYER")]
    cat: PlayerChoice,
    /// Who plays the catcher
    #[arg(long, value_name = "PLAYER")]
    catcher: PlayerChoice,
    /// How many games to play [default: 100, or all of --boards]
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// The time for a move, such as 500ms. A program that takes longer forfeits, and a strategy plays its best guess
    #[arg(long, value_name = "TIME", default_value = "2s", value_parser = parse::positive_time)]
    move_time: humantime::Duration,
    /// The extra time for an exec: program's first move after each start
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse::duration)]
    start_time: Duration,
    /// How long judging the moves of one game may take
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_BUDGET_MS)]
    budget_ms: u64,

    /// Print the result as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    files: FileFlags,

    /// Play the positions in this file, one on each line, in place of dealt boards
    #[arg(long, value_name = "FILE", conflicts_with = "BoardFlags", help_heading = "Boards")]
    boards: Option<PathBuf>,
    #[command(flatten)]
    first_seed: FirstSeed,
    #[command(flatten)]
    dealt_boards: BoardFlags,
}

impl MatchFlags {
    pub(crate) fn run(&self) -> Result<(), String> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|error| format!("cannot start the match: {error}"))?;
        on_search_thread(|| runtime.block_on(self.play()))
    }

    async fn play(&self) -> Result<(), String> {
        let boards = self.boards()?;
        self.files.check_names(self.boards.as_deref())?;
        let mut referee = Referee::new(self.contestants()?, Duration::from_millis(self.budget_ms));
        let mut files = self.files.open()?;

        let mut score = Score::new(boards.first_seed);
        let outcome = play_games(boards, &mut referee, &mut score, &mut files).await;
        referee.dismiss_players().await;
        let undealt_boards = match outcome {
            Ok(count) => count,
            Err(halt) => return halt.into_result(),
        };

        if score.summary.games > 0 {
            self.print_result(&score)?;
        }
        if undealt_boards > 0 {
            return Err(format!("{} dealt no board.", counted(undealt_boards, "seed")));
        }
        Ok(())
    }

    fn boards(&self) -> Result<Boards, String> {
        let is_for_gameguild = self.cat.is_gameguild() || self.catcher.is_gameguild();
        match &self.boards {
            Some(file) => Boards::read(file, self.count, self.first_seed.seed, is_for_gameguild),
            None => {
                let seeds = self.first_seed.seeds(self.count.unwrap_or(DEFAULT_GAME_COUNT))?;
                Boards::deal(self.dealt_boards.request(), seeds, is_for_gameguild)
            }
        }
    }

    fn contestants(&self) -> Result<BySide<Contestant>, String> {
        let limits = TimeLimits { for_move: self.move_time.into(), for_start: self.start_time };
        Ok(BySide {
            cat: Contestant::new(&self.cat, Side::Cat, limits)?,
            catcher: Contestant::new(&self.catcher, Side::Catcher, limits)?,
        })
    }

    fn print_result(&self, score: &Score) -> Result<(), String> {
        let result = if self.json {
            encode(&score.summary)
        } else {
            score.table(BySide { cat: &self.cat.name, catcher: &self.catcher.name }).into_bytes()
        };
        if self.files.uses_standard_output() {
            let _ = io::stderr().write_all(&result);
            return Ok(());
        }
        print([result])
    }
}

/// Plays a game on each board, and returns how many boards could not be dealt.
async fn play_games(
    boards: Boards,
    referee: &mut Referee,
    score: &mut Score,
    files: &mut MatchFiles,
) -> Result<u64, Halt> {
    let progress = Progress::new("games", Some(boards.count));
    let mut undealt_boards = 0;
    for board in boards.each {
        match board {
            Ok(board) => {
                let number = score.summary.games + 1;
                let played = referee.play(board).await.map_err(Halt::Failed)?;
                if let Some(Forfeit { side, reason }) = &played.forfeit {
                    progress.report(&format!("game {number}: the {side} forfeits. {reason}"));
                }
                score.add(&played);
                files.save(number, &played)?;
            }
            Err(reason) => {
                progress.report(&reason);
                undealt_boards += 1;
            }
        }
        progress.count_one();
    }
    Ok(undealt_boards)
}
