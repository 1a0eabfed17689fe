//! Any rule that is accepted has a name that reads back as the same rule, and values that its moves agree with.
#![no_main]

use nimcat::games::nim::values::{Resources, Rule, Values};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(rule) = text.parse::<Rule>() else { return };
    assert_eq!(rule.name.parse().as_ref(), Ok(&rule));
    let heap = 300 + text.len() as u64;
    let values = Values::up_to(&rule, heap, &Resources::default()).unwrap();
    let value = values.at(heap).unwrap();
    for wanted in 0..=value {
        assert_eq!(values.moves_to(heap, wanted).unwrap().next().is_none(), wanted == value);
    }
});
