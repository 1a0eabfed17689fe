//! Sums under one rule, misère play, and the contest problems that they answer.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::client::Client;

const MAX_HEAP: u64 = 1_000_000_000_000_000_000;

/// The verdict on a sum, with the position after its best move.
fn sum(body: Value) -> Value {
    Client::new().post("/nim/sum?after=true", body).ok()
}

/// A contest's input file: the number of cases, and then for each case the number of its heaps and their sizes.
fn contest_file(cases: &[Vec<u64>]) -> String {
    let mut file = format!("{}\n", cases.len());
    for heaps in cases {
        file += &format!("{}\n{}\n", heaps.len(), heaps.iter().join(" "));
    }
    file
}

#[test]
fn well_known_problems_get_their_answers() {
    for (rule, misere, heaps, winner, values) in [
        ("bash:4", true, json!([21]), "second", json!([1])),
        ("kayles", true, json!([4]), "second", json!([1])),
        ("subtraction:1,20000", false, json!([100_000]), "second", json!([0])),
        ("subtraction:2-200", false, json!([1000]), "first", json!([96])),
        ("lasker", false, json!([2, 2, 3]), "first", json!([2, 2, 4])),
        ("half", false, json!([6, MAX_HEAP]), "first", json!([3, MAX_HEAP / 2])),
        (
            "subtraction:1000000000000000000-1000000000000000000",
            false,
            json!([MAX_HEAP]),
            "first",
            json!([1]),
        ),
    ] {
        let verdict = sum(json!({"rule": rule, "misere": misere, "heaps": heaps}));
        assert_eq!(verdict["winner"], winner, "{rule}");
        assert_eq!(verdict["values"], values, "{rule}");
        assert_eq!(verdict["nim_sum"].is_null(), misere, "{rule}");
    }

    let reply = Client::new().get("/nim/values?rule=subtraction:1,3,4&count=1000000").ok();
    let values = reply["values"].as_array().unwrap();
    assert_eq!(values.len(), 1_000_000);
    assert_eq!(values[999_998..], [2, 0]);
}

#[test]
fn after_keeps_the_form_of_the_body() {
    let body =
        |size: u64| json!({"rule": "bash:4", "misere": true, "heaps": [size, {"rule": "bash:4", "size": 0}]});
    assert_eq!(sum(body(23))["after"], body(21));

    let over = sum(body(0));
    assert_eq!(over["winner"], "first");
    assert_eq!(over["terminal"], true);
    assert_eq!(over["after"], Value::Null);
}

#[test]
fn misere_explanations_name_what_decides() {
    let client = Client::new();
    for (rule, heaps, words) in [
        ("bash:4", json!([21]), "with 1 heap of value 1, and the player to move loses"),
        (
            "bash:4",
            json!([23]),
            "leave 21 in heap 0. That changes its value from 3 to 1, and leaves 1 heap of value 1",
        ),
        ("nim", json!([1, 1]), "from 1 to 0, and leaves 1 heap of value 1"),
        ("nim", json!([2, 3]), "the xor decides. 2 xor 3 = 1"),
        ("kayles", json!([4]), "is in one (an even number of heaps of 5, an odd number of heaps of 4 or 1)"),
        ("dawson", json!([9]), "searched to the end"),
    ] {
        client.post("/nim/sum", json!({"rule": rule, "misere": true, "heaps": heaps})).says(words);
    }
}

#[test]
fn only_a_misere_verdict_names_its_theory() {
    for (rule, theory) in [("bash:4", "tame"), ("kayles", "kayles"), ("dawson", "search")] {
        assert_eq!(sum(json!({"rule": rule, "misere": true, "heaps": [9]}))["misere_theory"], theory);
        assert_eq!(sum(json!({"rule": rule, "heaps": [9]})).get("misere_theory"), None);
    }
}

#[test]
fn limits_and_missing_rules_are_refused_by_their_place() {
    let client = Client::new();
    let post = |body: Value| client.post("/nim/sum", body);
    let heaps_with_different_rules = |count: u64| {
        (1..=count).map(|max_take| json!({"rule": format!("bash:{max_take}"), "size": 1})).collect::<Value>()
    };
    post(json!({"heaps": heaps_with_different_rules(1000)})).ok();
    post(json!({"heaps": heaps_with_different_rules(1001)})).refused_at("limit_exceeded", "/heaps");
    post(json!({"rule": "nim", "heaps": vec![0; 1_000_001]})).refused_at("limit_exceeded", "/heaps");
    post(json!({"heaps": [{"rule": "nim", "size": 1}, 5]}))
        .refused_at("invalid_input", "/heaps/1")
        .says("no rule");
    post(json!({"heaps": [{"size": 1}]})).refused_at("invalid_input", "/heaps/0/rule");
    post(json!({"rule": "nim", "heaps": [-1]})).refused_at("invalid_input", "/heaps/0");
    post(json!({"rule": "grundy", "heaps": [1, MAX_HEAP]})).refused_at("limit_exceeded", "/heaps/1");
    post(json!({"rule": "dawson", "misere": true, "heaps": [MAX_HEAP]}))
        .refused_at("limit_exceeded", "/heaps");
    post(json!({"rule": "nim", "misere": "yes", "heaps": []})).refused_at("invalid_input", "/misere");
}

#[test]
fn many_heaps_get_the_same_winner_as_json_and_as_a_file() {
    let client = Client::new();
    let heaps: Vec<u64> = (0..200_000).map(|index| index * index % 999_999_937).collect();
    let nim_sum = heaps.iter().fold(0, |sum, size| sum ^ (size % 4));
    assert_eq!(sum(json!({"rule": "bash:3", "heaps": heaps}))["nim_sum"], nim_sum);

    // One more heap of `nim_sum` stones makes the xor 0, and a heap of one stone more does not.
    let with_extra_heap = |size: u64| [heaps.as_slice(), &[size]].concat();
    let file = contest_file(&[with_extra_heap(nim_sum), with_extra_heap(nim_sum + 1)]);
    assert_eq!(client.send("POST", "/nim/sum/judge?rule=bash:3", file).text, "second\nfirst\n");
}

#[test]
fn a_file_is_judged_under_any_rule_and_either_play() {
    let client = Client::new();
    let cases = [vec![4], vec![5, 5], vec![], vec![12, 1, 1], vec![7, 9, 3], vec![20]];
    let file = contest_file(&cases);
    for rule in ["kayles", "dawson", "half", "subtraction:2,3,7"] {
        for misere in [false, true] {
            let winner = |heaps: &Vec<u64>| {
                sum(json!({"rule": rule, "misere": misere, "heaps": heaps}))["winner"].take()
            };
            let expected: Value = cases.iter().map(winner).collect();
            let path = format!("/nim/sum/judge?rule={rule}&misere={misere}");
            let output = client.send("POST", &path, file.clone()).text;
            assert_eq!(output.lines().collect::<Value>(), expected, "{path}");
        }
    }

    client.send("POST", "/nim/sum/judge", file).says("`rule` is missing");
    let refused = client.send("POST", "/nim/sum/judge?rule=grundy", "3\n1\n5\n1\n9000000\n1\n5\n");
    assert_eq!(refused.problem(422, "limit_exceeded")["line"], 5);
    client.send("POST", "/nim/sum/judge?rule=nim", "1\n1000001\n5").problem(422, "limit_exceeded");
}
