//! Nim at scale, over HTTP: graphs at two sizes, batches against single requests, and misère searches.

mod support;

use std::io;
use std::time::{Duration, Instant};

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use itertools::Itertools;
use serde_json::{Value, json};
use support::{Server, quantile_ms};

const RUNS: usize = 5;

/// Makes a request body of about `size` moves or edges.
type MakeBody = fn(size: u32, random: &mut ChaCha8Rng) -> Value;

/// The route, the name and the body of each kind of graph that is measured.
const GRAPHS: [(&str, &str, MakeBody); 8] = [
    ("graph", "a path", path),
    ("graph", "random, many tokens", random_acyclic_graph),
    ("graph", "random, with cycles", random_graph_with_cycles),
    ("graph", "a path of splits", path_of_splits),
    ("graph?nodes=true", "random, with splits", random_graph_with_splits),
    ("hackenbush", "a random tree", random_tree),
    ("hackenbush", "one cycle", one_cycle),
    ("hackenbush", "random, with cycles", random_picture_with_cycles),
];

fn below(bound: u32, random: &mut ChaCha8Rng) -> u32 {
    random.next_u32() % bound
}

fn path(size: u32, _: &mut ChaCha8Rng) -> Value {
    let mut moves = (1..size).map(|next| vec![next]).collect_vec();
    moves.push(Vec::new());
    json!({"moves": moves, "tokens": [0]})
}

/// Each node has a token, and up to four moves to lower nodes.
fn random_acyclic_graph(size: u32, random: &mut ChaCha8Rng) -> Value {
    let node_count = size / 4;
    let mut moves = Vec::new();
    for node in 0..node_count {
        let move_count = node.min(4);
        moves.push((0..move_count).map(|_| below(node, random)).collect_vec());
    }
    json!({"moves": moves, "tokens": (0..node_count).collect_vec()})
}

/// The one move of each node leaves a token on each of the two nodes before it.
fn path_of_splits(size: u32, _: &mut ChaCha8Rng) -> Value {
    let node_count = size / 2;
    let mut moves = vec![json!([]), json!([0])];
    moves.extend((2..node_count).map(|node| json!([[node - 1, node - 2]])));
    json!({"moves": moves, "tokens": [node_count - 1]})
}

/// Each node has a token, and moves to lists of one, two and three lower nodes.
fn random_graph_with_splits(size: u32, random: &mut ChaCha8Rng) -> Value {
    let node_count = size / 6;
    let mut moves = vec![Vec::new()];
    for node in 1..node_count {
        let mut list_of = |length: u32| (0..length).map(|_| below(node, random)).collect_vec();
        moves.push(vec![list_of(1), list_of(2), list_of(3)]);
    }
    json!({"moves": moves, "tokens": (0..node_count).collect_vec()})
}

/// Each node has up to seven moves to any nodes. The token starts on a node that has seven.
fn random_graph_with_cycles(size: u32, random: &mut ChaCha8Rng) -> Value {
    let node_count = size / 4;
    let mut moves = Vec::new();
    for node in 0..node_count {
        let move_count = (node + 1) % 8;
        moves.push((0..move_count).map(|_| below(node_count, random)).collect_vec());
    }
    json!({"moves": moves, "tokens": [6]})
}

fn random_tree(size: u32, random: &mut ChaCha8Rng) -> Value {
    let edges = (1..=size).map(|node| [below(node, random), node]).collect_vec();
    json!({"edges": edges})
}

fn one_cycle(size: u32, _: &mut ChaCha8Rng) -> Value {
    let length = size - 1;
    let edges = (0..length).map(|node| [node, (node + 1) % length]).collect_vec();
    json!({"edges": edges})
}

/// Four fifths of the edges form a random tree, and the rest join random nodes of it.
fn random_picture_with_cycles(size: u32, random: &mut ChaCha8Rng) -> Value {
    let node_count = size / 5 * 4;
    let mut edges = (1..node_count).map(|node| [below(node, random), node]).collect_vec();
    for _ in node_count..=size {
        edges.push([below(node_count, random), below(node_count, random)]);
    }
    json!({"edges": edges})
}

struct RequestCost {
    median_ms: f64,
    /// How much the server's peak memory grew, in the last run.
    growth_mib: f64,
}

