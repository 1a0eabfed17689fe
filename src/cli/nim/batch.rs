//! `nimcat batch`, which answers as the route of that name does.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};

use super::game::{GameFlags, resource_factory};
use crate::cli::lines::LineReader;
use crate::cli::progress::Progress;
use crate::cli::replies::{Reply, ReplyPrinter};
use crate::cli::streams::Halt;
use crate::service::nim::{
    DEFAULT_LISTED_MOVES, MAX_BODY_MIB, MAX_LISTED_MOVES, VerdictOptions, VerdictParts,
};
use crate::wire::input::InputError;
use crate::wire::nim::SumDefaults;
use crate::wire::output::Numbers;

/// While a batch works on slow lines, it prints the replies so far about this often.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Args)]
pub(crate) struct BatchFlags {
    #[command(flatten)]
    game: GameFlags,
    /// [default: standard input]
    file: Option<PathBuf>,
    /// The most winning moves to list
    #[arg(long, value_name = "COUNT", default_value_t = DEFAULT_LISTED_MOVES as u32)]
    #[arg(value_parser = value_parser!(u32).range(..=MAX_LISTED_MOVES as i64))]
    limit: u32,
    /// Add the position that the best move leaves
    #[arg(long)]
    after: bool,
    /// With graph: add the value of every node
    #[arg(long)]
    nodes: bool,
    /// With string, counts are printed as strings
    #[arg(long, value_name = "FORM", default_value = "number", value_parser = ["number", "string"])]
    numbers: String,
}

impl BatchFlags {
    pub(crate) fn run(&self) -> Result<(), String> {
        let (_, game) = self.game.look_up("batch", |_| true)?;
        if self.nodes && !game.has_nodes {
            return Err("--nodes is for the game `graph`.".to_owned());
        }
        let options = VerdictOptions {
            parts: VerdictParts { limit: self.limit as usize, after: self.after, nodes: self.nodes },
            numbers: if self.numbers == "string" { Numbers::String } else { Numbers::Number },
            time: self.game.budget_time(),
        };
        let defaults = SumDefaults { rule: self.game.rule.clone(), misere: self.game.misere };
        let new_resources = resource_factory(options.time);
        let answer = |body: &[u8]| game.answer(body, &defaults, options, &new_resources());

        let lines = LineReader::open(self.file.as_deref(), MAX_BODY_MIB << 20)?;
        let mut printer = ReplyPrinter::new(Some(Progress::new("lines", None)));
        let outcome = answer_each(lines, answer, &mut printer);
        printer.finish(outcome)
    }
}

/// Most verdicts take less time than a write does, so the replies to lines that arrived together are printed together.
fn answer_each(
    input: LineReader,
    answer: impl Fn(&[u8]) -> Result<Vec<u8>, InputError>,
    printer: &mut ReplyPrinter,
) -> Result<(), Halt> {
    for lines in input {
        let mut flushed_at = Instant::now();
        for line in lines.map_err(Halt::Failed)? {
            printer.print(Reply::to_line(line.number, line.read(&answer)))?;
            if flushed_at.elapsed() >= FLUSH_INTERVAL {
                printer.flush()?;
                flushed_at = Instant::now();
            }
        }
        printer.flush()?;
    }
    Ok(())
}
