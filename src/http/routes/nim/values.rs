//! `GET /nim/values`: the Sprague–Grundy values of a rule, and their period.

use axum::extract::State;
use serde::Deserialize;
use utoipa::IntoParams;

use super::verdict::TAG;
use crate::games::nim::values::{Resources, Rule};
use crate::http::api::Api;
use crate::http::budget::{Millis, budget_or_default};
use crate::http::extract::Query;
use crate::http::operation::Operation;
use crate::http::reply::Encoded;
use crate::http::state::AppState;
use crate::limits::Caller;
use crate::service::nim::{self, DEFAULT_VALUE_COUNT, MAX_VALUE_COUNT, PeriodSearch, heap_values};
use crate::service::problem::Problem;
use crate::wire::input::Whole;
use crate::wire::nim::{Count, HeapValues};
use crate::wire::output::Numbers;

pub(crate) fn register(api: &mut Api) {
    api.get("/nim/values", values, describe_values());
}

#[derive(Deserialize, IntoParams)]
struct ValuesParams {
    /// The rule of the heap.
    #[param(inline, example = "kayles")]
    rule: Rule,
    /// The heap size of the first value. The default is 0.
    from: Option<Count>,
    /// How many values to give.
    #[param(value_type = Option<u32>, default = 100, maximum = 1000000, example = 12)]
    count: Option<Whole<MAX_VALUE_COUNT>>,
    /// `string` prints the numbers as strings, for JavaScript, which rounds past 2^53.
    #[param(inline)]
    numbers: Option<Numbers>,
    // `takes_budget` describes this parameter in the spec.
    #[param(ignore)]
    budget_ms: Option<Millis>,
}

fn describe_values() -> Operation {
    let description = "A heap's value is the size of the Nim heap that it plays like. `period` is given only when a \
                       theorem proves it. With a period, heap sizes go up to 10^18. Without one, the budget limits \
                       them. A budget above the default also allows some seconds more to look for a period.";
    let rule = "kayles".parse().expect("the example's rule is valid");
    let example =
        heap_values(rule, 0, 12, PeriodSearch::Short, &Resources::default()).expect("the example is small");
    Operation::new(TAG, "heap_values", "Get the values of a heap game", description)
        .query::<ValuesParams>()
        .takes_budget()
        .reply::<HeapValues>("The values.", example)
}

async fn values(
    State(state): State<AppState>,
    caller: Caller,
    Query(params): Query<ValuesParams>,
) -> Result<Encoded, Problem> {
    let from = params.from.map_or(0, |from| from.0);
    let count = params.count.map_or(DEFAULT_VALUE_COUNT, |count| count.0);
    let numbers = params.numbers.unwrap_or(Numbers::Number);
    let time = budget_or_default(params.budget_ms);
    let json = nim::values(&state.services, &caller, params.rule, from, count, numbers, time).await?;
    Ok(Encoded(json.into()))
}
