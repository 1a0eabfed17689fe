//! The arguments that name a Nim game, and the rule of its heaps.

use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use crate::games::nim::values::{Resources, Rule, TableCache};
use crate::service::nim::AnyGame;
use crate::service::{DEFAULT_BUDGET, ServiceConfig, budget_lasting};
use crate::wire::input::text::{excerpt, listed};
use crate::wire::nim::contest::Contest;
use crate::wire::nim::{GameInfo, GameVisitor, WireGame, each_game};

// The arguments that `judge`, `batch` and `generate` share. This is not a doc comment, because clap would show it as
// their help.
#[derive(Args)]
pub(crate) struct GameFlags {
    /// The game, such as classic or sum
    game: String,
    /// With sum: the rule of the heaps, such as bash:3
    #[arg(long)]
    pub(super) rule: Option<Rule>,
    /// With sum: whoever moves last loses
    #[arg(long)]
    pub(super) misere: bool,
    /// With sum: how long a position may take. There is no upper limit [default: 2000]
    #[arg(long, value_name = "MS")]
    budget_ms: Option<u64>,
}

/// A visitor that collects every game, with its description.
struct GameCollector(Vec<(GameInfo, AnyGame)>);

impl GameVisitor for GameCollector {
    fn visit<G: WireGame>(&mut self) {
        self.0.push((G::INFO, AnyGame::of::<G>()));
    }
}

impl GameFlags {
    /// Looks the game up among those that `command` supports, and checks that the flags apply to that game.
    pub(super) fn look_up(
        &self,
        command: &str,
        supports: fn(&GameInfo) -> bool,
    ) -> Result<(GameInfo, AnyGame), String> {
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

    /// Looks the game up among those that have a contest format, and checks that it has a rule if it needs one.
    pub(super) fn contest_game(&self, command: &str) -> Result<(GameInfo, AnyGame, Contest), String> {
        let (info, game) = self.look_up(command, |info| info.contest.is_some())?;
        let contest = info.contest.expect("only games with a contest were offered");
        // A contest has a rule only if its game needs one. The user must still choose, so that rule is only an example.
        if let Some(example) = contest.rule
            && self.rule.is_none()
        {
            return Err(format!("give the rule of the heaps, such as --rule {example}."));
        }
        Ok((info, game, contest))
    }

    pub(super) fn budget_time(&self) -> Duration {
        self.budget_ms.map_or(DEFAULT_BUDGET, Duration::from_millis)
    }
}

/// Returns a function that makes `Resources`. Each call starts a new budget of `time`, but all calls share one cache of
/// tables.
pub(super) fn resource_factory(time: Duration) -> impl Fn() -> Resources {
    let tables = Arc::new(TableCache::new(ServiceConfig::default().table_memory));
    move || Resources { tables: Arc::clone(&tables), budget: budget_lasting(time) }
}
