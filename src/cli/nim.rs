//! `nimcat judge` and `nimcat batch`, which answer as the routes of those names do, with no server.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};

use super::lines::LineReader;
use super::progress::Progress;
use super::replies::{Reply, ReplyPrinter};
use super::streams::{Halt, InputFile, print};
use crate::games::nim::values::{Resources, Rule, TableCache};
use crate::service::nim::{
    AnyGame, DEFAULT_LISTED_MOVES, MAX_BODY_MIB, MAX_LISTED_MOVES, PlayRules, VerdictOptions, VerdictParts,
    judge_file,
};
use crate::service::{DEFAULT_BUDGET, ServiceConfig, budget_lasting};
use crate::wire::input::InputError;
use crate::wire::input::text::{excerpt, listed};
use crate::wire::nim::{GameInfo, GameVisitor, SumDefaults, WireGame, each_game};
use crate::wire::output::Numbers;

/// How much of a contest file is read at a time. It is small enough to stay in the processor's cache.
const PIECE_BYTES: usize = 64 << 10;

/// While a batch works on slow lines, it prints the replies so far about this often.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

// The arguments that `judge` and `batch` share. This is not a doc comment, because clap would show it as their help.
#[derive(Args)]
pub(crate) struct GameAndFile {
    /// The game, such as classic or sum
    game: String,
    /// [default: standard input]
    file: Option<PathBuf>,
    /// With sum: the rule of the heaps, such as bash:3
    #[arg(long)]
    rule: Option<Rule>,
    /// With sum: whoever moves last loses
    #[arg(long)]
    misere: bool,
    /// With sum: how long a position may take. There is no upper limit [default: 2000]
    #[arg(long, value_name = "MS")]
    budget_ms: Option<u64>,
}

#[derive(Args)]
pub(crate) struct VerdictFlags {
    /// The most winning moves to list
    #[arg(long, value_name = "COUNT", default_value_t = DEFAULT_LISTED_MOVES as u32, value_parser = value_parser!(u32).range(..=MAX_LISTED_MOVES as i64))]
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

/// A visitor that collects every game, with its description.
struct GameCollector(Vec<(GameInfo, AnyGame)>);

impl GameVisitor for GameCollector {
    fn visit<G: WireGame>(&mut self) {
        self.0.push((G::INFO, AnyGame::of::<G>()));
    }
}

impl GameAndFile {
    /// Looks the game up among those that `command` supports, and checks that the flags apply to that game.
    fn game(&self, command: &str, supports: fn(&GameInfo) -> bool) -> Result<(GameInfo, AnyGame), String> {
        let mut all = GameCollector(Vec::new());
        each_game(&mut all);
        let mut games = all.0;
        games.retain(|(info, _)| supports(info));

        let Some(index) = games.iter().position(|(info, _)| info.name.eq_ignore_ascii_case(&self.game))
        else {
            let names: Vec<&str> = games.iter().map(|(info, _)| info.name).collect();
            let choices = listed(&names, "or");
            return Err(format!(
                "{command} does not take the game `{}`. Give {choices}.",
                excerpt(&self.game)
            ));
        };
        let (info, game) = games.swap_remove(index);

        let has_sum_flags = self.rule.is_some() || self.misere || self.budget_ms.is_some();
        if has_sum_flags && !game.uses_tables {
            return Err("--rule, --misere and --budget-ms are for the game `sum`.".to_owned());
        }
        Ok((info, game))
    }

    fn budget_time(&self) -> Duration {
        self.budget_ms.map_or(DEFAULT_BUDGET, Duration::from_millis)
    }

    /// Returns a function that makes `Resources`. Each call starts a new budget, but all calls share one table cache.
    fn resource_factory(&self) -> impl Fn() -> Resources {
        let tables = Arc::new(TableCache::new(ServiceConfig::default().table_memory));
        let time = self.budget_time();
        move || Resources { tables: Arc::clone(&tables), budget: budget_lasting(time) }
    }
}

pub(crate) fn judge(source: &GameAndFile) -> Result<(), String> {
    let (info, _) = source.game("judge", |info| info.contest.is_some())?;
    let contest = info.contest.expect("only games with a contest were offered");
    // A contest has a rule only if its game needs one. The user must still choose, so that rule is only an example.
    if let Some(example) = contest.rule
        && source.rule.is_none()
    {
        return Err(format!("give the rule of the heaps, such as --rule {example}."));
    }
    let time = source.budget_time();
    let play = source.rule.clone().map(|rule| PlayRules { rule, misere: source.misere, time });

    let mut input = InputFile::open(source.file.as_deref())?;
    let read = |piece: &mut Vec<u8>| input.read_piece(PIECE_BYTES, piece).map_err(InputError::invalid);
    match judge_file(contest.judge(info.words), play.as_ref(), source.resource_factory(), read) {
        Ok(output) => print(output),
        Err(InputError { detail, line: Some(line), .. }) => Err(format!("line {line}: {detail}")),
        Err(InputError { detail, line: None, .. }) => Err(detail),
    }
}

pub(crate) fn batch(source: &GameAndFile, flags: &VerdictFlags) -> Result<(), String> {
    let (_, game) = source.game("batch", |_| true)?;
    if flags.nodes && !game.has_nodes {
        return Err("--nodes is for the game `graph`.".to_owned());
    }
    let options = VerdictOptions {
        parts: VerdictParts { limit: flags.limit as usize, after: flags.after, nodes: flags.nodes },
        numbers: if flags.numbers == "string" { Numbers::String } else { Numbers::Number },
        time: source.budget_time(),
    };
    let defaults = SumDefaults { rule: source.rule.clone(), misere: source.misere };
    let new_resources = source.resource_factory();
    let answer = |body: &[u8]| game.answer(body, &defaults, options, &new_resources());

    let lines = LineReader::open(source.file.as_deref(), MAX_BODY_MIB << 20)?;
    let mut printer = ReplyPrinter::new(Some(Progress::new("lines", None)));
    let outcome = answer_each(lines, answer, &mut printer);
    printer.finish(outcome)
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
