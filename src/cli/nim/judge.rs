//! `nimcat judge`, which answers as the route of that name does.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::game::{GameFlags, resource_factory};
use super::message::message_for;
use crate::cli::parse::named;
use crate::cli::streams::{InputFile, print};
use crate::service::nim::{PlayRules, judge_file};
use crate::wire::input::InputError;
use crate::wire::nim::contest::{Judge, JudgeOptions, LayoutOptions, MAX_PER_CASE, Prefix, Words};

/// How much of a contest file is read at a time. It is small enough to stay in the processor's cache.
const PIECE_BYTES: usize = 64 << 10;

#[derive(Args)]
pub(crate) struct JudgeFlags {
    #[command(flatten)]
    game: GameFlags,
    /// [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    format: FormatFlags,
    /// Print each case as a line of JSON, with its position, its best move and the reason
    #[arg(long)]
    explain: bool,
}

// The form of a contest problem's files, which `judge` and `generate` share.
#[derive(Args)]
pub(super) struct FormatFlags {
    /// Each case is this many heaps, with no size before them
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_PER_CASE))]
    per_case: Option<u64>,
    /// With false, the file does not start with a count of cases
    #[arg(long, value_name = "BOOL")]
    counted: Option<bool>,
    /// The file has no count of cases, and ends with a size of 0 or a case of zeros
    #[arg(long)]
    until_zero: bool,
    /// The judge prints A if the first player wins, and otherwise B
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    words: Option<Words>,
    /// The judge starts each line with "Case 1: ", with "Case #1: ", or with neither
    #[arg(long, value_parser = named::<Prefix>(), ignore_case = true)]
    prefix: Option<Prefix>,
}

impl FormatFlags {
    pub(super) fn layout(&self) -> LayoutOptions {
        LayoutOptions { per_case: self.per_case, counted: self.counted, until_zero: self.until_zero }
    }
}

impl JudgeFlags {
    pub(crate) fn run(&self) -> Result<(), String> {
        let (info, game, contest) = self.game.contest_game("judge")?;
        let options = JudgeOptions {
            layout: self.format.layout(),
            words: self.format.words.clone(),
            prefix: self.format.prefix,
            explain: self.explain,
        };
        let judge = Judge::new(contest, info.words, options).map_err(message_for)?;
        let time = self.game.budget_time();
        let play = self.game.rule.clone().map(|rule| PlayRules { rule, misere: self.game.misere, time });

        let mut input = InputFile::open(self.file.as_deref())?;
        let read = |piece: &mut Vec<u8>| input.read_piece(PIECE_BYTES, piece).map_err(InputError::invalid);
        let output = judge_file(judge, game, play, resource_factory(time), read).map_err(message_for)?;
        print(output)
    }
}
