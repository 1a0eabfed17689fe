//! `POST /cat/proof` and `GET /cat/sessions/{id}/proof`: who wins, and why.

use axum::extract::State;
use serde_json::json;

use super::questions::TAG;
use super::{examples, sessions};
use crate::games::budget::Budget;
use crate::games::cat::Game;
use crate::http::api::Api;
use crate::http::budget::BudgetParam;
use crate::http::extract::{GameJson, Query, SessionId};
use crate::http::operation::Operation;
use crate::http::problem::{Problem, ProblemCode};
use crate::http::reply::Encoded;
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::cat::{find_proof, proof_of, setup};
use crate::wire::cat::answers::OfSession;
use crate::wire::cat::proof::ProofView;
use crate::wire::cat::{GameBody, diagram};

const SUMMARY: &str = "Prove who wins";
const DESCRIPTION: &str = "The winner, with lemmas that a short program can check without a search. `nimcat check` is \
                           one. A proof of more than 200,000 lemmas is `limit_exceeded`.";
const REPLY: &str = "The proof.";

fn example(game: &Game) -> ProofView {
    proof_of(Budget::unlimited(), game).expect("the example is small")
}

pub fn register_body(api: &mut Api) {
    let game = examples::turn().session.game().clone();
    let operation = Operation::new(TAG, "position_proof", SUMMARY, DESCRIPTION)
        .searches()
        .body::<GameBody>(&json!({"board": diagram::draw(&game.position())}).to_string())
        .reply::<ProofView>(REPLY, example(&game))
        .errors(&[ProblemCode::OffBoard]);
    api.post("/cat/proof", of_body, operation);
}

pub fn register_session(api: &mut Api) {
    let session = examples::turn().session;
    let operation = sessions::help_operation("session_proof", SUMMARY, DESCRIPTION)
        .searches()
        .reply::<OfSession<ProofView>>(
            REPLY,
            OfSession { answer: example(session.game()), version: session.version() },
        );
    api.get("/cat/sessions/{id}/proof", of_session, operation);
}

async fn of_body(
    State(state): State<AppState>,
    caller: Caller,
    Query(budget): Query<BudgetParam>,
    GameJson(body): GameJson<GameBody>,
) -> Result<Encoded, Problem> {
    let proof = find_proof(&state.services, &caller, setup::game(&body)?, None, budget.time()).await?;
    Ok(Encoded(proof.into()))
}

async fn of_session(
    State(state): State<AppState>,
    caller: Caller,
    SessionId(id): SessionId,
    Query(budget): Query<BudgetParam>,
) -> Result<Encoded, Problem> {
    let session = state.services.sessions.get_for_help(&caller, id).await?;
    let proof =
        find_proof(&state.services, &caller, session.game().clone(), Some(session.version()), budget.time())
            .await?;
    Ok(Encoded(proof.into()))
}
