//! Questions about a game: `POST /cat/{name}` for a body, and `GET /cat/sessions/{id}/{name}` for a session.

use axum::extract::State;
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{examples, sessions};
use crate::games::budget::Budget;
use crate::games::cat::Game;
use crate::games::cat::solver::Solver;
use crate::http::api::Api;
use crate::http::budget::BudgetParam;
use crate::http::extract::{GameJson, Query, SessionId};
use crate::http::operation::Operation;
use crate::http::problem::{Problem, ProblemCode};
use crate::http::reply::Json;
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::cat::questions::{self, ask, continue_enclosure};
use crate::service::cat::setup;
use crate::wire::cat::answers::{Analysis, Enclosure, Hint, OfSession, Review, Verdict};
use crate::wire::cat::{EnclosureRequest, GameBody, diagram};
use crate::wire::output::encode;

pub const TAG: &str = "Cat positions";

pub const VERDICT: Question<Verdict> = Question {
    name: "verdict",
    summary: "Say who wins",
    description: "The winner with best play on both sides. It is the same under either win rule.",
    answer: questions::verdict,
};

pub const HINT: Question<Hint> = Question {
    name: "hint",
    summary: "Get a hint",
    description: "The move that `perfect` would play for the side to move.",
    answer: questions::hint,
};

pub const ANALYSIS: Question<Analysis> = Question {
    name: "analysis",
    summary: "Analyse the position",
    description: "The verdict, every winning move, how close the game is, and how it goes with best play.",
    answer: questions::analysis,
};

pub const ENCLOSURE: Question<Enclosure> = Question {
    name: "enclosure",
    summary: "Plan a ring around the cat",
    description: "A wide ring through the existing walls. It holds whenever the catcher can win, and one that needs no \
                  walls but its own is preferred. On a lost board it is the best try.",
    answer: questions::enclosure,
};

pub const REVIEW: Question<Review> = Question {
    name: "review",
    summary: "Review the game",
    description: "Who was winning after each move of a finished or running game, which moves gave a win away, and \
                  what was better.",
    answer: questions::review,
};

pub struct Question<A> {
    /// The last part of the route.
    name: &'static str,
    summary: &'static str,
    description: &'static str,
    answer: fn(&mut Solver, &Game) -> A,
}

impl<A: Serialize + ToSchema + Send + 'static> Question<A> {
    /// Registers `POST /cat/{name}`.
    pub fn about_body(&self, api: &mut Api) {
        let answer = self.answer;
        let handler = async move |State(state): State<AppState>,
                                  caller: Caller,
                                  Query(budget): Query<BudgetParam>,
                                  GameJson(body): GameJson<GameBody>| {
            Ok::<_, Problem>(Json(
                ask(&state.services, &caller, setup::game(&body)?, budget.time(), answer).await?,
            ))
        };
        api.post(&format!("/cat/{}", self.name), handler, self.body_operation::<GameBody>());
    }

    /// Registers `GET /cat/sessions/{id}/{name}`.
    pub fn about_session(&self, api: &mut Api) {
        let (answer, session) = (self.answer, examples::turn().session);
        let handler = async move |State(state): State<AppState>,
                                  caller: Caller,
                                  SessionId(id): SessionId,
                                  Query(budget): Query<BudgetParam>| {
            let session = state.services.sessions.get_for_help(&caller, id).await?;
            let answer = ask(&state.services, &caller, session.game().clone(), budget.time(), answer).await?;
            Ok::<_, Problem>(Json(OfSession { answer, version: session.version() }))
        };
        let example = OfSession { answer: self.example(session.game()), version: session.version() };
        let operation =
            sessions::help_operation(&format!("session_{}", self.name), self.summary, self.description)
                .searches()
                .reply::<OfSession<A>>("The answer.", example);
        api.get(&format!("/cat/sessions/{{id}}/{}", self.name), handler, operation);
    }

    /// The description of `POST /cat/{name}`, with a body of type `B`.
    fn body_operation<B: ToSchema>(&self) -> Operation {
        let game = examples::turn().session.game().clone();
        let body = json!({"board": diagram::draw(game.start()), "moves": game.moves().collect::<Vec<_>>()});
        Operation::new(TAG, &format!("position_{}", self.name), self.summary, self.description)
            .searches()
            .body::<B>(&body.to_string())
            .reply::<A>("The answer.", self.example(&game))
            .errors(&[ProblemCode::OffBoard])
    }

    fn example(&self, game: &Game) -> Value {
        let answer = encode(&(self.answer)(&mut Solver::new(Budget::unlimited()), game));
        let mut example: Value = serde_json::from_slice(&answer).expect("an answer is JSON");
        // The spec is the same on every run, so it cannot show a measured cost.
        if let Some(search) = example.get_mut("search") {
            *search = json!({"nodes": 40, "micros": 90});
        }
        example
    }
}

/// Registers `POST /cat/enclosure`, whose body may also hold the last ring.
pub fn register_enclosure(api: &mut Api) {
    api.post("/cat/enclosure", enclosure, ENCLOSURE.body_operation::<EnclosureRequest>());
}

async fn enclosure(
    State(state): State<AppState>,
    caller: Caller,
    Query(budget): Query<BudgetParam>,
    GameJson(request): GameJson<EnclosureRequest>,
) -> Result<Json<Enclosure>, Problem> {
    Ok(Json(continue_enclosure(&state.services, &caller, request, budget.time()).await?))
}
