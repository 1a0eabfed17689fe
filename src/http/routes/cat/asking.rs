//! How a [`Question`] becomes routes. `POST /cat/{name}` asks it about the game in the request's body, and
//! `GET /cat/sessions/{id}/{name}` asks it about a session's game.

use std::time::Duration;

use axum::extract::State;
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{examples, sessions};
use crate::games::budget::Budget;
use crate::http::api::Api;
use crate::http::budget::BudgetParam;
use crate::http::extract::{GameJson, Query, SessionId};
use crate::http::operation::Operation;
use crate::http::reply::Encoded;
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::cat::Question;
use crate::service::cat::setup::FromBody;
use crate::service::problem::{Problem, ProblemCode};
use crate::service::sessions::Session;
use crate::wire::cat::answers::OfSession;
use crate::wire::cat::diagram;
use crate::wire::output::encode;

pub(crate) const TAG: &str = "Cat positions";

/// A question of the service, with the words that describe it in the spec.
pub(crate) struct QuestionRoute<Input: 'static, Answer: 'static> {
    pub question: &'static Question<Input, Answer>,
    pub summary: &'static str,
    pub description: &'static str,
}

impl<Input, Answer> QuestionRoute<Input, Answer>
where
    Input: FromBody<Body: ToSchema + Send> + for<'a> From<&'a Session> + Send + Sync,
    Answer: Serialize + ToSchema + Send,
{
    pub(crate) fn describe_for_body(&self) -> Operation {
        let session = examples::turn().session;
        let game = session.game();
        let body = json!({"board": diagram::draw(game.start()), "moves": game.moves().collect::<Vec<_>>()});
        Operation::new(TAG, &format!("position_{}", self.question.name), self.summary, self.description)
            .takes_budget()
            .body::<Input::Body>(&body.to_string())
            .reply::<Answer>("The answer.", self.example_answer(&session))
            .errors(&[ProblemCode::OffBoard])
    }

    /// Adds `POST /cat/{name}`.
    pub(crate) fn register_for_body(&self, api: &mut Api) {
        let question = self.question;
        let handler = async move |State(state): State<AppState>,
                                  caller: Caller,
                                  Query(budget): Query<BudgetParam>,
                                  GameJson(body): GameJson<Input::Body>| {
            answer_body(question, &state, &caller, body, budget.time()).await
        };
        api.post(&format!("/cat/{}", question.name), handler, self.describe_for_body());
    }

    pub(crate) fn describe_for_session(&self) -> Operation {
        let session = examples::turn().session;
        let example = OfSession { answer: self.example_answer(&session), version: session.version() };
        sessions::help_operation(&format!("session_{}", self.question.name), self.summary, self.description)
            .reply::<OfSession<Answer>>("The answer.", example)
    }

    /// Adds `GET /cat/sessions/{id}/{name}`.
    pub(crate) fn register_for_session(&self, api: &mut Api) {
        let question = self.question;
        let handler = async move |State(state): State<AppState>,
                                  caller: Caller,
                                  SessionId(id): SessionId,
                                  Query(budget): Query<BudgetParam>| {
            let services = &state.services;
            let session = services.sessions.get_for_help(&caller, id).await?;
            let input = Input::from(&session);
            let version = Some(session.version());
            let json =
                question.ask_for_json(&services.scheduler, &caller, input, budget.time(), version).await?;
            Ok::<_, Problem>(Encoded(json.into()))
        };
        let path = format!("/cat/sessions/{{id}}/{}", question.name);
        api.get(&path, handler, self.describe_for_session().takes_budget());
    }

    /// The real answer for the session that the spec's examples show.
    fn example_answer(&self, session: &Session) -> Value {
        let answer = (self.question.answer)(&Input::from(session), Budget::unlimited());
        let json = encode(&answer.expect("the example has an answer"));
        let mut example: Value = serde_json::from_slice(&json).expect("an answer is JSON");
        // The spec must be the same on every run, so it cannot show a measured cost.
        if let Some(search) = example.get_mut("search") {
            *search = json!({"nodes": 40, "micros": 90});
        }
        example
    }
}

/// Reads the input of `question` from a request's body, and answers it.
pub(crate) async fn answer_body<
    Input: FromBody + Send + Sync + 'static,
    Answer: Serialize + Send + 'static,
>(
    question: &Question<Input, Answer>,
    state: &AppState,
    caller: &Caller,
    body: Input::Body,
    time: Duration,
) -> Result<Encoded, Problem> {
    let input = Input::from_body(&body)?;
    let session_version = None;
    let json = question.ask_for_json(&state.services.scheduler, caller, input, time, session_version).await?;
    Ok(Encoded(json.into()))
}
