//! The floods that the benchmarks try: every route with its example, and every route at its most costly.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::flood::{Behaviour, Flood, Request, SESSION};

const MIB: usize = 1 << 20;
const LARGE_COUNT: &str = "999999999999999999";
const DEFAULT_GAME: &str = r#"{"seed":1,"opponent":"perfect"}"#;
/// A chase along a long edge, which no budget settles.
const HARD_GAME: &str = r#"{"rows":31,"cols":31,"cat":{"row":9,"col":25},"walls":[],"opponent":"perfect"}"#;

/// A flood of each operation in the spec, with its example.
pub fn of_every_route(connections: usize) -> Vec<Flood> {
    let spec: Value = yaml_serde::from_str(nimcat::http::openapi()).expect("the spec is YAML");
    let mut floods = Vec::new();
    for (path, operations) in spec["paths"].as_object().expect("the spec has paths") {
        for (method, operation) in operations.as_object().expect("a path has operations") {
            let request = example_of(&method.to_uppercase(), path, operation);
            let name = format!("{} {path}", method.to_uppercase());
            floods.push(if request.is_about_session() {
                Flood::new(&name, connections, [request]).on_session(DEFAULT_GAME)
            } else {
                Flood::new(&name, connections, [request])
            });
        }
    }
    floods
}

fn example_of(method: &str, path: &str, operation: &Value) -> Request {
    let forms = &operation["requestBody"]["content"];
    let body = match (&forms["application/json"]["example"], &forms["text/plain"]["example"]) {
        (_, Value::String(text)) => text.clone(),
        (Value::Null, _) => String::new(),
        (json, _) => json.to_string(),
    };
    let parameters = operation["parameters"].as_array().into_iter().flatten();
    let needs_rule = parameters
        .filter(|parameter| parameter["required"] == true)
        .any(|parameter| parameter["name"] == "rule");
    Request::new(method, &format!("{path}{}", if needs_rule { "?rule=kayles" } else { "" }), body)
}

