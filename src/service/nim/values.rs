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

/// How many values are listed if the client does not say.
pub(crate) const DEFAULT_VALUE_COUNT: u64 = 100;
/// The most values that a client may ask for at once.
pub(crate) const MAX_VALUE_COUNT: u64 = 1_000_000;

/// How far to look for a period, beyond the heaps that were asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PeriodSearch {
    None,
    Short,
    Long,
}

impl PeriodSearch {
    /// The search for a request with a budget of `time`.
    pub(crate) fn allowed_by(time: Duration) -> Self {
        if time > DEFAULT_BUDGET { Self::Long } else { Self::Short }
    }
}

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
    let search = PeriodSearch::allowed_by(time);
    let work = move |resources: &Resources| {
        let values = heap_values(rule.clone(), from, count, search, resources)?;
        Ok(numbers.encode(&values))
    };
    // A value takes 8 bytes, and up to 22 more as text.
    let cost = Cost::per_item(count as usize, 30, 32);
    with_tables(services, caller, cost, time, work).await
}

/// The values of `count` heaps, starting at `from`.
pub(crate) fn heap_values(
    rule: Rule,
    from: u64,
    count: u64,
    search: PeriodSearch,
    resources: &Resources,
) -> Result<HeapValues, InputError> {
    let heaps = from..from + count;
    let last_heap = heaps.clone().next_back().unwrap_or_default();
    let mut values = Values::up_to(&rule, last_heap, resources)?;
    if search != PeriodSearch::None {
        values.search_for_period(search == PeriodSearch::Long, resources);
    }
    Ok(HeapValues { rule, from, values: values.of_each(heaps)?, period: values.period() })
}
