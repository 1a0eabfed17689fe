//! The Nim routes, made from the list of games.

mod judge;
mod values;
mod verdict;

use std::sync::Arc;

use axum::response::IntoResponse;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::Services;
use super::api::Api;
use super::body::Room;
use super::budget::BudgetParam;
use super::extract::{Nothing, Query};
use super::operation::Operation;
use super::problem::{Code, Problem};
use super::reply::{Encoded, Json, encode, encode_with_quoted_counts};
use crate::games::nim::{Game, GameVisitor, Means, each_game};
use crate::wire::input::choices;

const TAG: &str = "Nim";

#[derive(Serialize, ToSchema)]
struct GameList {
    games: Vec<GameEntry>,
}

#[derive(Serialize, ToSchema)]
struct GameEntry {
    name: &'static str,
    title: &'static str,
    /// Where to post a position.
    route: String,
    rules: &'static str,
    /// A body for `route`.
    #[schema(value_type = Object)]
    example: Value,
    /// `null` if the game reads no contest files.
    #[schema(required)]
    judge: Option<JudgeEntry>,
}

#[derive(Serialize, ToSchema)]
struct JudgeEntry {
    /// Where to post a contest input file.
    route: String,
    /// The contest problem whose format it reads.
    problem: &'static str,
    /// A small input file.
    example: &'static str,
}

struct Registrar<'a> {
    api: &'a mut Api,
    games: Vec<GameEntry>,
}

impl GameVisitor for Registrar<'_> {
    fn visit<G: Game>(&mut self) {
        let route = format!("/nim/{}", G::NAME);
        verdict::register::<G>(self.api, &route);
        let judge = G::CONTEST.map(|contest| {
            let route = format!("{route}/judge");
            judge::register::<G>(self.api, &route, contest);
            JudgeEntry { route, problem: contest.problem, example: contest.example }
        });
        let example = serde_json::from_str(G::EXAMPLE).expect("a game's example is JSON");
        self.games.push(GameEntry { name: G::NAME, title: G::TITLE, route, rules: G::RULES, example, judge });
    }
}

pub fn register(api: &mut Api) {
    let mut registrar = Registrar { api, games: Vec::new() };
    each_game(&mut registrar);
    let list = Arc::new(GameList { games: registrar.games });
    let operation = Operation::new(
        TAG,
        "list_games",
        "List the games",
        "Each game's route, its rules, and an example body.",
    )
    .reply::<GameList>("The games.", &*list);
    api.get("/nim", async move |_: Query<Nothing>| Json(&*list).into_response(), operation);
    values::register(api);
}

choices! {
    enum Numbers {
        Number = "number",
        String = "string",
    }
}

impl Numbers {
    /// Writes a reply, which can be far larger than its request, and so must fit in `room`.
    fn reply(numbers: Option<Self>, reply: &impl Serialize, room: Room) -> Result<Encoded, Problem> {
        let bytes =
            if numbers == Some(Self::String) { encode_with_quoted_counts(reply) } else { encode(reply) };
        room.keep(bytes).map(Encoded)
    }
}

/// Does work that computes tables, in the solver's pool.
async fn tabulate(
    services: &Services,
    budget: BudgetParam,
    work: impl FnOnce(&Means) -> Result<Encoded, Problem> + Send + 'static,
) -> Result<Encoded, Problem> {
    let tables = Arc::clone(&services.means.tables);
    match services.pool.run(Some(budget.time()), move |budget| work(&Means { tables, budget })).await? {
        // The budget was cut short, so another replica may well manage.
        Err(problem) if problem.code() == Code::LimitExceeded && services.pool.is_closed() => {
            Err(Problem::stopping())
        }
        outcome => outcome,
    }
}
