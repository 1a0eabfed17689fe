//! The Sprague–Grundy values of a rule, and their period.

use std::time::Duration;

use super::work::with_tables;
use crate::games::nim::values::{Resources, Rule, Values};
use crate::limits::Caller;
use crate::service::scheduler::Cost;
use crate::service::{DEFAULT_BUDGET, ServiceError, Services};
use crate::wire::input::InputError;
use crate::wire::nim::HeapValues;
use crate::wire::output::Numbers;

/// The values of `count` heaps, starting at `from`, as JSON.
pub(crate) async fn values(
    services: &Services,
    caller: &Caller,
    rule: Rule,
    from: u64,
    count: u64,
    numbers: Numbers,
    time: Duration,
) -> Result<Vec<u8>, ServiceError> {
    let search_longer = time > DEFAULT_BUDGET;
    let work = move |resources: &Resources| {
        let values = heap_values(rule.clone(), from, count, search_longer, resources)?;
        Ok(numbers.encode(&values))
    };
    // A value takes 8 bytes, and up to 22 more as text.
    let cost = Cost::per_item(count as usize, 30, 32);
    with_tables(services, caller, cost, time, work).await
}

/// The values of `count` heaps, starting at `from`. With `search_longer`, more time goes into finding their period.
pub(crate) fn heap_values(
    rule: Rule,
    from: u64,
    count: u64,
    search_longer: bool,
    resources: &Resources,
) -> Result<HeapValues, InputError> {
    let heaps = from..from + count;
    let last_heap = heaps.clone().next_back().unwrap_or_default();
    let mut values = Values::up_to(&rule, last_heap, resources)?;
    values.search_for_period(search_longer, resources);
    Ok(HeapValues { rule, from, values: values.of_each(heaps)?, period: values.period() })
}
