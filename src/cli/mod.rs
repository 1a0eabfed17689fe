//! The command line. It reads the flags, and runs the server or another command.

mod allocator;
mod backup;
mod cat;
mod check;
mod connection_hooks;
mod flags;
mod health;
mod help;
mod lines;
mod logs;
mod nim;
mod open_files;
mod parse;
mod progress;
mod replies;
mod serve;
mod stop;
mod streams;
mod tool;

use std::process::ExitCode;

use flags::{Command, Flags};
use tool::Tool;

/// Runs the command that the process was started with, and prints its error if it fails.
pub fn run() -> ExitCode {
    match run_command() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            streams::tell(&message);
            ExitCode::FAILURE
        }
    }
}

fn run_command() -> Result<(), String> {
    // A tool is parsed without the server's flags, so that an invalid `NIMCAT_*` variable cannot make it fail.
    if let Some(tool) = Tool::read() {
        return tool.run();
    }

    let flags = Flags::read();
    match &flags.command {
        Some(Command::Tool(tool)) => tool.run(),
        Some(Command::Health) => health::check(&flags.listen),
        Some(Command::Backup { file }) => backup::back_up(&flags, file),
        Some(Command::Restore { file }) => backup::restore(&flags, file),
        None => serve::serve(&flags),
    }
}
