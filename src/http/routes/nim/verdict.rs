//! `POST /nim/{game}`: the verdict on one position.

use axum::extract::State;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::IntoParams;

use crate::games::nim::values::Resources;
use crate::http::api::Api;
use crate::http::body::{BodyReader, MIB};
use crate::http::budget::{Millis, budget_or_default};
use crate::http::extract::{Query, Switch};
use crate::http::operation::Operation;
use crate::http::reply::Encoded;
use crate::http::state::AppState;
use crate::service::DEFAULT_BUDGET;
use crate::service::nim::{
    self, AnyGame, DEFAULT_LISTED_MOVES, MAX_BODY_MIB, MAX_LISTED_MOVES, VerdictOptions, VerdictParts, solve,
};
use crate::service::problem::Problem;
use crate::wire::input::{Whole, json};
use crate::wire::nim::{NimVerdict, WireGame};
use crate::wire::output::Numbers;

pub(crate) const TAG: &str = "Nim";

pub(crate) const MAX_BODY_BYTES: usize = MAX_BODY_MIB * MIB;

#[derive(Deserialize, IntoParams)]
pub(crate) struct VerdictParams {
    /// The most winning moves to list.
    #[param(value_type = Option<u32>, default = 100, maximum = 100000)]
    limit: Option<Whole<MAX_LISTED_MOVES>>,
    /// Adds `after`, the request body for the position that `best_move` leaves.
    #[param(value_type = Option<bool>, default = false)]
    after: Option<Switch>,
    /// `string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.
    #[param(inline)]
    numbers: Option<Numbers>,
}

/// The fields of [`VerdictParams`] and a budget. The fields are repeated, because Serde cannot flatten one struct into
/// another and still refuse unknown names.
#[derive(Deserialize)]
pub(crate) struct BudgetedParams {
    pub limit: Option<Whole<MAX_LISTED_MOVES>>,
    pub after: Option<Switch>,
    pub numbers: Option<Numbers>,
    pub budget_ms: Option<Millis>,
}

/// The fields of [`VerdictParams`], which describes them in the spec, and one for graphs.
#[derive(Deserialize, IntoParams)]
pub(crate) struct GraphParams {
    #[param(ignore)]
    limit: Option<Whole<MAX_LISTED_MOVES>>,
    #[param(ignore)]
    after: Option<Switch>,
    #[param(ignore)]
    numbers: Option<Numbers>,
    /// Adds `node_values`, the value of every node.
    #[param(value_type = Option<bool>, default = false)]
    nodes: Option<Switch>,
}

impl From<VerdictParams> for VerdictOptions {
    fn from(VerdictParams { limit, after, numbers }: VerdictParams) -> Self {
        let parts = VerdictParts {
            limit: limit.map_or(DEFAULT_LISTED_MOVES, |limit| limit.0 as usize),
            after: after == Some(Switch::On),
            nodes: false,
        };
        Self { parts, numbers: numbers.unwrap_or(Numbers::Number), time: DEFAULT_BUDGET }
    }
}

impl From<BudgetedParams> for VerdictOptions {
    fn from(BudgetedParams { limit, after, numbers, budget_ms }: BudgetedParams) -> Self {
        let options = Self::from(VerdictParams { limit, after, numbers });
        Self { time: budget_or_default(budget_ms), ..options }
    }
}

impl From<GraphParams> for VerdictOptions {
    fn from(GraphParams { limit, after, numbers, nodes }: GraphParams) -> Self {
        let mut options = Self::from(VerdictParams { limit, after, numbers });
        options.parts.nodes = nodes == Some(Switch::On);
        options
    }
}

pub(crate) fn register<G: WireGame>(api: &mut Api) {
    let route = G::INFO.route();
    let game = AnyGame::of::<G>();
    if G::USES_TABLES {
        add_route::<BudgetedParams>(api, &route, game, describe::<G>().takes_budget());
    } else if G::HAS_NODES {
        add_route::<GraphParams>(api, &route, game, describe::<G>().query::<GraphParams>());
    } else {
        add_route::<VerdictParams>(api, &route, game, describe::<G>());
    }
}

fn describe<G: WireGame>() -> Operation {
    let position = json::from_body(G::INFO.example.as_bytes()).expect("a game's example is JSON");
    let verdict = solve::<G>(position, VerdictParts::default(), &Resources::default());
    Operation::new(TAG, &format!("solve_{}", G::INFO.name), G::INFO.title, G::INFO.rules)
        .query::<VerdictParams>()
        .body::<G::Body>(G::INFO.example)
        .reply::<NimVerdict<G>>("The verdict.", verdict.expect("a game's example is valid"))
}

/// Adds the route of `game`, with a query of type `Params`.
fn add_route<Params>(api: &mut Api, route: &str, game: AnyGame, operation: Operation)
where
    Params: DeserializeOwned + Into<VerdictOptions> + Send + 'static,
{
    let handler =
        async move |State(state): State<AppState>, Query(params): Query<Params>, body: BodyReader| {
            let caller = body.caller.clone();
            let bytes = body.collect(MAX_BODY_BYTES).await?;
            let json = nim::verdict(&state.services, &caller, game, bytes, params.into()).await?;
            Ok::<_, Problem>(Encoded(json.into()))
        };
    api.post(route, handler, operation);
}
