//! The Nim routes, made from the list of games.

mod judge;
mod verdict;

use std::sync::Arc;

use axum::response::IntoResponse;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::api::Api;
use super::body::KIB;
use super::extract::{Nothing, Query};
use super::operation::Operation;
use super::problem::Problem;
use super::reply::Json;
use crate::nim::{Game, GameVisitor, each_game};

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
}

/// Does work whose cost grows with `bytes` of input: on the spot if they are few, and otherwise off the async
/// threads, where it cannot hold up other requests.
async fn in_proportion<T: Send + 'static>(
    bytes: usize,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Problem> {
    if bytes <= 16 * KIB {
        Ok(work())
    } else {
        tokio::task::spawn_blocking(work).await.map_err(Problem::internal)
    }
}
