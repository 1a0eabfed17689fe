//! Tokens on graphs, Hackenbush and Euclid's game, over HTTP.

use serde_json::{Value, json};

use crate::client::Client;

fn solve(game: &str, body: Value) -> Value {
    Client::new().post(&format!("/nim/{game}"), body).ok()
}

/// The samples of POJ 2425, of AtCoder AGC017 D, and of Euclid's Game from Waterloo.
#[test]
fn contest_samples_get_their_answers() {
    let moves = json!([[1], [2], [], []]);
    for (game, body, winner) in [
        ("graph", json!({"moves": moves, "tokens": [0, 1]}), "first"),
        ("graph", json!({"moves": moves, "tokens": [1, 1]}), "second"),
        ("hackenbush", json!({"edges": [[1, 2], [2, 3], [2, 4], [4, 5]], "ground": [1]}), "first"),
        ("hackenbush", json!({"edges": [[1, 2], [2, 3], [1, 4], [4, 5]], "ground": [1]}), "second"),
        ("euclid", json!({"heaps": [34, 12]}), "first"),
        ("euclid", json!({"heaps": [15, 24]}), "second"),
        // The ratios of consecutive Fibonacci numbers are alternately just above and just below the golden ratio.
        ("euclid", json!({"heaps": [420_196_140_727_489_673_u64, 679_891_637_638_612_258_u64]}), "first"),
        ("euclid", json!({"heaps": [259_695_496_911_122_585_u64, 420_196_140_727_489_673_u64]}), "second"),
    ] {
        assert_eq!(solve(game, body.clone())["winner"], winner, "{body}");
    }
}

#[test]
fn only_a_cycle_within_reach_changes_the_verdict() {
    let verdict = |tokens: Value| solve("graph", json!({"moves": [[1], [0], [3], []], "tokens": tokens}));

    let without_cycle = verdict(json!([2, 3]));
    assert_eq!(without_cycle["values"], json!([1, 0]));
    assert_eq!(without_cycle.get("moves_left"), None);

    let draw = verdict(json!([0]));
    assert_eq!(draw["winner"], "draw");
    assert_eq!(draw.get("values"), None);
    assert_eq!(draw.get("moves_left"), Some(&Value::Null));
    assert_eq!(draw["nim_sum"], Value::Null);
    assert_eq!(draw["winning_moves"], json!([]));
    assert_eq!(draw["best_move"], json!({"token": 0, "to": 1}));
}

