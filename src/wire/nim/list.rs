//! The one list of games. The routes, the spec and `GET /nim` all come from it.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::game::{Info, WireGame};
use crate::games::nim as games;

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

pub trait GameVisitor {
    fn visit<G: WireGame>(&mut self);
}

impl Info {
    /// Where to post a position.
    pub fn route(&self) -> String {
        format!("/nim/{}", self.name)
    }

    /// Where to post a contest input file.
    pub fn judge_route(&self) -> String {
        self.route() + "/judge"
    }
}

#[derive(Serialize, ToSchema)]
pub struct GameList {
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
    /// Where to post a contest input file of `problem`.
    route: String,
    /// The contest problem whose format it reads.
    problem: &'static str,
    /// A small input file.
    example: &'static str,
}

impl GameList {
    pub fn all() -> Self {
        let mut list = Self { games: Vec::new() };
        each_game(&mut list);
        list
    }
}

impl GameVisitor for GameList {
    fn visit<G: WireGame>(&mut self) {
        let Info { name, title, rules, example, contest, .. } = G::INFO;
        let judge = contest.map(|contest| JudgeEntry {
            route: G::INFO.judge_route()
                + &contest.rule.map(|rule| format!("?rule={rule}")).unwrap_or_default(),
            problem: contest.problem,
            example: contest.example,
        });
        let example = serde_json::from_str(example).expect("a game's example is JSON");
        self.games.push(GameEntry { name, title, route: G::INFO.route(), rules, example, judge });
    }
}
