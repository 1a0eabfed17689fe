//! The tools, which are the commands that work without a server and ignore the server's flags and variables.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::cat::CatCommand;
use super::help::example;
use super::{check, nim};

#[derive(Parser)]
pub(crate) enum Tool {
    /// Print the expected output for a contest's input file
    #[command(after_help = example(r"printf '1\n3\n3 4 5\n' | nimcat judge classic"))]
    Judge(nim::JudgeFlags),
    /// Print a contest's input file, with cases that catch wrong solutions
    #[command(after_help = example("nimcat generate misere --cases 5 --seed 1 | nimcat judge misere --explain"))]
    Generate(nim::GenerateFlags),
    /// Print a verdict for each line of JSON, and exit with 1 if any is refused
    #[command(after_help = example(r#"echo '{"heaps":[21]}' | nimcat batch sum --rule bash:4 --misere"#))]
    Batch(nim::BatchFlags),
    /// Print the value of each heap under a rule, with a tab between the heap and its value
    #[command(after_help = example("nimcat values subtraction:primes --count 20"))]
    Values(nim::ValuesFlags),
    /// Circle the Cat without a server: deal boards, label positions, and play bots against each other
    #[command(after_help = example("nimcat cat deal --count 1000 | nimcat cat verdict"))]
    Cat {
        #[command(subcommand)]
        command: Box<CatCommand>,
    },
    /// Check a proof from /cat/proof. Exit with 0 if it holds, and otherwise name the first lemma that fails
    #[command(after_help = example("nimcat cat deal --seed 1 | nimcat cat proof | nimcat check"))]
    Check {
        /// The reply of /cat/proof [default: standard input]
        file: Option<PathBuf>,
    },
}

impl Tool {
    /// Parses the command line if its first argument names a tool, and otherwise returns `None`.
    pub(crate) fn read() -> Option<Self> {
        let first_argument = std::env::args_os().nth(1)?;
        let is_tool = Self::has_subcommand(first_argument.to_str()?);
        if is_tool { Some(Self::parse()) } else { None }
    }

    pub(crate) fn run(&self) -> Result<(), String> {
        match self {
            Self::Judge(flags) => flags.run(),
            Self::Generate(flags) => flags.run(),
            Self::Batch(flags) => flags.run(),
            Self::Values(flags) => flags.run(),
            Self::Cat { command } => command.run(),
            Self::Check { file } => check::run(file.as_deref()),
        }
    }
}
