//! A board as text and as SVG.

use std::time::Duration;

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use utoipa::IntoParams;

use super::asking::TAG;
use super::examples;
use super::sessions::{help_operation, operation};
use crate::games::cat::Game;
use crate::http::api::Api;
use crate::http::budget::{Millis, budget_or_default};
use crate::http::extract::{GameJson, NoFields, Query, SessionId};
use crate::http::operation::Operation;
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::cat::questions::MARKS;
use crate::service::cat::{MarksInput, setup};
use crate::service::problem::{Problem, ProblemCode};
use crate::wire::cat::picture::{self, Marks, Overlay};
use crate::wire::cat::{GameBody, diagram};
use crate::wire::input::Whole;

const SVG: &str = "image/svg+xml";
const SVG_SUMMARY: &str = "Draw the board as a picture";
const SVG_DESCRIPTION: &str = "The picture follows the viewer's light or dark theme.";
const SVG_EXAMPLE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg">…</svg>"#;

pub(crate) fn register_for_session(api: &mut Api) {
    api.get("/cat/sessions/{id}/board.txt", session_text, describe_session_text());
    api.get("/cat/sessions/{id}/board.svg", session_svg, describe_session_svg());
}

pub(crate) fn register_for_body(api: &mut Api) {
    api.post("/cat/board.svg", body_svg, describe_body_svg());
}

fn describe_session_text() -> Operation {
    let example = draw_text(examples::turn().session.game());
    operation("get_board_text", "Draw the board as text", "`.` is open, `#` a wall, and `C` the cat.")
        .text_reply("text/plain", "The diagram.", &example)
}

async fn session_text(
    State(state): State<AppState>,
    caller: Caller,
    SessionId(id): SessionId,
    _: Query<NoFields>,
) -> Result<String, Problem> {
    let session = state.services.sessions.get(&caller, id).await?;
    Ok(draw_text(session.game()))
}

#[derive(Deserialize, IntoParams)]
struct SessionSvgParams {
    /// `analysis` puts a dot on each winning move. `enclosure` draws the catcher's ring around the cat, dashed unless
    /// the ring is proved to hold the cat. Both put a star on the best move.
    #[param(inline)]
    overlay: Option<Overlay>,
    /// The server ignores this. Browsers cache an image by its address, so put the session's `version` here to see
    /// each change.
    #[serde(rename = "version")]
    #[param(value_type = Option<u64>)]
    _version: Option<Whole<{ u64::MAX }>>,
    // `takes_budget` describes this parameter in the spec.
    #[param(ignore)]
    budget_ms: Option<Millis>,
}

fn describe_session_svg() -> Operation {
    help_operation("get_board_svg", SVG_SUMMARY, SVG_DESCRIPTION)
        .query::<SessionSvgParams>()
        .takes_budget()
        .text_reply(SVG, "The picture.", SVG_EXAMPLE)
}

async fn session_svg(
    State(state): State<AppState>,
    caller: Caller,
    SessionId(id): SessionId,
    Query(params): Query<SessionSvgParams>,
) -> Result<Response, Problem> {
    let sessions = &state.services.sessions;
    // An overlay is help from the solver, which a ranked game refuses.
    let session = match params.overlay {
        Some(_) => sessions.get_for_help(&caller, id).await?,
        None => sessions.get(&caller, id).await?,
    };
    draw_svg(&state, &caller, session.game().clone(), params.overlay, budget_or_default(params.budget_ms))
        .await
}

#[derive(Deserialize, IntoParams)]
struct BodySvgParams {
    /// `analysis` puts a dot on each winning move. `enclosure` draws the catcher's ring around the cat, dashed unless
    /// the ring is proved to hold the cat. Both put a star on the best move.
    #[param(inline)]
    overlay: Option<Overlay>,
    // `takes_budget` describes this parameter in the spec.
    #[param(ignore)]
    budget_ms: Option<Millis>,
}

fn describe_body_svg() -> Operation {
    Operation::new(TAG, "position_svg", SVG_SUMMARY, SVG_DESCRIPTION)
        .query::<BodySvgParams>()
        .takes_budget()
        .body::<GameBody>(examples::NEW_SESSION_BODY)
        .text_reply(SVG, "The picture.", SVG_EXAMPLE)
        .errors(&[ProblemCode::OffBoard])
}

async fn body_svg(
    State(state): State<AppState>,
    caller: Caller,
    Query(params): Query<BodySvgParams>,
    GameJson(body): GameJson<GameBody>,
) -> Result<Response, Problem> {
    let game = setup::game(&body)?;
    draw_svg(&state, &caller, game, params.overlay, budget_or_default(params.budget_ms)).await
}

fn draw_text(game: &Game) -> String {
    diagram::draw(&game.position()).join("\n") + "\n"
}

async fn draw_svg(
    state: &AppState,
    caller: &Caller,
    game: Game,
    overlay: Option<Overlay>,
    time: Duration,
) -> Result<Response, Problem> {
    let position = game.position();
    let marks = match overlay {
        Some(overlay) => {
            MARKS.ask(&state.services.scheduler, caller, MarksInput { game, overlay }, time).await?
        }
        None => Marks::default(),
    };
    Ok(([(CONTENT_TYPE, SVG)], picture::draw(&position, &marks)).into_response())
}