/// Floods that hold connections, or that make the most work of small requests.
pub fn of_small_requests() -> Vec<Flood> {
    let on_session = |route: &str| format!("{SESSION}/{route}");
    let wall_and_restart =
        |wall: &str| [Request::post(&on_session("walls"), wall), Request::post(&on_session("restart"), "")];
    let health = [Request::get("/healthz")];
    let preflight = Request::new("OPTIONS", "/nim", "")
        .with_header("Origin", "https://example.com")
        .with_header("Access-Control-Request-Method", "GET");
    let long_head = (0..90).fold(
        Request::post("/cat/verdict?budget_ms=30000", format!("{HARD_GAME:16384}")),
        |request, number| request.with_header(&format!("x-{number}"), &"x".repeat(75)),
    );
    vec![
        Flood::new("/healthz on every connection", 4500, health.clone()),
        Flood::new("/healthz, pipelined", 3500, health.clone()).with_behaviour(Behaviour::Pipelining),
        Flood::new("/metrics on many connections", 3500, [Request::get("/metrics")]),
        Flood::new("preflights, pipelined", 3500, [preflight]).with_behaviour(Behaviour::Pipelining),
        Flood::new("no such route", 3500, [Request::get("/nope")]),
        Flood::new("the largest file", 3500, [Request::get("/docs/swagger-ui-bundle.js")]),
        Flood::new(
            "heads of 60 KiB, unfinished",
            4500,
            [Request::get(&format!("/nim?{}", "x".repeat(60_000)))],
        )
        .with_behaviour(Behaviour::Stalling),
        Flood::new("the largest uncounted request, unfinished", 4500, [long_head.clone()])
            .with_behaviour(Behaviour::Stalling),
        Flood::new("the largest uncounted request, waiting", 4500, [long_head]),
        Flood::new("event streams", 4500, [Request::get(&on_session("events"))]).on_session(DEFAULT_GAME),
        Flood::new("searches that are left at once", 500, [Request::post("/cat/analysis", HARD_GAME)])
            .with_behaviour(Behaviour::Leaving),
        Flood::new("searches of 5 ms", 3500, [Request::post("/cat/analysis?budget_ms=5", HARD_GAME)]),
        Flood::new("searches of 40 ms", 1000, [Request::post("/cat/analysis?budget_ms=40", HARD_GAME)]),
        Flood::new("searches of 30 s", 500, [Request::post("/cat/analysis?budget_ms=30000", HARD_GAME)]),
        Flood::new(
            "deals that fail",
            1000,
            [Request::post("/cat/sessions", r#"{"deal":"winnable","wall_count":2}"#)],
        ),
        Flood::new(
            "puzzles that fail",
            1000,
            [Request::post("/cat/deal", r#"{"deal":"trap","depth":8,"wall_count":8}"#)],
        ),
        Flood::new(
            "crowded deals",
            3500,
            [Request::post("/cat/sessions", r#"{"rows":31,"cols":31,"wall_count":960}"#)],
        ),
        Flood::new("pictures of 31×31", 3500, [Request::post("/cat/board.svg", HARD_GAME)]),
        Flood::new(
            "moves of two_distance on 31×31",
            3500,
            [Request::post("/cat/move", r#"{"rows":31,"cols":31,"strategy":"two_distance"}"#)],
        ),
        Flood::new("walls against perfect, 31×31", 1000, wall_and_restart(r#"{"row":30,"col":0}"#))
            .on_session(HARD_GAME),
        Flood::new("walls against perfect, 11×11", 1000, wall_and_restart(r#"{"row":8,"col":7}"#))
            .on_session(DEFAULT_GAME),
        Flood::new("walls against shortest_path", 3500, wall_and_restart(r#"{"row":8,"col":7}"#))
            .on_session(r#"{"seed":1}"#),
        Flood::new(
            "short files of hard sums",
            3500,
            [Request::post("/nim/sum/judge?rule=0.137&misere=true&budget_ms=40", "1 3 150 140 130")],
        ),
        Flood::new(
            "100,000 winning moves",
            1000,
            [Request::post("/nim/sum?limit=100000", r#"{"rule":"kayles","heaps":[999999999999999999]}"#)],
        ),
        Flood::new(
            "Moore's moves",
            1000,
            [Request::post(
                "/nim/moore?limit=100000",
                format!(r#"{{"max_heaps":500,"heaps":[{}]}}"#, repeated(LARGE_COUNT, 1000)),
            )],
        ),
        Flood::new(
            "a million values",
            1000,
            [Request::get("/nim/values?rule=nim&from=1e15&count=1000000&numbers=string")],
        ),
    ]
}

/// Each route at its largest input or reply.
pub fn of_large_requests() -> Vec<Flood> {
    let mut floods = Vec::new();
    for (name, game, body) in nim_bodies() {
        let query = "after=true&limit=100000&numbers=string";
        floods.push(Flood::new(
            &format!("{game}: {name}"),
            40,
            [Request::post(&format!("/nim/{game}?{query}"), &body)],
        ));
        floods.push(Flood::new(
            &format!("{game}/batch: {name}"),
            40,
            [Request::post(&format!("/nim/{game}/batch?{query}"), &body)],
        ));
    }
    floods.extend(of_large_files());
    floods.extend(of_large_games());
    floods.extend(of_large_searches());
    floods
}

/// A name, the game, and the body.
fn nim_bodies() -> Vec<(&'static str, &'static str, Vec<u8>)> {
    const MAX_ITEMS: usize = 1_000_000;
    let heaps = |heap: &str| format!(r#"{{"heaps":[{},7]}}"#, repeated(heap, MAX_ITEMS - 1));
    let sum = |heap: &str| heaps(heap).replacen('{', r#"{"rule":"nim","#, 1);
    let rows = format!(r#"{{"rows":[{}]}}"#, repeated("[1e15,1]", MAX_ITEMS / 2));
    let path = (1..MAX_ITEMS).map(|next| format!("[{next}]")).join(",");
    let cycle =
        (0..MAX_ITEMS).map(|node| format!("[{},{}]", node * 4000, (node + 1) % MAX_ITEMS * 4000)).join(",");
    let wide_rule = |first: usize| (0..1000).map(|entry| format!("{0}-{0}", first + 3 * entry)).join(",");
    let wide_rules = (0..1000)
        .map(|rule| format!(r#"{{"rule":"subtraction:{}","size":9}}"#, wide_rule(900_000 + rule)))
        .join(",");
    let spellings = (0..MAX_ITEMS)
        .map(|number| format!(r#"{{"rule":"nim{}","size":1}}"#, " ".repeat(number % 9)))
        .join(",");
    let in_utf_16 =
        |text: String| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut bodies: Vec<(&str, &str, Vec<u8>)> = vec![
        ("a million small heaps", "sum", sum("1").into()),
        ("a million large heaps", "sum", sum(LARGE_COUNT).into()),
        (
            "a million heaps with rules",
            "sum",
            format!(r#"{{"heaps":[{}]}}"#, repeated(r#"{"rule":"nim","size":1e15}"#, MAX_ITEMS)).into(),
        ),
        ("a million spellings", "sum", format!(r#"{{"heaps":[{spellings}]}}"#).into()),
        (
            "a thousand wide rules",
            "sum",
            format!(r#"{{"heaps":[{wide_rules},{}],"rule":"nim"}}"#, repeated("1e15", MAX_ITEMS - 1000))
                .into(),
        ),
        ("a million cells", "matrix", rows.clone().into()),
        ("a million cells", "calendar", rows.into()),
        (
            "a path",
            "graph",
            format!(r#"{{"moves":[{path},[]],"tokens":[{}]}}"#, (0..MAX_ITEMS).join(",")).into(),
        ),
        ("one cycle", "hackenbush", format!(r#"{{"edges":[{cycle}]}}"#).into()),
        (
            "one cycle, in UTF-16",
            "hackenbush",
            in_utf_16(format!(
                r#"{{"edges":[{}]}}"#,
                (0..MAX_ITEMS).map(|node| format!("[{node},{}]", (node + 1) % MAX_ITEMS)).join(",")
            )),
        ),
        ("bytes that are no text", "classic", vec![0xf0; 32 * MIB]),
        ("nothing but brackets", "classic", vec![b'['; 32 * MIB]),
    ];
    for game in ["classic", "misere", "staircase", "wythoff", "euclid"] {
        bodies.push(("a million large heaps", game, heaps(LARGE_COUNT).into()));
    }
    for game in ["fibonacci", "moore"] {
        bodies.push(("a long string", game, in_utf_16(format!("\"\\n{}\"", "猫".repeat(16 * MIB - 8)))));
    }
    bodies
}

fn of_large_files() -> Vec<Flood> {
    let one_case = format!("1 16000000 {}", "1 ".repeat(16_000_000));
    let many_cases = format!("1000000\n{}", "1 1 1\n".repeat(1_000_000));
    let large_sums = format!("16\n{}", format!("1000000 {}\n", "1 ".repeat(1_000_000)).repeat(16));
    let empty_sums = format!("1000000\n{}", "0 ".repeat(1_000_000));
    let quoted = format!("\"\\n{one_case}\"");
    let lines = "{\"heaps\":[1]}\n".repeat(2_000_000);
    let mut floods = vec![
        Flood::new(
            "sum/judge: the largest cases",
            200,
            [Request::post("/nim/sum/judge?rule=kayles", large_sums)],
        ),
        Flood::new(
            "sum/judge: the most cases",
            1000,
            [Request::post("/nim/sum/judge?rule=kayles", empty_sums)],
        ),
        Flood::new("classic/judge: as a string", 40, [Request::post("/nim/classic/judge", quoted)]),
        Flood::new("classic/batch: the most lines", 40, [Request::post("/nim/classic/batch", lines)]),
        Flood::new(
            "classic/batch: bad lines, unread",
            3500,
            [Request::post("/nim/classic/batch", "1\n".repeat(8000))],
        )
        .with_behaviour(Behaviour::NeverReading),
    ];
    for game in ["classic", "misere", "staircase"] {
        floods.push(Flood::new(
            &format!("{game}/judge: one case"),
            1000,
            [Request::post(&format!("/nim/{game}/judge"), &one_case)],
        ));
    }
    for game in ["matrix", "calendar"] {
        let request = Request::post(&format!("/nim/{game}/judge"), &many_cases);
        floods.push(
            Flood::new(&format!("{game}/judge: the most cases, unread"), 1000, [request])
                .with_behaviour(Behaviour::NeverReading),
        );
    }
    floods
}

/// The record of a game on a square board, in which the cat goes to and fro and nearly every other cell is walled.
fn longest_game(side: u8) -> String {
    let centre = side / 2;
    let cells = (0..side).cartesian_product(0..side).filter(|&(row, col)| row != centre || col < centre);
    let turns = cells.zip([centre + 1, centre].into_iter().cycle());
    let moves: Vec<Value> = turns
        .flat_map(|((row, col), step)| [json!({"row": row, "col": col}), json!({"row": centre, "col": step})])
        .collect();
    json!({"rows": side, "cols": side, "walls": [], "play_as": "both", "win_rule": "enclosed", "moves": moves})
        .to_string()
}

fn of_large_games() -> Vec<Flood> {
    let game = longest_game(31);
    let mut floods = Vec::new();
    for route in
        ["sessions", "verdict", "move", "analysis", "enclosure", "review", "par", "proof", "board.svg"]
    {
        let request =
            Request::post(&format!("/cat/{route}"), game.clone() + &" ".repeat((256 << 10) - game.len()));
        floods.push(Flood::new(&format!("cat/{route}: the longest game"), 1000, [request]));
    }
    let nested = Request::post("/cat/verdict", format!(r#"{{"x":[{}]}}"#, repeated("[0]", 65_000)));
    floods.push(Flood::new("cat/verdict: 256 KiB of lists", 1000, [nested]));
    for route in ["", "/record", "/review", "/board.svg", "/events"] {
        let flood = Flood::new(
            &format!("session{route}: the longest game, unread"),
            1500,
            [Request::get(&format!("{SESSION}{route}"))],
        );
        floods.push(flood.on_session(&game).with_behaviour(Behaviour::NeverReading));
    }
    let undo_and_redo = [
        Request::post(&format!("{SESSION}/undo"), ""),
        Request::post(&format!("{SESSION}/steps"), r#"{"row":15,"col":16}"#),
    ];
    floods.push(Flood::new("session/undo: the longest game", 1000, undo_and_redo.clone()).on_session(&game));
    // On two cores, this many requests at once are too few to have to take turns.
    floods.push(
        Flood::new("session/undo: the longest game, 64 connections", 64, undo_and_redo).on_session(&game),
    );
    floods
}

/// Searches that take much memory.
pub fn of_large_searches() -> Vec<Flood> {
    let deep_values = (1..=8).map(|step| {
        Request::get(&format!("/nim/values?rule=subtraction:{step},999,99999&from=6000000&budget_ms=30000"))
    });
    let many_tables = (1..=200)
        .map(|step| format!(r#"{{"rule":"subtraction:{step},999,999999","size":1900000}}"#))
        .join(",");
    let search = |path: &str, body: &str| [Request::post(&format!("{path}?budget_ms=30000"), body)];
    vec![
        Flood::new("values: deep tables", 80, deep_values.collect_vec()),
        Flood::new(
            "values: a million, unread",
            200,
            [Request::get("/nim/values?rule=nim&from=1e15&count=1000000&numbers=string")],
        )
        .with_behaviour(Behaviour::NeverReading),
        Flood::new("sum: many tables", 80, search("/nim/sum", &format!(r#"{{"heaps":[{many_tables}]}}"#))),
        Flood::new(
            "sum: a misère search",
            80,
            search("/nim/sum", r#"{"rule":"0.137","misere":true,"heaps":[150,140,130]}"#),
        ),
        Flood::new("cat/analysis: a hard board", 80, search("/cat/analysis", HARD_GAME)),
        Flood::new("cat/proof: a hard board", 80, search("/cat/proof", HARD_GAME)),
        Flood::new(
            "cat/proof: the empty board, unread",
            200,
            search("/cat/proof", r#"{"rows":31,"cols":31}"#),
        )
        .with_behaviour(Behaviour::NeverReading),
        Flood::new(
            "cat/par: a hard cat",
            80,
            search("/cat/par", r#"{"rows":31,"cols":31,"win_rule":"enclosed"}"#),
        ),
    ]
}

/// Sessions that are about as large as what they are charged, until the store is full.
pub fn of_growing_sessions() -> Flood {
    let undo = |key: usize| {
        Request::post(&format!("{SESSION}/undo"), "").with_header("Idempotency-Key", &key.to_string())
    };
    let requests = [Request::post("/cat/sessions", longest_game(11))].into_iter().chain((0..8).map(undo));
    Flood::new("long games with every receipt", 64, requests.collect_vec())
}

fn repeated(item: &str, count: usize) -> String {
    std::iter::repeat_n(item, count).join(",")
}
