//! A session's board as text and as SVG.

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::Deserialize;
use utoipa::IntoParams;

use super::examples;
use super::sessions::operation;
use crate::games::cat::coach::enclosure::enclose;
use crate::games::cat::picture::{self, Marks};
use crate::games::cat::solver::Solver;
use crate::games::cat::strategy::perfect;
use crate::games::cat::{Game, Status, diagram};
use crate::http::Shared;
use crate::http::api::Api;
use crate::http::budget::{BudgetParam, Millis};
use crate::http::extract::{Nothing, Query, SessionId};
use crate::http::problem::Problem;
use crate::wire::input::{Whole, choices};

const SVG: &str = "image/svg+xml";

choices! {
    enum Overlay {
        Analysis = "analysis",
        Enclosure = "enclosure",
    }
}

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

pub fn register(api: &mut Api) {
    api.get(
        "/cat/sessions/{id}/board.txt",
        board_text,
        operation("get_board_text", "Draw the board as text", "`.` is open, `#` a wall, and `C` the cat.")
            .text_reply("text/plain", "The diagram.", &text(&examples::turn().session.game)),
    );
    api.get(
        "/cat/sessions/{id}/board.svg",
        board_svg,
        operation(
            "get_board_svg",
            "Draw the board as a picture",
            "It follows the viewer's light or dark theme.",
        )
        .query::<SvgParams>()
        .searches()
        .text_reply(SVG, "The picture.", r#"<svg xmlns="http://www.w3.org/2000/svg">…</svg>"#),
    );
}

fn text(game: &Game) -> String {
    diagram::draw(&game.position()).join("\n") + "\n"
}

async fn board_text(
    State(services): State<Shared>,
    SessionId(id): SessionId,
    _: Query<Nothing>,
) -> Result<String, Problem> {
    Ok(text(&services.sessions.get(id).await?.game))
}

async fn board_svg(
    State(services): State<Shared>,
    SessionId(id): SessionId,
    Query(SvgParams { overlay, budget_ms, .. }): Query<SvgParams>,
) -> Result<impl IntoResponse, Problem> {
    let game = services.sessions.get(id).await?.game;
    let position = game.position();
    let marks = match overlay {
        Some(overlay) => {
            BudgetParam { budget_ms }.search(&services, move |solver| marks(solver, &game, overlay)).await?
        }
        None => Marks::default(),
    };
    Ok(([(CONTENT_TYPE, SVG)], picture::draw(&position, &marks)))
}

fn marks(solver: &mut Solver, game: &Game, overlay: Overlay) -> Marks {
    let position = game.position();
    match overlay {
        Overlay::Analysis if game.status() != Status::Playing => Marks::default(),
        Overlay::Analysis => {
            let best = perfect::choose(solver, &position).map(|choice| choice.cell);
            let moves = solver.winning_moves(&position);
            Marks { winning: moves.winning, unknown: moves.unknown, best, ..Marks::default() }
        }
        Overlay::Enclosure => {
            let found = enclose(solver, &position, game.rule(), None);
            let ring = found.ring.map_or_else(Vec::new, |ring| ring.cells().to_vec());
            Marks { ring, ring_holds: found.holds == Some(true), best: found.best_move, ..Marks::default() }
        }
    }
}
