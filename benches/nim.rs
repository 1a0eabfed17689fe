//! Nim at scale, over HTTP: graphs at two sizes, batches against single requests, and misère searches.

mod support;

use std::io;
use std::time::{Duration, Instant};

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};
use support::{Server, quantile_ms};

/// Makes a body of about this many moves or edges, with a source of numbers below any bound.
type Shape = fn(u32, &mut dyn FnMut(u32) -> u32) -> Value;

const SHAPES: [(&str, &str, Shape); 6] = [
    (
        "graph",
        "a path",
        |size, _| json!({"moves": (1..=size).map(|next| Vec::from_iter((next < size).then_some(next))).collect::<Vec<_>>(), "tokens": [0]}),
    ),
    ("graph", "random, many tokens", |size, below| {
        let moves: Vec<Vec<u32>> =
            (0..size / 4).map(|node| (0..4.min(node)).map(|_| below(node)).collect()).collect();
        json!({"moves": moves, "tokens": (0..size / 4).collect::<Vec<_>>()})
    }),
    ("graph", "random, with cycles", |size, below| {
        let moves: Vec<Vec<u32>> =
            (1..=size / 4).map(|node| (0..node % 8).map(|_| below(size / 4)).collect()).collect();
        json!({"moves": moves, "tokens": [6]})
    }),
    (
        "hackenbush",
        "a random tree",
        |size, below| json!({"edges": (1..=size).map(|node| [below(node), node]).collect::<Vec<_>>()}),
    ),
    (
        "hackenbush",
        "one cycle",
        |size, _| json!({"edges": (1..size).map(|node| [node - 1, node % (size - 1)]).collect::<Vec<_>>()}),
    ),
    ("hackenbush", "random, with cycles", |size, below| {
        let nodes = size / 5 * 4;
        let edge = |node: u32| if node < nodes { [below(node), node] } else { [below(nodes), below(nodes)] };
        json!({"edges": (1..=size).map(edge).collect::<Vec<_>>()})
    }),
];

/// The median time and the growth in memory, each run on a server of its own.
fn cost(route: &str, body: &str) -> io::Result<(f64, f64)> {
    let (mut times, mut grown) = (Vec::new(), 0.0);
    for _ in 0..5 {
        let server = Server::start(&[])?;
        let (mut connection, idle, started) = (server.connect()?, server.peak_mib()?, Instant::now());
        let (status, reply) = connection.post(route, &[body.as_bytes()])?;
        times.push(started.elapsed());
        assert_eq!(status, 200, "{reply}");
        grown = server.peak_mib()? - idle;
    }
    Ok((quantile_ms(&mut times, 0.5), grown))
}

fn graphs() -> io::Result<()> {
    let mut random = ChaCha8Rng::seed_from_u64(2425);
    for (game, name, shape) in SHAPES {
        let mut at = |size: u32| {
            cost(&format!("/nim/{game}"), &shape(size, &mut |bound| random.next_u32() % bound).to_string())
        };
        let ((time, memory), (more_time, more_memory)) = (at(100_000)?, at(1_000_000)?);
        println!(
            "{game}, {name}: {more_time:.0} ms and {more_memory:.0} MiB at a million, {:.1} and {:.1} times those at a tenth",
            more_time / time,
            more_memory / memory
        );
    }
    Ok(())
}

fn batches() -> io::Result<()> {
    for (game, rule) in [("classic", ""), ("sum", r#""rule":"kayles","#)] {
        let line =
            |index: u64| format!("{{{rule}\"heaps\":[{},{},{}]}}\n", index % 97, index % 89, index % 83);
        let (server, lines) = (Server::start(&[])?, (0..100_000).map(line).collect::<Vec<_>>());
        let (mut connection, route, started) = (server.connect()?, format!("/nim/{game}"), Instant::now());
        let singles = lines
            .iter()
            .map(|line| Ok(connection.post(&route, &[line.as_bytes()])?.1))
            .collect::<io::Result<String>>()?;
        let (one_by_one, body, started) = (started.elapsed(), lines.concat(), Instant::now());
        let (_, replies) = connection.post(&format!("{route}/batch"), &[body.as_bytes()])?;
        let together = started.elapsed();
        assert!(replies == singles);
        println!(
            "100,000 of {game}: {together:.0?} as a batch, {:.1} times as fast as singly",
            one_by_one.div_duration_f64(together)
        );
    }
    Ok(())
}

/// Every code of up to two digits, some longer ones and the named rules, on 50 stones in one to four heaps.
fn misere() -> io::Result<()> {
    let codes = (1..64).flat_map(|digits| [0, 4].map(|first| format!("{first}.{digits:02o}")));
    let others =
        ["lasker", "grundy", "dawson", "0.007", "0.777", "0.3777", "4.77777777777777777777777777777777"];
    let server = Server::start(&[])?;
    let (mut connection, mut slowest, mut asked, mut unfinished) =
        (server.connect()?, (Duration::ZERO, String::new()), 0, 0);
    for rule in codes.chain(others.map(str::to_owned)) {
        for heaps in [&[50][..], &[23, 27], &[11, 18, 21], &[9, 12, 14, 15]] {
            let (body, started) =
                (json!({"rule": rule, "misere": true, "heaps": heaps}).to_string(), Instant::now());
            let (_, reply) = connection.post("/nim/sum", &[body.as_bytes()])?;
            (asked, unfinished) =
                (asked + 1, unfinished + usize::from(!reply.contains(r#""complete":true"#)));
            slowest = slowest.max((started.elapsed(), body));
        }
    }
    println!(
        "misère, 50 stones: {unfinished} of {asked} unfinished; the slowest took {:.0?}: {}",
        slowest.0, slowest.1
    );
    Ok(())
}

fn main() -> io::Result<()> {
    graphs()?;
    batches()?;
    misere()
}
