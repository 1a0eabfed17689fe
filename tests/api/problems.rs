//! Contest problems that bring a rule of their own, asked as the manual says.

use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

use crate::client::Client;

fn graph_verdict(body: Value) -> Value {
    Client::new().post("/nim/graph?nodes=true&after=true", body).ok()
}

fn values(query: &str) -> Vec<u64> {
    let reply = Client::new().get(&format!("/nim/values?{query}&budget_ms=30000")).ok();
    serde_json::from_value(reply["values"].clone()).unwrap()
}

#[test]
fn a_split_can_be_worth_more_than_any_single_node() {
    let moves = json!([[], [0], [0, 1], [0, 1, 2, [1, 2]]]);
    assert_eq!(graph_verdict(json!({"moves": moves, "tokens": [3]}))["nim_sum"], 4);

    let verdict = graph_verdict(json!({"moves": moves, "tokens": [1, 3, 2]}));
    assert_eq!(verdict["best_move"], json!({"token": 1, "to": [1, 2]}));
    assert_eq!(verdict["after"], json!({"moves": moves, "tokens": [1, 1, 2, 2]}));
}

/// LightOJ 1344: a move takes a pearl, and every pearl of its piece that is at least as heavy.
#[test]
fn the_pearls_1_3_2_are_worth_2() {
    let verdict = graph_verdict(json!({"moves": [[[], [1], [1, 1]], [[]]], "tokens": [0]}));
    assert_eq!(verdict["values"], json!([2]));
}

/// LightOJ 1401: a move writes X or O in a row, but not beside the same mark.
#[test]
fn rows_of_noughts_and_crosses_have_their_known_values() {
    let verdict = graph_verdict(json!({"moves": [[2, [1, 1]], [[]], [1, 3, []], [[]]], "tokens": [0]}));
    assert_eq!(verdict["node_values"], json!([1, 1, 2, 1]));

    // A node is a run of empty cells and what is at its two ends: 0 for the edge of the row, and 1 or 2 for a mark.
    let runs = iproduct!(0..=100_u64, 0..3, 0..3).collect_vec();
    let node = |length: u64, left: u64, right: u64| 9 * length + 3 * left + right;
    let moves_of = |&(length, left, right): &(u64, u64, u64)| {
        let is_allowed =
            |&(cell, mark): &(u64, u64)| (cell > 0 || mark != left) && (cell + 1 < length || mark != right);
        let allowed = iproduct!(0..length, 1..3).filter(is_allowed);
        allowed
            .map(|(cell, mark)| [node(cell, left, mark), node(length - 1 - cell, mark, right)])
            .collect_vec()
    };
    let verdict = graph_verdict(json!({"moves": runs.iter().map(moves_of).collect_vec(), "tokens": []}));

    for &(length, left, right) in runs.iter().filter(|(length, ..)| *length > 0) {
        let expected = match (left, right) {
            (0, 0) => length % 2,
            (0, _) | (_, 0) => length,
            _ => u64::from(left == right),
        };
        assert_eq!(verdict["node_values"][node(length, left, right) as usize], expected);
    }
}

/// A move turns a coin from heads to tails, and up to two coins before it. Coin n is worth the n-th number that has an
/// odd count of 1 bits. 144 coins are the most that fit the limit on moves.
#[test]
fn mock_turtles_has_the_odious_numbers_as_its_values() {
    let coins = |count: u64| {
        let moves_of = |coin: u64| (0..=2).flat_map(|size| (0..coin).combinations(size)).collect_vec();
        json!({"moves": (0..count).map(moves_of).collect_vec(), "tokens": [0, 2]})
    };
    assert_eq!(graph_verdict(coins(8))["node_values"], json!([1, 2, 4, 7, 8, 11, 13, 14]));

    let odious_numbers = (0_u64..).filter(|number| number.count_ones() % 2 == 1);
    assert_eq!(graph_verdict(coins(144))["node_values"], json!(odious_numbers.take(144).collect_vec()));
    Client::new().post("/nim/graph", coins(145)).refused_at("limit_exceeded", "/moves");
}

/// The first figures are from OEIS A030193 and A014589. The sums are those of `benches/subtraction_reference.cpp`.
#[test]
fn squares_and_primes_reach_a_million() {
    let squares = values("rule=subtraction:squares&from=1&count=1000000");
    let lost_heaps = (1..).zip(&squares).filter(|&(_, &value)| value == 0).map(|(heap, _)| heap);
    assert_eq!(lost_heaps.take(14).collect_vec(), [2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39, 44, 52, 57]);
    assert_eq!(squares.iter().sum::<u64>(), 56_447_381);

    let primes = values("rule=subtraction:primes&from=1&count=1000000");
    assert_eq!(primes[..26], [0, 1, 1, 2, 2, 3, 3, 4, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 0, 4]);
    assert_eq!(primes.iter().sum::<u64>(), 3_077_827);
}

/// The samples of AtCoder ARC091 F, as pairs of a heap and its K.
#[test]
fn each_heap_may_have_a_fraction_of_its_own() {
    for (heaps, winner) in [
        (&[(5, 2), (3, 3)][..], "second"),
        (&[(3, 2), (4, 3), (5, 1)], "first"),
        (&[(28, 3), (16, 4), (19, 2)], "second"),
        (&[(3141, 59), (26535, 897), (93, 23), (8462, 64)], "first"),
    ] {
        let heaps = heaps.iter().map(|(size, k)| json!({"rule": format!("fraction:{k}"), "size": size}));
        let verdict = Client::new().post("/nim/sum", json!({"heaps": heaps.collect_vec()})).ok();
        assert_eq!(verdict["winner"], winner);
    }
    assert_eq!(values("rule=fraction:2"), values("rule=half"));
}

/// The files are in the layouts of POJ 1067, POJ 2348, HDU 2516 and HDU 1847.
#[test]
fn files_of_other_layouts_get_their_output() {
    for (route, file, output) in [
        ("wythoff/judge?counted=false&words=1,0", "2 1\n8 4\n4 7\n", "0\n1\n0\n"),
        (
            "euclid/judge?until_zero=true&words=Stan+wins,Ollie+wins",
            "34 12\n15 24\n0 0\n",
            "Stan wins\nOllie wins\n",
        ),
        (
            "fibonacci/judge?until_zero=true&words=First+win,Second+win",
            "2\n10000\n0\n",
            "Second win\nFirst win\n",
        ),
        (
            "sum/judge?rule=subtraction:powers-of-2&per_case=1&counted=false&words=Kiki,Cici",
            "1\n3\n",
            "Kiki\nCici\n",
        ),
    ] {
        assert_eq!(Client::new().send("POST", &format!("/nim/{route}"), file).text, output, "{route}");
    }
}
