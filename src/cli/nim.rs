//! `nimcat judge` and `nimcat batch`, which answer as the routes of those names do, with no server.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, value_parser};

use super::streams::{Input, print};
use crate::games::nim::values::{Resources, Rule, Tables};
use crate::service::nim::{
    AnyGame, Batch, Cursor, DEFAULT_LISTED_MOVES, MAX_BODY_MIB, MAX_LISTED_MOVES, Play, VerdictOptions,
    judge_file,
};
use crate::service::{DEFAULT_BUDGET, ServiceConfig, budget_lasting};
use crate::wire::input::InputError;
use crate::wire::input::text::{excerpt, listed};
use crate::wire::nim::{Defaults, GameVisitor, Info, WireGame, each_game};
use crate::wire::output::Numbers;

/// Small enough to stay in the processor's cache.
const PIECE_BYTES: usize = 64 << 10;

#[derive(Args)]
pub struct Source {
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
    /// With sum: how long a position may take. Unlike a server, it allows any time [default: 2000]
    #[arg(long, value_name = "MS")]
    budget_ms: Option<u64>,
}

#[derive(Args)]
pub struct Verdicts {
    /// The most winning moves to list
    #[arg(long, value_name = "COUNT", default_value_t = DEFAULT_LISTED_MOVES as u32, value_parser = value_parser!(u32).range(..=MAX_LISTED_MOVES as i64))]
    limit: u32,
    /// Add the position that the best move leaves
    #[arg(long)]
    after: bool,
    /// With string, counts are printed as strings
    #[arg(long, value_name = "FORM", default_value = "number", value_parser = ["number", "string"])]
    numbers: String,
}

struct Games(Vec<(Info, AnyGame)>);

impl GameVisitor for Games {
    fn visit<G: WireGame>(&mut self) {
        self.0.push((G::INFO, AnyGame::of::<G>()));
    }
}

impl Source {
    /// The game, which must be one that `fits` the `command`.
    fn game(&self, command: &str, fits: fn(&Info) -> bool) -> Result<(Info, AnyGame), String> {
        let mut games = Games(Vec::new());
        each_game(&mut games);
        games.0.retain(|(info, _)| fits(info));
        let names = listed(&games.0.iter().map(|(info, _)| info.name).collect::<Vec<_>>(), "or");
        let found = games.0.into_iter().find(|(info, _)| info.name.eq_ignore_ascii_case(&self.game));
        match found.ok_or_else(|| {
            format!("{command} does not take the game `{}`. Give {names}.", excerpt(&self.game))
        })? {
            (_, game)
                if !game.uses_tables && (self.rule.is_some() || self.misere || self.budget_ms.is_some()) =>
            {
                Err("--rule, --misere and --budget-ms are for the game `sum`.".to_owned())
            }
            found => Ok(found),
        }
    }

    fn time(&self) -> Duration {
        self.budget_ms.map_or(DEFAULT_BUDGET, Duration::from_millis)
    }

    /// Each call starts a new budget, with the same tables.
    fn resources(&self) -> impl Fn() -> Resources {
        let tables = Arc::new(Tables::new(ServiceConfig::default().table_memory));
        let time = self.time();
        move || Resources { tables: Arc::clone(&tables), budget: budget_lasting(time) }
    }
}

pub fn judge(source: &Source) -> Result<(), String> {
    let (info, _) = source.game("judge", |info| info.contest.is_some())?;
    let contest = info.contest.expect("it was chosen for that");
    if let (Some(example), None) = (contest.rule, &source.rule) {
        return Err(format!("give the rule of the heaps, such as --rule {example}."));
    }
    let play = source.rule.clone().map(|rule| Play { rule, misere: source.misere, time: source.time() });
    let mut input = Input::open(source.file.as_deref())?;
    let read = |piece: &mut Vec<u8>| input.take(PIECE_BYTES, piece).map_err(InputError::invalid);
    let output = judge_file(contest.judge(info.words), play.as_ref(), source.resources(), read);
    print(output.map_err(|InputError { detail, line, .. }| {
        line.map(|line| format!("line {line}: ")).unwrap_or_default() + &detail
    })?)
}

pub fn batch(source: &Source, Verdicts { limit, after, numbers }: &Verdicts) -> Result<(), String> {
    let (_, game) = source.game("batch", |_| true)?;
    let numbers = if numbers == "string" { Numbers::String } else { Numbers::Number };
    let options = VerdictOptions { limit: *limit as usize, after: *after, numbers, time: source.time() };
    let defaults = Defaults { rule: source.rule.clone(), misere: source.misere };
    let batch =
        Batch::new(&Input::open(source.file.as_deref())?.whole(MAX_BODY_MIB)?, game, defaults, options)
            .map_err(|error| error.detail)?;
    let (resources, mut place, mut has_refusal) = (source.resources(), Cursor::default(), false);
    print(std::iter::from_fn(|| {
        let piece = (!batch.is_over(place)).then(|| batch.piece(place, &resources()))?;
        (place, has_refusal) = (piece.end, has_refusal || piece.has_refusal);
        Some(piece.replies)
    }))?;
    if has_refusal { Err("some lines were refused. Their replies say why.".to_owned()) } else { Ok(()) }
}
