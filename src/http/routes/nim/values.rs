//! `GET /nim/values`: the Sprague–Grundy values of a rule, and their period.

use axum::extract::State;
use serde::Deserialize;
use utoipa::IntoParams;

use super::verdict::TAG;
use crate::games::nim::values::{Resources, Rule};
use crate::http::api::Api;
use crate::http::budget::{Millis, time_of};
use crate::http::extract::Query;
use crate::http::operation::Operation;
use crate::http::problem::Problem;
use crate::http::reply::Encoded;
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::nim::{self, heap_values};
use crate::wire::input::Whole;
use crate::wire::nim::{Count, HeapValues};
use crate::wire::output::Numbers;

const DEFAULT_COUNT: u64 = 100;

#[derive(Deserialize, IntoParams)]
struct ValuesParams {
    /// The rule of the heap.
    #[param(inline, example = "kayles")]
    rule: Rule,
    /// The first heap. The default is 0.
    from: Option<Count>,
    /// How many values to give.
    #[param(value_type = Option<u32>, default = 100, maximum = 1000000, example = 12)]
    count: Option<Whole<1_000_000>>,
    /// `string` prints the numbers as strings, for JavaScript, which rounds past 2^53.
    #[param(inline)]
    numbers: Option<Numbers>,
    #[param(ignore)]
    budget_ms: Option<Millis>,
}

pub fn register(api: &mut Api) {
    let description = "A heap's value is the size of the Nim heap that it plays like. `period` is given only when a theorem proves \
         it, and heaps then go up to 10^18. Without one they go as far as the budget reaches. A budget above the default \
         also allows some seconds more to look for a period.";
    let example = "kayles".parse().and_then(|rule| heap_values(rule, 0, 12, false, &Resources::default()));
    let operation = Operation::new(TAG, "heap_values", "Get the values of a heap game", description)
        .query::<ValuesParams>()
        .searches()
        .reply::<HeapValues>("The values.", example.expect("the example is valid"));
    api.get("/nim/values", values, operation);
}

async fn values(
    State(state): State<AppState>,
    caller: Caller,
    Query(params): Query<ValuesParams>,
) -> Result<Encoded, Problem> {
    let ValuesParams { rule, from, count, numbers, budget_ms } = params;
    let (from, count) = (from.map_or(0, |from| from.0), count.map_or(DEFAULT_COUNT, |count| count.0));
    let (numbers, time) = (numbers.unwrap_or(Numbers::Number), time_of(budget_ms));
    let reply = nim::values(&state.services, &caller, rule, from, count, numbers, time).await?;
    Ok(Encoded(reply.into()))
}
