//! Wythoff's, Moore's and Fibonacci Nim, sums of heap games, and their values.

use serde_json::{Value, json};

use crate::client::Client;

const MAX_HEAP: u64 = 1_000_000_000_000_000_000;

fn heap(rule: impl Into<Value>, size: u64) -> Value {
    json!({"rule": rule.into(), "size": size})
}

#[test]
fn wythoff_is_exact_where_floating_point_is_not() {
    let client = Client::new();
    let verdict = |heaps: Value| client.post("/nim/wythoff", json!({"heaps": heaps})).ok();
    // The last pair differs by 3 × 10^17, and the golden ratio starts 1.618033988749894848204.
    for lost in [[165_580_140, 267_914_295], [5, 3], [485_410_196_624_968_454_u64, 785_410_196_624_968_454]] {
        assert_eq!(verdict(json!(lost))["winner"], "second");
        assert_eq!(verdict(json!(lost.map(|heap| heap + 1)))["winner"], "first");
    }
    assert_eq!(verdict(json!([MAX_HEAP, MAX_HEAP]))["nim_sum"], Value::Null);
    assert_eq!(verdict(json!([3, 5]))["best_move"], json!({"take": [0, 1]}));
    assert_eq!(verdict(json!([]))["terminal"], true);
    client.post("/nim/wythoff", json!({"heaps": [1, 2, 3]})).refused_at("invalid_input", "/heaps");
}

#[test]
fn moore_lists_some_of_countless_moves() {
    let client = Client::new();
    let post = |query: &str, heap_count: usize, max_heaps: u64| {
        client.post(
            &format!("/nim/moore{query}"),
            json!({"heaps": vec![MAX_HEAP; heap_count], "max_heaps": max_heaps}),
        )
    };
    let verdict = post("?limit=100000", 1000, 600).ok();
    assert_eq!(verdict["winning_moves"].as_array().unwrap().len(), 1000);
    assert_eq!(verdict["complete"], false);

    assert_eq!(post("", 2, MAX_HEAP).ok()["winning_moves"], json!([{"take": [MAX_HEAP, MAX_HEAP]}]));
    assert_eq!(post("", 3, 2).ok()["best_move"], json!({"take": [1, 0, 0]}));
    post("", 1001, 2).refused_at("limit_exceeded", "/heaps");
    post("", 3, 0).refused_at("invalid_input", "/max_heaps");
}

#[test]
fn a_sum_of_many_heaps_of_value_zero_does_not_call_them_empty() {
    Client::new()
        .post("/nim/sum", json!({"heaps": vec![heap("bash:3", 4); 13]}))
        .says("All 13 values count as 0");
}

#[test]
fn a_fibonacci_heap_is_lost_on_the_first_move_and_any_after_can_be_posted_back() {
    let client = Client::new();
    let verdict = |body: Value| client.post("/nim/fibonacci?after=true", body).ok();
    assert_eq!(verdict(json!({"heap": 679_891_637_638_612_258_u64}))["winner"], "second");
    assert_eq!(verdict(json!({"heap": 10, "max_take": null}))["after"], json!({"heap": 8, "max_take": 4}));
    assert_eq!(verdict(json!({"heap": 0}))["terminal"], true);
    assert_eq!(verdict(json!({"heap": 1}))["terminal"], true);
    let after = verdict(json!({"heap": 679_891_637_638_612_258_u64, "max_take": MAX_HEAP}))["after"].take();
    assert_eq!(verdict(after)["terminal"], true);
}

#[test]
fn a_sum_of_huge_heaps_is_won_by_a_move_to_a_lost_one() {
    let client = Client::new();
    let heaps =
        ["kayles", "dawson", "bash:1000000", "subtraction:2,5,7", "4.0"].map(|rule| heap(rule, MAX_HEAP));
    let verdict = client.post("/nim/sum?after=true&numbers=string", json!({"heaps": heaps})).ok();
    assert_eq!(verdict["winner"], "first");
    assert_eq!(verdict["values"].as_array().unwrap().len(), 5);
    assert_eq!(client.post("/nim/sum", verdict["after"].clone()).ok()["winner"], "second");

    // Every split of this heap wins, so they cannot all be listed.
    let countless = client.post("/nim/sum", json!({"heaps": [heap("4.0", MAX_HEAP)]})).ok();
    assert_eq!(countless["best_move"]["leave"], json!([1, MAX_HEAP - 1]));
    assert_eq!(countless["complete"], false);
}

#[test]
fn a_lost_sum_takes_the_fewest_stones_from_the_largest_heap_that_has_a_move() {
    let heaps = [heap("nim", 1), heap("subtraction:3,4", 4), heap("subtraction:20", 9)];
    let verdict = Client::new().post("/nim/sum", json!({"heaps": heaps})).ok();
    assert_eq!(verdict["winner"], "second");
    assert_eq!(verdict["best_move"], json!({"heap": 1, "leave": [1]}));
}

/// The values are from OEIS A002186 and A002188.
#[test]
fn values_come_with_a_period_only_when_it_is_proved() {
    let client = Client::new();
    let values = |query: &str| client.get(&format!("/nim/values?{query}")).ok();
    assert_eq!(
        values("rule=Kayles&from=2&count=5"),
        json!({"rule": "kayles", "from": 2, "values": [2, 3, 1, 4, 3], "period": {"start": 71, "length": 12}})
    );
    let grundy = values("rule=grundy&from=3&count=11");
    assert_eq!(grundy["values"], json!([1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3]));
    assert_eq!(grundy["period"], Value::Null);
    assert_eq!(values("rule=bash:3")["values"].as_array().unwrap().len(), 100);
    assert_eq!(values("rule=bash:3&count=0")["period"], json!({"start": 0, "length": 4}));
    assert_eq!(
        values(&format!("rule=nim&from={MAX_HEAP}&count=1&numbers=string"))["values"],
        json!([MAX_HEAP.to_string()])
    );
}