/// Posts `body` several times, each time to a new server.
fn measure(route: &str, body: &Value) -> io::Result<RequestCost> {
    let body = body.to_string();
    let mut times = Vec::new();
    let mut growth_mib = 0.0;
    for _ in 0..RUNS {
        let server = Server::start(&[])?;
        let mut connection = server.connect()?;
        let idle_mib = server.peak_mib()?;

        let started = Instant::now();
        let (status, reply) = connection.post(route, &[body.as_bytes()])?;
        times.push(started.elapsed());
        assert_eq!(status, 200, "{reply}");
        growth_mib = server.peak_mib()? - idle_mib;
    }
    Ok(RequestCost { median_ms: quantile_ms(&mut times, 0.5), growth_mib })
}

/// Shows how time and memory grow with the size of a graph.
fn graphs() -> io::Result<()> {
    let mut random = ChaCha8Rng::seed_from_u64(2425);
    for (game, name, make_body) in GRAPHS {
        let route = format!("/nim/{game}");
        let small = measure(&route, &make_body(100_000, &mut random))?;
        let large = measure(&route, &make_body(1_000_000, &mut random))?;
        println!(
            "{game}, {name}: {:.0} ms and {:.0} MiB at a million, {:.1} and {:.1} times those at a tenth",
            large.median_ms,
            large.growth_mib,
            large.median_ms / small.median_ms,
            large.growth_mib / small.growth_mib,
        );
    }
    Ok(())
}

/// Compares one batch with the same positions as single requests.
fn batches() -> io::Result<()> {
    for (game, rule_field) in [("classic", ""), ("sum", r#""rule":"kayles","#)] {
        let line = |index: u64| {
            format!("{{{rule_field}\"heaps\":[{},{},{}]}}\n", index % 97, index % 89, index % 83)
        };
        let lines = (0..100_000).map(line).collect_vec();
        let route = format!("/nim/{game}");
        let server = Server::start(&[])?;
        let mut connection = server.connect()?;

        let started = Instant::now();
        let mut single_replies = String::new();
        for line in &lines {
            let (_, reply) = connection.post(&route, &[line.as_bytes()])?;
            single_replies.push_str(&reply);
        }
        let single_time = started.elapsed();

        let body = lines.concat();
        let started = Instant::now();
        let (status, batch_replies) = connection.post(&format!("{route}/batch"), &[body.as_bytes()])?;
        let batch_time = started.elapsed();

        assert_eq!(status, 200);
        assert!(batch_replies == single_replies);
        let speedup = single_time.div_duration_f64(batch_time);
        println!("100,000 of {game}: {batch_time:.0?} as a batch, {speedup:.1} times as fast as singly");
    }
    Ok(())
}

/// Every octal code of up to two digits, some longer codes, and some named rules.
fn misere_rules() -> Vec<String> {
    let mut rules = Vec::new();
    for digits in 1..=0o77 {
        rules.push(format!("0.{digits:02o}"));
        rules.push(format!("4.{digits:02o}"));
    }
    let others =
        ["lasker", "grundy", "dawson", "0.007", "0.777", "0.3777", "4.77777777777777777777777777777777"];
    rules.extend(others.map(str::to_owned));
    rules
}

/// Judges 50 stones, in one to four heaps, under misère play with many rules.
fn misere() -> io::Result<()> {
    const POSITIONS: [&[u64]; 4] = [&[50], &[23, 27], &[11, 18, 21], &[9, 12, 14, 15]];
    let server = Server::start(&[])?;
    let mut connection = server.connect()?;
    let mut asked = 0;
    let mut unfinished = 0;
    let mut slowest_time = Duration::ZERO;
    let mut slowest_body = String::new();

    for rule in misere_rules() {
        for heaps in POSITIONS {
            let body = json!({"rule": rule, "misere": true, "heaps": heaps}).to_string();
            let started = Instant::now();
            let (_, reply) = connection.post("/nim/sum", &[body.as_bytes()])?;
            let time = started.elapsed();

            asked += 1;
            if !reply.contains(r#""complete":true"#) {
                unfinished += 1;
            }
            if time > slowest_time {
                slowest_time = time;
                slowest_body = body;
            }
        }
    }
    println!(
        "misère, 50 stones: {unfinished} of {asked} unfinished; the slowest took {slowest_time:.0?}: {slowest_body}"
    );
    Ok(())
}

fn main() -> io::Result<()> {
    graphs()?;
    batches()?;
    misere()
}
