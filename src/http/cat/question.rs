//! Questions about a game that are asked the same way with and without a session.

use std::borrow::Cow;

use axum::extract::State;
use serde::Serialize;
use utoipa::openapi::schema::{AllOfBuilder, ObjectBuilder, Type};
use utoipa::openapi::{Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::game_body::GameBody;
use super::{POSITIONS_TAG, examples, sessions};
use crate::games::cat::solver::{Budget, Solver};
use crate::games::cat::{Game, diagram};
use crate::http::Shared;
use crate::http::api::Api;
use crate::http::budget::BudgetParam;
use crate::http::extract::{Query, SessionId, SmallJson};
use crate::http::operation::Operation;
use crate::http::problem::{Code, Problem};
use crate::http::reply::Json;

/// The reply to a question about a game.
pub trait Answer: Serialize + ToSchema + Send + Sized + 'static {
    /// The last part of the route.
    const NAME: &str;
    const SUMMARY: &str;
    const DESCRIPTION: &str;

    fn work_out(solver: &mut Solver, game: &Game) -> Self;

    /// The answer for the spec's example game.
    fn example(game: &Game) -> Self {
        Self::work_out(&mut Solver::new(Budget::unlimited()), game)
    }
}

/// An answer, and the state of the session that it is about.
#[derive(Serialize)]
struct OfSession<A> {
    #[serde(flatten)]
    answer: A,
    version: u64,
}

impl<A: ToSchema> PartialSchema for OfSession<A> {
    fn schema() -> RefOr<Schema> {
        let version = ObjectBuilder::new()
            .schema_type(Type::Integer)
            .description(Some("The session's `version` when the question was asked."));
        let own = ObjectBuilder::new().property("version", version).required("version");
        AllOfBuilder::new().item(Ref::from_schema_name(A::name())).item(own).into()
    }
}

impl<A: ToSchema> ToSchema for OfSession<A> {
    fn name() -> Cow<'static, str> {
        format!("Session{}", A::name()).into()
    }

    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.push((A::name().into(), A::schema()));
        A::schemas(schemas);
    }
}

/// The description of `POST /cat/{name}`, with a body of type `B`.
pub fn operation<A: Answer, B: ToSchema>() -> Operation {
    let game = examples::turn().session.game;
    Operation::new(POSITIONS_TAG, &format!("position_{}", A::NAME), A::SUMMARY, A::DESCRIPTION)
        .searches()
        .body::<B>(&serde_json::json!({"board": diagram::draw(game.start()), "moves": game.moves().collect::<Vec<_>>()}).to_string())
        .reply::<A>("The answer.", A::example(&game))
        .errors(&[Code::OffBoard])
}

/// Registers `POST /cat/{name}`.
pub fn stateless<A: Answer>(api: &mut Api) {
    api.post(&format!("/cat/{}", A::NAME), about_body::<A>, operation::<A, GameBody>());
}

/// Registers `GET /cat/sessions/{id}/{name}`.
pub fn of_session<A: Answer>(api: &mut Api) {
    let session = examples::turn().session;
    let example = OfSession { answer: A::example(&session.game), version: session.version };
    let operation = sessions::operation(&format!("session_{}", A::NAME), A::SUMMARY, A::DESCRIPTION)
        .searches()
        .reply::<OfSession<A>>("The answer.", example);
    api.get(&format!("/cat/sessions/{{id}}/{}", A::NAME), about_session::<A>, operation);
}

async fn about_body<A: Answer>(
    State(services): State<Shared>,
    Query(budget): Query<BudgetParam>,
    SmallJson(body): SmallJson<GameBody>,
) -> Result<Json<A>, Problem> {
    let game = body.game()?;
    Ok(Json(budget.search(&services, move |solver| A::work_out(solver, &game)).await?))
}

async fn about_session<A: Answer>(
    State(services): State<Shared>,
    SessionId(id): SessionId,
    Query(budget): Query<BudgetParam>,
) -> Result<Json<OfSession<A>>, Problem> {
    let session = services.sessions.get(id).await?;
    let answer = budget.search(&services, move |solver| A::work_out(solver, &session.game)).await?;
    Ok(Json(OfSession { answer, version: session.version }))
}
