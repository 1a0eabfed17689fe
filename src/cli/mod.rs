//! The command line: its flags, and its commands.

mod allocator;
mod backup;
mod check;
mod connection_hooks;
mod flags;
mod health;
mod logs;
mod nim;
mod parse;
mod serve;
mod stop;
mod streams;
mod tool;

use std::process::ExitCode;

use flags::{Command, Flags};
use tool::Tool;

pub fn run() -> ExitCode {
    match Tool::read().map_or_else(|| run_with(&Flags::read()), |tool| tool.run()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("nimcat: {message}");
            ExitCode::FAILURE
        }
    }
}

fn run_with(flags: &Flags) -> Result<(), String> {
    match &flags.command {
        Some(Command::Tool(tool)) => tool.run(),
        Some(Command::Health) => health::check(&flags.listen),
        Some(Command::Backup { file }) => backup::back_up(flags, file),
        Some(Command::Restore { file }) => backup::restore(flags, file),
        None => serve::serve(flags),
    }
}
