//! `POST /nim/{game}/batch`: a position on each line in, a verdict on each line out.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use utoipa::IntoParams;

use super::verdict::{BudgetedParams, MAX_BODY_BYTES, TAG, VerdictParams};
use crate::games::nim::values::{Resources, Rule};
use crate::http::api::Api;
use crate::http::body::BodyReader;
use crate::http::budget::Millis;
use crate::http::extract::{Query, Switch};
use crate::http::operation::Operation;
use crate::http::problem::Problem;
use crate::http::state::AppState;
use crate::service::nim::{self, AnyGame, Batch, Cursor, MAX_LISTED_MOVES, VerdictOptions};
use crate::wire::input::Whole;
use crate::wire::nim::{Defaults, Info};
use crate::wire::output::Numbers;

const NDJSON: &str = "application/x-ndjson";

/// The query of a sum's verdict, and defaults for its lines.
#[derive(Deserialize, IntoParams)]
struct SumBatchParams {
    /// The `rule` of each line that has none.
    #[param(inline, example = "bash:3")]
    rule: Option<Rule>,
    /// The `misere` of each line that has none.
    #[param(value_type = Option<bool>, default = false)]
    misere: Option<Switch>,
    #[param(ignore)]
    limit: Option<Whole<MAX_LISTED_MOVES>>,
    #[param(ignore)]
    after: Option<Switch>,
    #[param(ignore)]
    numbers: Option<Numbers>,
    #[param(ignore)]
    budget_ms: Option<Millis>,
}

impl SumBatchParams {
    fn split(self) -> (Defaults, VerdictOptions) {
        let Self { rule, misere, limit, after, numbers, budget_ms } = self;
        (
            Defaults { rule, misere: misere == Some(Switch::On) },
            BudgetedParams { limit, after, numbers, budget_ms }.into(),
        )
    }
}

pub fn register(api: &mut Api, info: &Info, game: AnyGame) {
    let description = format!(
        "Takes a body of `{}` on each line, in up to 32 MiB. For each line that is not blank, the reply has a line with \
         its verdict, or its problem and `line`. The query applies to each line, and so does any budget.",
        info.route()
    );
    let lines = example_lines(info, game);
    let example = Batch::new(lines.as_bytes(), game, Defaults::default(), VerdictOptions::default());
    let example = example.expect("the example is one body a line");
    let replies = example.piece(Cursor::default(), &Resources::default()).replies;
    let operation = Operation::new(
        TAG,
        &format!("batch_{}", info.name),
        &format!("{}: many positions", info.title),
        &description,
    )
    .query::<VerdictParams>()
    .text_body(&lines)
    .text_reply(NDJSON, "One line of JSON for each position.", &String::from_utf8_lossy(&replies));
    let route = info.route() + "/batch";
    if game.uses_tables {
        add_route(api, &route, game, SumBatchParams::split, operation.query::<SumBatchParams>().searches());
    } else {
        add_route(api, &route, game, |params: VerdictParams| (Defaults::default(), params.into()), operation);
    }
}

/// The game's example, and the position that its best move leaves.
fn example_lines(info: &Info, game: AnyGame) -> String {
    #[derive(Deserialize)]
    struct Verdict {
        after: Box<RawValue>,
    }
    let options = VerdictOptions { after: true, ..VerdictOptions::default() };
    let verdict = game.answer(info.example.as_bytes(), &Defaults::default(), options, &Resources::default());
    let verdict = verdict.expect("a game's example is valid");
    let Verdict { after } = serde_json::from_slice(&verdict).expect("the verdict was asked for `after`");
    format!("{}\n{after}\n", info.example)
}

/// `P` is the route's query.
fn add_route<P: DeserializeOwned + Send + 'static>(
    api: &mut Api,
    route: &str,
    game: AnyGame,
    split: fn(P) -> (Defaults, VerdictOptions),
    operation: Operation,
) {
    let handler = async move |State(state): State<AppState>, Query(params): Query<P>, body: BodyReader| {
        answer(state, game, split(params), body).await
    };
    api.post(route, handler, operation);
}

/// Reads the whole body first, because many clients read nothing until they have sent it.
async fn answer(
    state: AppState,
    game: AnyGame,
    (defaults, options): (Defaults, VerdictOptions),
    body: BodyReader,
) -> Result<Response, Problem> {
    let caller = body.caller.clone();
    let bytes = body.collect(MAX_BODY_BYTES).await?;
    let new_batch = move |bytes: &[u8]| Batch::new(bytes, game, defaults, options);
    let batch = Arc::new(nim::read_batch(&state.services, &caller, bytes, new_batch).await?);
    let first = batch.first_piece(&state.services, &caller).await?;
    let later = stream::unfold((state, caller, batch, first.end), async |(state, caller, batch, place)| {
        if batch.is_over(place) {
            return None;
        }
        let piece = batch.later_piece(&state.services, &caller, place).await;
        Some((piece.replies, (state, caller, batch, piece.end)))
    });
    let pieces = stream::iter([first.replies]).chain(later).map(Ok::<_, Infallible>);
    Ok(([(CONTENT_TYPE, NDJSON)], Body::from_stream(pieces)).into_response())
}
