//! A board as text and as SVG.

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::Deserialize;
use utoipa::IntoParams;

use super::examples;
use super::questions::TAG;
use super::sessions::{help_operation, operation};
use crate::games::cat::Game;
use crate::http::api::Api;
use crate::http::budget::{BudgetParam, Millis};
use crate::http::extract::{GameJson, NoFields, Query, SessionId};
use crate::http::operation::Operation;
use crate::http::problem::{Problem, ProblemCode};
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::cat::questions::picture;
use crate::service::cat::setup;
use crate::wire::cat::picture::Overlay;
use crate::wire::cat::{GameBody, diagram};
use crate::wire::input::Whole;

const SVG: &str = "image/svg+xml";
const SUMMARY: &str = "Draw the board as a picture";
const DESCRIPTION: &str = "It follows the viewer's light or dark theme.";
const EXAMPLE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg">…</svg>"#;

#[derive(Deserialize, IntoParams)]
struct SvgParams {
    /// `analysis` puts a dot on each winning move, and `enclosure` draws the ring, dashed unless it holds.
    /// Both put a star on the best move.
    #[param(inline)]
    overlay: Option<Overlay>,
    /// Ignored. Browsers keep an image by its address, so put the session's `version` here to see each change.
    #[serde(rename = "version")]
    #[param(value_type = Option<u64>)]
    _version: Option<Whole<{ u64::MAX }>>,
    #[param(ignore)]
    budget_ms: Option<Millis>,
}

#[derive(Deserialize, IntoParams)]
struct BodyParams {
    /// `analysis` puts a dot on each winning move, and `enclosure` draws the ring, dashed unless it holds.
    /// Both put a star on the best move.
    #[param(inline)]
    overlay: Option<Overlay>,
    #[param(ignore)]
    budget_ms: Option<Millis>,
}

pub fn register_body(api: &mut Api) {
    let operation = Operation::new(TAG, "position_svg", SUMMARY, DESCRIPTION)
        .query::<BodyParams>()
        .searches()
        .body::<GameBody>(examples::NEW_SESSION)
        .text_reply(SVG, "The picture.", EXAMPLE)
        .errors(&[ProblemCode::OffBoard]);
    api.post("/cat/board.svg", svg_of_body, operation);
}

pub fn register_session(api: &mut Api) {
    api.get(
        "/cat/sessions/{id}/board.txt",
        board_text,
        operation("get_board_text", "Draw the board as text", "`.` is open, `#` a wall, and `C` the cat.")
            .text_reply("text/plain", "The diagram.", &text(examples::turn().session.game())),
    );
    api.get(
        "/cat/sessions/{id}/board.svg",
        board_svg,
        help_operation("get_board_svg", SUMMARY, DESCRIPTION).query::<SvgParams>().searches().text_reply(
            SVG,
            "The picture.",
            EXAMPLE,
        ),
    );
}

fn text(game: &Game) -> String {
    diagram::draw(&game.position()).join("\n") + "\n"
}

async fn board_text(
    State(state): State<AppState>,
    caller: Caller,
    SessionId(id): SessionId,
    _: Query<NoFields>,
) -> Result<String, Problem> {
    Ok(text(state.services.sessions.get(&caller, id).await?.game()))
}

async fn board_svg(
    State(state): State<AppState>,
    caller: Caller,
    SessionId(id): SessionId,
    Query(SvgParams { overlay, budget_ms, .. }): Query<SvgParams>,
) -> Result<impl IntoResponse, Problem> {
    let sessions = &state.services.sessions;
    let game = if overlay.is_some() {
        sessions.get_for_help(&caller, id).await
    } else {
        sessions.get(&caller, id).await
    }?
    .game()
    .clone();
    let svg = picture(&state.services, &caller, game, overlay, BudgetParam { budget_ms }.time()).await?;
    Ok(([(CONTENT_TYPE, SVG)], svg))
}

async fn svg_of_body(
    State(state): State<AppState>,
    caller: Caller,
    Query(BodyParams { overlay, budget_ms }): Query<BodyParams>,
    GameJson(body): GameJson<GameBody>,
) -> Result<impl IntoResponse, Problem> {
    let svg =
        picture(&state.services, &caller, setup::game(&body)?, overlay, BudgetParam { budget_ms }.time())
            .await?;
    Ok(([(CONTENT_TYPE, SVG)], svg))
}
