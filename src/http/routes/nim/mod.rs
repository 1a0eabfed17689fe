//! The Nim routes, made from the list of games.

mod batch;
mod judge;
mod values;
mod verdict;

use std::sync::Arc;

use axum::response::IntoResponse;
use verdict::TAG;

use crate::http::api::Api;
use crate::http::extract::{NoFields, Query};
use crate::http::operation::Operation;
use crate::http::reply::Json;
use crate::service::nim::AnyGame;
use crate::wire::nim::{GameList, GameVisitor, WireGame, each_game};

impl GameVisitor for Api {
    fn visit<G: WireGame>(&mut self) {
        verdict::register::<G>(self, &G::INFO.route());
        batch::register(self, &G::INFO, AnyGame::of::<G>());
        if let Some(contest) = G::INFO.contest {
            judge::register(self, &G::INFO, contest);
        }
    }
}

pub fn register(api: &mut Api) {
    each_game(api);
    let list = Arc::new(GameList::all());
    let operation = Operation::new(
        TAG,
        "list_games",
        "List the games",
        "Each game's route, its rules, and an example body.",
    )
    .reply::<GameList>("The games.", &*list);
    api.get("/nim", async move |_: Query<NoFields>| Json(&*list).into_response(), operation);
    values::register(api);
}