#[test]
fn a_rule_is_read_in_any_usual_spelling() {
    let client = Client::new();
    for (given, standard) in [
        (json!(" BASH : 03 "), "bash:3"),
        (json!("subtraction：{4，1, 3 3}"), "subtraction:1,3,4"),
        (json!("subtraction: 500, 2 – 200, 7, 150-250"), "subtraction:2-250,500"),
        (json!("subtraction:1,2,3"), "subtraction:1,2,3"),
        (json!(".137"), "0.137"),
        (json!(0.77), "0.77"),
    ] {
        let reply =
            client.post("/nim/sum?after=true", json!({"heaps": [heap(given, 0), heap("nim", 99)]})).ok();
        assert_eq!(reply["after"]["heaps"][0]["rule"], standard);
    }
    assert_eq!(client.get("/nim/values?rule=4.0").ok()["rule"], "4.0");
}

#[test]
fn every_rule_that_an_error_suggests_is_accepted() {
    let client = Client::new();
    let problem = client.get("/nim/values?rule=unheard").problem(422, "invalid_input");
    let (_, suggestions) = problem["detail"].as_str().unwrap().split_once("Give ").unwrap();

    // Every second piece is between backticks.
    let rules: Vec<&str> = suggestions.split('`').skip(1).step_by(2).collect();
    assert!(rules.len() >= 11, "{rules:?}");
    for rule in rules {
        assert_eq!(client.get(&format!("/nim/values?rule={rule}&count=1")).ok()["rule"], rule);
    }
}

#[test]
fn a_wrong_rule_is_refused_by_its_place() {
    let client = Client::new();
    let takes: Vec<String> = (1..=1001).map(|take| take.to_string()).collect();
    let too_many_takes = format!("subtraction:{}", takes.join(","));
    let invalid = [
        "0.8",
        "1.0",
        "0.",
        "7",
        "bash",
        "bash:0",
        "bash:-1",
        "subtraction:",
        "subtraction:0,1",
        "subtraction:5-2",
        "subtraction:2-",
        "subtraction:1-2-3",
        "nim:2",
        "",
    ];
    let too_big = [
        "subtraction:1000001",
        "subtraction:1-1000001,5",
        &too_many_takes,
        "bash:1000000000000000001",
        &format!("0.{}", "7".repeat(33)),
    ];
    for (rules, code) in [(&invalid[..], "invalid_input"), (&too_big, "limit_exceeded")] {
        for &rule in rules {
            client
                .post("/nim/sum", json!({"heaps": [heap("nim", 1), heap(rule, 1)]}))
                .refused_at(code, "/heaps/1/rule");
            client.get(&format!("/nim/values?rule={rule}")).problem(422, code);
        }
    }
    client.post("/nim/sum", json!({"heaps": [["nim", 1]]})).refused_at("invalid_input", "/heaps/0");
    client.get("/nim/values").says("`rule` is missing");
    client.get("/nim/values?rule=nim&count=1000001").problem(422, "limit_exceeded");
    client.post("/nim/classic?budget_ms=1", json!({"heaps": []})).problem(422, "invalid_input");
}

#[test]
fn a_heap_out_of_reach_is_refused_with_the_reason() {
    let client = Client::new();
    let heaps = json!({"heaps": [heap("grundy", 5), heap("grundy", 2_000_001)]});
    client.post("/nim/sum", heaps).refused_at("limit_exceeded", "/heaps/1/size").says("go up to 2000000");

    // This table would take about a minute, so no machine finishes it in a millisecond.
    let late = client.get("/nim/values?rule=0.007&from=1000000&budget_ms=1");
    late.says("Raise `budget_ms`").problem(422, "limit_exceeded");
}

#[test]
fn endless_sets_and_fractions_have_a_standard_spelling() {
    for (given, standard) in [
        ("Subtraction:+squares,+PRIMES,+4,+primes", "subtraction:4,primes,squares"),
        ("subtraction:{powers+of+3,1-2,fibonacci}", "subtraction:1-2,fibonacci,powers-of-3"),
        ("fraction:+03", "fraction:3"),
    ] {
        let path = format!("/nim/values?rule={given}").replace('{', "%7B").replace('}', "%7D");
        assert_eq!(Client::new().get(&path).ok()["rule"], standard);
    }
}

#[test]
fn a_wrong_endless_set_or_fraction_is_refused_with_its_cause() {
    for (rule, code, words) in [
        ("subtraction:powers-of-1", "invalid_input", "`powers-of-K` needs a whole number K from 2"),
        ("subtraction:powers-of-K", "invalid_input", "`powers-of-3`"),
        ("subtraction:1,cubes", "invalid_input", "no set `cubes`"),
        ("primes", "invalid_input", "`subtraction:primes`"),
        ("fraction:0", "invalid_input", "`fraction:K` needs a whole number K from 1"),
        ("fraction:1/3", "invalid_input", "`fraction:3`"),
        ("fraction", "invalid_input", "`fraction:3`"),
        ("fraction:1000000000000000001", "limit_exceeded", "10^18"),
    ] {
        let body = json!({"heaps": [{"rule": rule, "size": 5}]});
        Client::new().post("/nim/sum", body).refused_at(code, "/heaps/0/rule").says(words);
    }
}

#[test]
fn a_fraction_that_takes_too_long_is_refused_by_its_heap() {
    let body = json!({"rule": "fraction:999999937", "heaps": [5, 999_999_999_999_999_999_u64]});
    Client::new()
        .post("/nim/sum?budget_ms=1", body)
        .refused_at("limit_exceeded", "/heaps/1")
        .says("`budget_ms`");
}
