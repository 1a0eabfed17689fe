//! The commands that need no server, and so none of its flags and variables.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::{check, nim};

#[derive(Parser)]
pub enum Tool {
    /// Print the expected output for a contest's input file
    Judge(nim::Source),
    /// Print a verdict for each line of JSON, and exit with 1 if any is refused
    Batch {
        #[command(flatten)]
        source: nim::Source,
        #[command(flatten)]
        verdicts: nim::Verdicts,
    },
    /// Exit with 0 if a reply of /cat/proof holds, and otherwise name the first lemma that does not
    Check {
        /// [default: standard input]
        file: Option<PathBuf>,
    },
}

impl Tool {
    /// Reads the command line, if it starts with one of these commands.
    pub fn read() -> Option<Self> {
        Self::has_subcommand(std::env::args_os().nth(1)?.to_str()?).then(Self::parse)
    }

    pub fn run(&self) -> Result<(), String> {
        match self {
            Self::Judge(source) => nim::judge(source),
            Self::Batch { source, verdicts } => nim::batch(source, verdicts),
            Self::Check { file } => check::run(file.as_deref()),
        }
    }
}
