//! `GET /nim/values`: the Sprague–Grundy values of a rule, and their period.

use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Numbers, TAG, tabulate};
use crate::games::nim::values::{LAST_HEAP, Period, Rule, Values};
use crate::games::nim::{Count, Means};
use crate::http::Shared;
use crate::http::api::Api;
use crate::http::body::Room;
use crate::http::budget::{BudgetParam, Millis};
use crate::http::extract::Query;
use crate::http::operation::Operation;
use crate::http::problem::Problem;
use crate::http::reply::Encoded;
use crate::wire::input::{InputError, Integer, Whole};

const DEFAULT_COUNT: u64 = 100;

#[derive(Deserialize, IntoParams)]
struct Params {
    /// The rule of the heap.
    #[param(inline, example = "kayles")]
    rule: Rule,
    /// The first heap.
    #[param(value_type = Option<u64>, default = 0, maximum = 1000000000000000000_u64)]
    from: Option<Count>,
    /// How many values to give.
    #[param(value_type = Option<u32>, default = 100, maximum = 100000)]
    count: Option<Whole<100_000>>,
    /// `string` prints the numbers as strings, for JavaScript, which rounds past 2^53.
    #[param(inline)]
    numbers: Option<Numbers>,
    #[param(ignore)]
    budget_ms: Option<Millis>,
}

/// The values of some heaps under one rule.
#[derive(Serialize, ToSchema)]
struct HeapValues {
    /// The rule in its plainest spelling.
    rule: Rule,
    #[schema(value_type = Count)]
    from: u64,
    /// The value of heap `from`, of the next heap, and so on.
    #[schema(value_type = Vec<Integer>)]
    values: Vec<u64>,
    /// `null` unless it is proved.
    #[schema(required)]
    period: Option<Period>,
}

impl HeapValues {
    fn new(rule: Rule, from: u64, count: u64, means: &Means) -> Result<Self, InputError> {
        let heaps = from..from + count;
        let mut values = Values::up_to(&rule, heaps.clone().next_back().unwrap_or_default(), means)?;
        values.seek_period(means);
        Ok(Self { rule, from, values: heaps.map(|heap| values.at(heap)).collect(), period: values.period() })
    }
}

pub fn register(api: &mut Api) {
    let description = format!(
        "A heap's value is the size of the Nim heap that it plays like. `period` is given only when a theorem proves \
         it, and heaps then go up to 10^18. Without one they go up to {LAST_HEAP}, as far as the budget reaches."
    );
    let example = "kayles".parse().and_then(|rule| HeapValues::new(rule, 0, 12, &Means::default()));
    let operation = Operation::new(TAG, "heap_values", "Get the values of a heap game", &description)
        .query::<Params>()
        .searches()
        .reply::<HeapValues>("The values.", example.expect("the example is valid"));
    api.get("/nim/values", values, operation);
}

async fn values(State(services): State<Shared>, Query(params): Query<Params>) -> Result<Encoded, Problem> {
    let Params { rule, from, count, numbers, budget_ms } = params;
    let (from, count) = (from.map_or(0, |from| from.0), count.map_or(DEFAULT_COUNT, |count| count.0));
    let room = Room::new(&services);
    tabulate(&services, BudgetParam { budget_ms }, move |means| {
        Numbers::reply(numbers, &HeapValues::new(rule, from, count, means)?, room)
    })
    .await
}
