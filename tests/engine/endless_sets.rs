//! Subtraction sets that hold an endless set, against their definition.

use nimcat::games::nim::MAX_COUNT;
use nimcat::games::nim::values::{Period, Resources, Shortfall, Values};
use proptest::prelude::*;

use crate::heap_rules::endless_rules;
use crate::seeded;
use crate::values::{by_definition, computed, out_of_time, parse, with_cache};

proptest! {
    #![proptest_config(seeded(40))]

    /// The heaps span several blocks of every method, and the table is continued from the middle of one.
    #[test]
    fn a_table_that_is_computed_in_two_goes_agrees_with_the_definition(
        rule in endless_rules(),
        first_go in 0..12_000_u64,
    ) {
        let resources = with_cache(1 << 20);
        Values::up_to(&parse(&rule), first_go, &resources).unwrap();
        let values = Values::up_to(&parse(&rule), 11_999, &resources).unwrap();
        prop_assert_eq!(values.of_each(0..12_000).unwrap(), by_definition(&rule, 12_000));
    }
}

#[test]
fn the_primes_agree_with_the_definition_beside_a_wide_range() {
    for rule in ["subtraction:primes", "subtraction:primes,500-2500"] {
        assert_eq!(computed(rule, 19_999).of_each(0..20_000).unwrap(), by_definition(rule, 20_000), "{rule}");
    }
}

/// The values of the first two sets repeat for as far as anybody has looked, but that proves nothing.
#[test]
fn only_the_powers_of_one_number_have_a_proved_period() {
    let period_of = |set: &str| {
        let mut values = computed(&format!("subtraction:{set}"), 5000);
        values.search_for_period(false, &Resources::default());
        values.period()
    };
    for set in ["1,primes", "2,powers-of-3", "squares", "fibonacci", "powers-of-2,powers-of-3"] {
        assert_eq!(period_of(set), None, "{set}");
    }
    for (set, length) in
        [("powers-of-2", 3), ("powers-of-3", 2), ("powers-of-1000", 1001), ("powers-of-999", 2)]
    {
        assert_eq!(period_of(set), Some(Period { start: 0, length }), "{set}");
    }
}

#[test]
fn a_huge_heap_has_every_power_as_a_move() {
    // 10^18 is 1 more than a multiple of 3, and so is every second power of 2.
    let values = computed("subtraction:powers-of-2", MAX_COUNT);
    let takes = values.moves_to(MAX_COUNT, 0).unwrap().map(|leave| MAX_COUNT - leave[0]);
    assert!(takes.eq((0..30).map(|exponent| 4_u64.pow(exponent))));
}

#[test]
fn a_heap_past_the_table_is_refused_without_any_work() {
    let error = Values::up_to(&parse("subtraction:primes"), 2_000_001, &Resources::default()).err().unwrap();
    assert!(matches!(error.shortfall, Shortfall::NoPeriod), "{error:?}");
    assert_eq!(error.reached, 0);
}

#[test]
fn the_primes_stop_when_the_budget_is_spent() {
    let resources = out_of_time(&Resources::default());
    let error = Values::up_to(&parse("subtraction:primes"), 1_000_000, &resources).err().unwrap();
    assert!(matches!(error.shortfall, Shortfall::Budget), "{error:?}");
}
