//! The one list of games. The routes, the spec and `GET /nim` all come from it.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::contest::Contest;
use super::game::{GameInfo, WireGame};
use crate::games::nim as games;

/// Calls `visitor` once for each game.
pub fn each_game(visitor: &mut impl GameVisitor) {
    visitor.visit::<games::classic::Classic>();
    visitor.visit::<games::misere::Misere>();
    visitor.visit::<games::matrix::Matrix>();
    visitor.visit::<games::calendar::Calendar>();
    visitor.visit::<games::staircase::Staircase>();
    visitor.visit::<games::wythoff::Wythoff>();
    visitor.visit::<games::moore::Moore>();
    visitor.visit::<games::fibonacci::Fibonacci>();
    visitor.visit::<games::sum::Sum>();
    visitor.visit::<games::euclid::Euclid>();
    visitor.visit::<games::graph::Graph>();
    visitor.visit::<games::hackenbush::Hackenbush>();
}

/// Something to do for each game. A closure would not serve, because each game is a different type.
pub trait GameVisitor {
    fn visit<G: WireGame>(&mut self);
}

impl GameInfo {
    /// Where to post a position.
    pub(crate) fn route(&self) -> String {
        format!("/nim/{}", self.name)
    }

    /// Where to post a contest input file.
    pub(crate) fn judge_route(&self) -> String {
        self.route() + "/judge"
    }
}

/// Every game that the server judges.
#[derive(Serialize, ToSchema)]
pub(crate) struct GameList {
    games: Vec<GameEntry>,
}

#[derive(Serialize, ToSchema)]
struct GameEntry {
    name: &'static str,
    title: &'static str,
    /// Where to post a position.
    route: String,
    rules: &'static str,
    /// An example of a body to post to `route`.
    #[schema(value_type = Object)]
    example: Value,
    /// How to have a contest input file judged. It is `null` if the game reads no such files.
    #[schema(required)]
    judge: Option<JudgeEntry>,
}

#[derive(Serialize, ToSchema)]
struct JudgeEntry {
    /// Where to post a contest input file of `problem`.
    route: String,
    /// The contest problem whose input format the route reads by default, or else the game's own name.
    problem: &'static str,
    /// A small input file.
    example: &'static str,
}

impl GameList {
    pub(crate) fn all() -> Self {
        let mut list = Self { games: Vec::new() };
        each_game(&mut list);
        list
    }
}

impl GameVisitor for GameList {
    fn visit<G: WireGame>(&mut self) {
        let info = G::INFO;
        self.games.push(GameEntry {
            name: info.name,
            title: info.title,
            route: info.route(),
            rules: info.rules,
            example: serde_json::from_str(info.example).expect("a game's example is JSON"),
            judge: info.contest.map(|contest| JudgeEntry::new(&info, contest)),
        });
    }
}

impl JudgeEntry {
    fn new(info: &GameInfo, contest: Contest) -> Self {
        let route = match contest.rule {
            Some(rule) => format!("{}?rule={rule}", info.judge_route()),
            None => info.judge_route(),
        };
        Self { route, problem: contest.problem, example: contest.example }
    }
}
