//! The commands under `nimcat cat`. The doc comments are the text of `--help`.

use clap::Subcommand;

use super::bot::BotFlags;
use super::deal::DealFlags;
use super::matches::MatchFlags;
use super::questions::QuestionFlags;
use crate::cli::help::example;
use crate::cli::{allocator, parse};
use crate::service::cat::questions::{ENCLOSURE, MOVE, PAR, PROOF, REVIEW, VERDICT};
use crate::wire::cat::analysis::AnalysisFields;

const MATCH_NOTES: &str = "\
A PLAYER is one of:
  A strategy         perfect or random for either side, greedy for the catcher, and wall_follower, shortest_path or
                     two_distance for the cat
  exec:COMMAND       A program that reads one position on each line, and prints {\"row\":4,\"col\":5} on a line
  gameguild:COMMAND  A bot of gameguild-gg/catch-the-cat-ai-competition. The default board is then 21×21

An output FILE may be -, for standard output. The result then goes to standard error.

";

#[derive(Subcommand)]
pub(crate) enum CatCommand {
    /// Print boards or puzzles, one on each line, as /cat/deal deals them
    #[command(after_help = example("nimcat cat deal --count 1000 --seed 1 --deal winnable > boards.jsonl"))]
    Deal(DealFlags),

    /// For each line, say who wins
    #[command(after_help = example("nimcat cat deal --count 1000 | nimcat cat verdict"))]
    Verdict(QuestionFlags),

    /// For each line, print the move of its "strategy", which is perfect by default
    #[command(after_help = example(r#"echo '{"strategy":"greedy","walls":[{"row":5,"col":4}]}' | nimcat cat move"#))]
    Move(QuestionFlags),

    /// For each line, print the winning moves and all else that can be proved
    #[command(after_help = example(
        "nimcat cat deal --count 1000 | nimcat cat analysis --fields position,winner,winning_moves"
    ))]
    Analysis {
        /// Work out only these fields of the reply, separated by commas [default: all but position]
        #[arg(long, value_name = "NAMES", value_parser = parse::as_in_request::<AnalysisFields>)]
        fields: Option<AnalysisFields>,
        #[command(flatten)]
        question: QuestionFlags,
    },

    /// For each line, plan a ring around the cat
    #[command(after_help = example("nimcat cat deal --seed 1 | nimcat cat enclosure"))]
    Enclosure(QuestionFlags),

    /// For each line, find the moves of its record that gave a win away
    #[command(after_help = example(
        r#"echo '{"cat":{"row":1,"col":1},"to_move":"cat","moves":[{"row":2,"col":2}]}' | nimcat cat review"#
    ))]
    Review(QuestionFlags),

    /// For each line, find the fewest walls that beat its "opponent"
    #[command(after_help = example("nimcat cat deal --seed 1 --opponent wall_follower | nimcat cat par"))]
    Par(QuestionFlags),

    /// For each line, prove who wins
    #[command(after_help = example("nimcat cat deal --seed 1 | nimcat cat proof | nimcat check"))]
    Proof(QuestionFlags),

    /// Play two players against each other, and judge every move
    #[command(after_help = MATCH_NOTES.to_owned() + &example(
        "nimcat cat match --cat two_distance --catcher 'exec:python3 bot.py'"
    ))]
    Match(Box<MatchFlags>),

    /// Make one move as a bot of gameguild-gg/catch-the-cat-ai-competition
    #[command(after_help = example(
        "nimcat cat bot --headless --turn cat --size 5 --board '......#.....C....#.......'"
    ))]
    Bot(BotFlags),
}

impl CatCommand {
    pub(crate) fn run(&self) -> Result<(), String> {
        allocator::return_freed_memory();
        match self {
            Self::Deal(flags) => flags.run(),
            Self::Verdict(flags) => flags.ask(VERDICT),
            Self::Move(flags) => flags.ask(MOVE),
            Self::Analysis { fields, question } => question.analyse(fields.clone().unwrap_or_default()),
            Self::Enclosure(flags) => flags.ask(ENCLOSURE),
            Self::Review(flags) => flags.ask(REVIEW),
            Self::Par(flags) => flags.ask(PAR),
            Self::Proof(flags) => flags.ask(PROOF),
            Self::Match(flags) => flags.run(),
            Self::Bot(flags) => flags.run(),
        }
    }
}