#[test]
fn the_values_of_all_nodes_come_only_on_request() {
    let client = Client::new();
    let body = json!({"moves": [[1], [0], [[3, 3]], []], "tokens": [2]});
    assert_eq!(client.post("/nim/graph", body.clone()).ok().get("node_values"), None);
    assert_eq!(
        client.post("/nim/graph?nodes=true", body.clone()).ok()["node_values"],
        json!([null, null, 1, 0])
    );

    let batch = client.send("POST", "/nim/graph/batch?nodes=true&numbers=string", body.to_string());
    assert!(batch.text.contains(r#""node_values":[null,null,"1","0"]"#), "{}", batch.text);
    client.post("/nim/classic?nodes=true", json!({"heaps": []})).says("`nodes` is unknown");
}

#[test]
fn hackenbush_lists_the_values_of_what_stands_on_the_ground() {
    // A triangle, which makes three loops, carries a stalk of two edges.
    let verdict = solve("hackenbush", json!({"edges": [[0, 1], [1, 2], [2, 0], [2, 3], [3, 4]]}));
    assert_eq!(verdict["values"], json!([1, 1, 1, 2]));
    assert_eq!(verdict["nim_sum"], 3);
}

#[test]
fn a_wrong_graph_is_refused_by_its_place() {
    let client = Client::new();
    for (game, body, pointer, words) in [
        ("graph", json!({"moves": [[1], [0, 2]], "tokens": [0]}), "/moves/1/1", "node 2"),
        ("graph", json!({"moves": [[-1]], "tokens": [0]}), "/moves/0/0", "negative"),
        ("graph", json!({"moves": [[]], "tokens": [0, 1]}), "/tokens/1", "numbered from 0"),
        ("graph", json!({"moves": [[1], [2], [2]], "tokens": [0, 0]}), "/tokens", "cycle through node 2"),
        ("graph", json!({"moves": [[], [0, [0, 2]]], "tokens": [0]}), "/moves/1/1/1", "node 2"),
        ("graph", json!({"moves": [[], [[0, [0]]]], "tokens": [0]}), "/moves/1/0/1", "nested too deep"),
        ("graph", json!({"moves": [[], [null]], "tokens": [0]}), "/moves/1/0", "a node, or a list of nodes"),
        (
            "graph",
            json!({"moves": [[[1, 2]], [], [1, 2]], "tokens": [0]}),
            "/moves/2/1",
            "`moves[0][0]` is a list",
        ),
        ("graph", json!({"moves": [[0], [[]]], "tokens": [0]}), "/moves/0/0", "cycle through node 0"),
        ("hackenbush", json!({"edges": [[0, 1], [2, 3]]}), "/edges/1", "does not reach the ground"),
        ("hackenbush", json!({"edges": [[0, 1]], "ground": []}), "/edges/0", "`ground`"),
        ("hackenbush", json!({"edges": [[0, 1, 2]]}), "/edges/0", "two nodes"),
        ("euclid", json!({"heaps": [3]}), "/heaps", "two heaps"),
    ] {
        client.post(&format!("/nim/{game}"), body).refused_at("invalid_input", pointer).says(words);
    }

    // This makes a list of 1,000,001 items, which is one more than the limit.
    let too_many = |item: &str| format!("[{}{item}]", format!("{item},").repeat(1_000_000));
    client
        .send("POST", "/nim/graph", format!(r#"{{"moves":{},"tokens":[]}}"#, too_many("[]")))
        .refused_at("limit_exceeded", "/moves");
    for moves in [format!("[{}]", too_many("[]")), format!("[[{}]]", too_many("0"))] {
        client
            .send("POST", "/nim/graph", format!(r#"{{"moves":{moves},"tokens":[]}}"#))
            .refused_at("limit_exceeded", "/moves");
    }
    client
        .send("POST", "/nim/hackenbush", format!(r#"{{"edges":{}}}"#, too_many("[0,0]")))
        .refused_at("limit_exceeded", "/edges");
}

#[test]
fn a_path_or_a_cycle_of_a_million_nodes_overflows_no_stack() {
    let client = Client::new();
    let post = |game: &str, body: String| client.send("POST", &format!("/nim/{game}"), body).ok();
    let path: String = (1..1_000_000).map(|next| format!("[{next}],")).collect();
    assert_eq!(post("graph", format!(r#"{{"moves":[{path}[]],"tokens":[0]}}"#))["values"], json!([1]));
    assert_eq!(post("graph", format!(r#"{{"moves":[{path}[0]],"tokens":[0]}}"#))["winner"], "draw");

    // Each node splits into two tokens on the next, which cancel out.
    let splits: String = (1..500_000).map(|next| format!("[[{next},{next}]],")).collect();
    assert_eq!(post("graph", format!(r#"{{"moves":[{splits}[]],"tokens":[0]}}"#))["values"], json!([1]));

    let stalk: String = (1..1_000_000).map(|next| format!("[{},{next}],", next - 1)).collect();
    let tall = post("hackenbush", format!(r#"{{"edges":[{stalk}[999999,1000000]]}}"#));
    assert_eq!(tall["nim_sum"], 1_000_000);
    assert_eq!(tall["winning_moves"], json!([{"edge": 0}]));

    // A cycle of 999,999 edges falls into two equal stalks at its middle edge.
    let arch =
        post("hackenbush", format!(r#"{{"edges":[{}],"ground":[0,999999]}}"#, stalk.trim_end_matches(',')));
    assert_eq!(arch["nim_sum"], 1);
    assert_eq!(arch["winning_moves"], json!([{"edge": 499_999}]));
}
