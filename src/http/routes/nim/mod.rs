//! The Nim routes, which are made from the list of games.

mod batch;
mod curl_mistakes;
mod judge;
mod judge_params;
mod values;
mod verdict;

use std::sync::LazyLock;

use verdict::TAG;

use crate::http::api::Api;
use crate::http::extract::{NoFields, Query};
use crate::http::operation::Operation;
use crate::http::reply::Json;
use crate::service::nim::AnyGame;
use crate::wire::nim::{GameList, GameVisitor, WireGame, each_game};

pub(crate) fn register(api: &mut Api) {
    each_game(api);
    api.get("/nim", list_games, describe_list_games());
    values::register(api);
}

/// Visiting a game adds its routes.
impl GameVisitor for Api {
    fn visit<G: WireGame>(&mut self) {
        verdict::register::<G>(self);
        batch::register(self, &G::INFO, AnyGame::of::<G>());
        if let Some(contest) = G::INFO.contest {
            judge::register(self, &G::INFO, contest, AnyGame::of::<G>());
        }
    }
}

static GAMES: LazyLock<GameList> = LazyLock::new(GameList::all);

fn describe_list_games() -> Operation {
    Operation::new(TAG, "list_games", "List the games", "Each game's route, its rules, and an example body.")
        .reply::<GameList>("The games.", &*GAMES)
}

async fn list_games(_: Query<NoFields>) -> Json<&'static GameList> {
    Json(&GAMES)
}
