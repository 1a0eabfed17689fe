//! The rule `fraction:K` on heaps that are too large for its definition, and within a budget.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use nimcat::games::budget::Budget;
use nimcat::games::nim::MAX_COUNT;
use nimcat::games::nim::sum::Sum;
use nimcat::games::nim::values::Resources;
use nimcat::service::nim::{VerdictParts, solve};
use nimcat::wire::input::InputError;
use nimcat::wire::input::json::from_body;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::seeded;
use crate::values::{by_definition, computed};

/// The value by the plain recurrence, one step at a time.
fn by_recurrence(mut heap: u64, divisor: u64) -> u64 {
    while !heap.is_multiple_of(divisor) {
        heap -= heap / divisor + 1;
    }
    heap / divisor
}

/// The verdict under a budget that ends after `max_checks` checks, so that the clock plays no part.
fn verdict_within(body: &Value, max_checks: usize) -> Result<Value, InputError> {
    let checks = AtomicUsize::new(0);
    let budget = Budget::new(1 << 20, move |_| checks.fetch_add(1, Relaxed) >= max_checks);
    let position = from_body(body.to_string().as_bytes()).unwrap();
    let resources = Resources { budget, ..Resources::default() };
    Ok(json!(solve::<Sum>(position, VerdictParts::default(), &resources)?))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_run_of_values_agrees_with_the_definition(divisor in 1..60_u64, from in 0..1000_u64) {
        let rule = format!("fraction:{divisor}");
        let values = computed(&rule, 1499).of_each(from..1500).unwrap();
        prop_assert_eq!(&values[..], &by_definition(&rule, 1500)[from as usize..]);
    }

    #[test]
    fn jumps_agree_with_the_plain_recurrence(
        heap in prop_oneof![0..1_000_000_000_u64, 0..=MAX_COUNT],
        divisor in prop_oneof![1..10_u64, 1..300_000_u64],
        pick: u64,
    ) {
        let values = computed(&format!("fraction:{divisor}"), heap);
        prop_assert_eq!(values.at(heap).unwrap(), by_recurrence(heap, divisor));

        // Each move leaves another value, so it is the only move that is listed for that value.
        prop_assume!(heap >= divisor);
        let size_left = heap - 1 - pick % (heap / divisor);
        let moves: Vec<Vec<u64>> = values.moves_to(heap, by_recurrence(size_left, divisor)).unwrap().collect();
        prop_assert_eq!(moves, [[size_left]]);
        prop_assert_eq!(values.moves_to(heap, values.at(heap).unwrap()).unwrap().count(), 0);
    }
}

/// The plain recurrence would take about 10^17 steps here.
#[test]
fn a_huge_divisor_takes_few_jumps() {
    let body = json!({"rule": "fraction:100000000000000000", "heaps": [MAX_COUNT - 1]});
    assert!(verdict_within(&body, 0).is_ok());
}

/// The budget may run out in the value or in the winning move. Neither may give a verdict without that move.
#[test]
fn a_budget_gives_the_whole_verdict_or_an_error() {
    let body = json!({"rule": "fraction:100003", "heaps": [1_000_000_000_000_u64]});
    let unlimited = verdict_within(&body, usize::MAX).unwrap();
    assert_eq!(unlimited["winner"], "first");

    let mut errors = Vec::new();
    for max_checks in 0.. {
        match verdict_within(&body, max_checks) {
            Ok(verdict) => {
                assert_eq!(verdict, unlimited);
                break;
            }
            Err(error) => errors.push(error.detail),
        }
    }
    assert!(errors.first().unwrap().contains("was being worked out"), "{errors:?}");
    assert!(errors.last().unwrap().contains("before a winning move was found"), "{errors:?}");
}

#[test]
fn many_short_walks_notice_the_budget_too() {
    let heaps: Vec<u64> = (0..10_000).map(|offset| MAX_COUNT - offset).collect();
    assert!(verdict_within(&json!({"rule": "fraction:50", "heaps": heaps}), 0).is_err());
}
