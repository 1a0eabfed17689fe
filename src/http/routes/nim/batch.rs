//! `POST /nim/{game}/batch`, which takes a position on each line and answers with a verdict on each line.

use std::convert::Infallible;

use axum::body::Body;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use utoipa::IntoParams;

use super::verdict::{BudgetedParams, GraphParams, MAX_BODY_BYTES, TAG, VerdictParams};
use crate::games::nim::values::{Resources, Rule};
use crate::http::api::Api;
use crate::http::body::BodyReader;
use crate::http::budget::Millis;
use crate::http::extract::{Query, Switch};
use crate::http::operation::Operation;
use crate::http::state::AppState;
use crate::service::nim::{AnyGame, Batch, BatchProgress, MAX_LISTED_MOVES, ScheduledBatch, VerdictOptions};
use crate::service::problem::Problem;
use crate::wire::input::Whole;
use crate::wire::nim::{GameInfo, SumDefaults};
use crate::wire::output::Numbers;

pub(super) const NDJSON: &str = "application/x-ndjson";

/// The query of `/nim/sum/batch`. It has the parameters of `/nim/sum`, and defaults for the fields of each line.
#[derive(Deserialize, IntoParams)]
struct SumBatchParams {
    /// The `rule` of each line that has none.
    #[param(inline, example = "bash:3")]
    rule: Option<Rule>,
    /// The `misere` of each line that has none.
    #[param(value_type = Option<bool>, default = false)]
    misere: Option<Switch>,
    // `VerdictParams` describes the next three parameters in the spec.
    #[param(ignore)]
    limit: Option<Whole<MAX_LISTED_MOVES>>,
    #[param(ignore)]
    after: Option<Switch>,
    #[param(ignore)]
    numbers: Option<Numbers>,
    // `takes_budget` describes this parameter in the spec.
    #[param(ignore)]
    budget_ms: Option<Millis>,
}

pub(crate) fn register(api: &mut Api, info: &GameInfo, game: AnyGame) {
    let route = info.route() + "/batch";
    let operation = describe(info, game);
    if game.uses_tables {
        let handler = async move |State(state): State<AppState>,
                                  Query(params): Query<SumBatchParams>,
                                  body: BodyReader| {
            let SumBatchParams { rule, misere, limit, after, numbers, budget_ms } = params;
            let defaults = SumDefaults { rule, misere: misere == Some(Switch::On) };
            let options = BudgetedParams { limit, after, numbers, budget_ms }.into();
            answer(state, game, defaults, options, body).await
        };
        api.post(&route, handler, operation.query::<SumBatchParams>().takes_budget());
    } else if game.has_nodes {
        add_route::<GraphParams>(api, &route, game, operation.query::<GraphParams>());
    } else {
        add_route::<VerdictParams>(api, &route, game, operation);
    }
}

/// Adds the route of a game that has no rules to choose from, with a query of type `Params`.
fn add_route<Params>(api: &mut Api, route: &str, game: AnyGame, operation: Operation)
where
    Params: DeserializeOwned + Into<VerdictOptions> + Send + 'static,
{
    let handler =
        async move |State(state): State<AppState>, Query(params): Query<Params>, body: BodyReader| {
            answer(state, game, SumDefaults::default(), params.into(), body).await
        };
    api.post(route, handler, operation);
}

fn describe(info: &GameInfo, game: AnyGame) -> Operation {
    let summary = format!("{}: many positions", info.title);
    let description = format!(
        "Each line holds one position, in the JSON that `{}` takes, up to 32 MiB in all. For each line that is not \
         blank, the reply has one line: the verdict, or a problem whose `line` is the number of the input line. The \
         query, with any budget, applies to each line separately.",
        info.route()
    );
    let lines = example_lines(info, game);
    let batch = Batch::new(lines.as_bytes(), game, SumDefaults::default(), VerdictOptions::default())
        .expect("the example has one body on each line");
    let replies = batch.piece(BatchProgress::default(), &Resources::default()).replies;
    Operation::new(TAG, &format!("batch_{}", info.name), &summary, &description)
        .query::<VerdictParams>()
        .text_body(&lines)
        .text_reply(NDJSON, "One line of JSON for each position.", &String::from_utf8_lossy(&replies))
}

/// The whole body is read before any of the reply is sent, because many clients read nothing while they are sending.
async fn answer(
    state: AppState,
    game: AnyGame,
    defaults: SumDefaults,
    options: VerdictOptions,
    body: BodyReader,
) -> Result<Response, Problem> {
    let caller = body.caller.clone();
    let bytes = body.collect(MAX_BODY_BYTES).await?;
    let mut batch = ScheduledBatch::read(&state.services, caller, bytes, game, defaults, options).await?;

    let first_piece = batch.first_piece(&state.services).await?;
    let later_pieces = stream::unfold((state, batch), async |(state, mut batch)| {
        let piece = batch.next_piece(&state.services).await?;
        Some((piece, (state, batch)))
    });
    let pieces = stream::iter([first_piece]).chain(later_pieces).map(Ok::<_, Infallible>);
    Ok(([(CONTENT_TYPE, NDJSON)], Body::from_stream(pieces)).into_response())
}

/// Two lines: the game's example, and the position that its best move leaves.
fn example_lines(info: &GameInfo, game: AnyGame) -> String {
    #[derive(Deserialize)]
    struct WithAfter {
        after: Box<RawValue>,
    }

    let mut options = VerdictOptions::default();
    options.parts.after = true;
    let verdict = game
        .answer(info.example.as_bytes(), &SumDefaults::default(), options, &Resources::default())
        .expect("a game's example is valid");
    let WithAfter { after } = serde_json::from_slice(&verdict).expect("the verdict was asked for `after`");
    format!("{}\n{after}\n", info.example)
}
