//! The tools, which are the commands that work without a server and ignore the server's flags and variables.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::{check, nim};

#[derive(Parser)]
pub(crate) enum Tool {
    /// Print the expected output for a contest's input file
    Judge(nim::GameAndFile),
    /// Print a verdict for each line of JSON, and exit with 1 if any is refused
    Batch {
        #[command(flatten)]
        source: nim::GameAndFile,
        #[command(flatten)]
        verdicts: nim::VerdictFlags,
    },
    /// Check a proof from /cat/proof. Exit with 0 if it holds, and otherwise name the first lemma that fails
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
            Self::Judge(source) => nim::judge(source),
            Self::Batch { source, verdicts } => nim::batch(source, verdicts),
            Self::Check { file } => check::run(file.as_deref()),
        }
    }
}
