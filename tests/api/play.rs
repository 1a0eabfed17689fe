use serde_json::{Value, json};

use crate::client::{Client, Reply, cell};

/// The cat has two cells to itself and one way out, through (2, 1).
const POCKET: [&str; 5] = ["#####", "#####", "..C.#", "#####", "#####"];

struct Table {
    client: Client,
    path: String,
}

impl Table {
    fn new(body: Value) -> Self {
        let client = Client::new();
        Self { path: client.session(body), client }
    }

    fn post(&self, route: &str, body: Value) -> Reply {
        self.client.post(&format!("{}/{route}", self.path), body)
    }

    fn wall(&self, row: i64, col: i64) -> Reply {
        self.post("walls", cell(row, col))
    }

    fn step(&self, row: i64, col: i64) -> Reply {
        self.post("steps", cell(row, col))
    }

    fn state(&self) -> Value {
        self.client.get(&self.path).ok()
    }
}

#[test]
fn a_wall_is_answered_by_a_step() {
    let table = Table::new(json!({"walls": []}));
    let turn = table.wall(2, 7).ok();
    assert_eq!(turn["wall"], cell(2, 7));
    let step = &turn["cat_move"];
    assert_eq!((&step["from"], &step["to"], &step["direction"]), (&cell(5, 5), &cell(6, 6), &json!("se")));
    assert_eq!(
        turn["session"]["moves"],
        json!([{"side": "catcher", "row": 2, "col": 7}, {"side": "cat", "row": 6, "col": 6}])
    );
    assert_eq!(turn["session"]["version"], 1);
    assert_eq!(turn["session"], table.state());
}

#[test]
fn the_cat_escapes_on_every_edge_cell() {
    for (row, col) in (0..5).flat_map(|row| (0..6).map(move |col| (row, col))) {
        let Some(start) = nimcat::games::cat::Cell::new(row, col)
            .around()
            .find(|c| (1..4).contains(&c.row) && (1..5).contains(&c.col))
        else {
            continue;
        };
        let table = Table::new(
            json!({"rows": 5, "cols": 6, "cat": start, "walls": [], "to_move": "cat", "play_as": "both"}),
        );
        let on_edge = row == 0 || row == 4 || col == 0 || col == 5;
        let session = &table.step(row.into(), col.into()).ok()["session"];
        assert_eq!(session["status"], if on_edge { "escaped" } else { "playing" }, "({row}, {col})");
    }
}

#[test]
fn the_win_rule_says_when_the_catcher_has_won() {
    let ending = |session: &Value| json!([session["status"], session["winner"], session["to_move"]]);
    let table = Table::new(json!({"board": POCKET, "win_rule": "enclosed"}));
    let turn = table.wall(2, 1).ok();
    assert_eq!(
        (ending(&turn["session"]), &turn["cat_move"]),
        (json!(["enclosed", "catcher", null]), &Value::Null)
    );

    let table = Table::new(json!({"board": POCKET}));
    assert_eq!(ending(&table.wall(2, 1).ok()["session"]), json!(["playing", null, "catcher"]));
    assert_eq!(ending(&table.wall(2, 2).ok()["session"]), json!(["trapped", "catcher", null]));

    let both_apply = Table::new(json!({"board": "####C.###", "win_rule": "enclosed"}));
    assert_eq!(both_apply.wall(1, 2).ok()["session"]["status"], "trapped");
}

#[test]
fn a_move_is_checked_in_order_and_a_refusal_changes_nothing() {
    let table = Table::new(json!({"board": POCKET, "play_as": "both"}));
    let start = table.state();
    table.step(99, 99).problem(409, "not_your_turn");
    for (row, col) in [(5, 0), (0, -1), (258, 1), (i64::MAX, 1)] {
        table.wall(row, col).problem(422, "off_board");
    }
    table.wall(0, 0).problem(409, "cell_occupied");
    table.wall(2, 2).problem(409, "cell_occupied");
    assert_eq!(table.state(), start);

    assert_eq!(table.wall(2, 3).ok()["cat_move"], Value::Null);
    table.wall(2, 1).problem(409, "not_your_turn");
    table.step(2, 5).problem(422, "off_board");
    table.step(0, 0).problem(409, "not_adjacent");
    table.step(2, 2).problem(409, "not_adjacent");
    table.step(2, 3).problem(409, "cell_occupied");
    assert_eq!(table.step(2, 1).ok()["wall"], Value::Null);
    table.wall(2, 2).ok();
    assert_eq!(table.step(2, 0).ok()["session"]["winner"], "cat");
    table.step(99, 99).problem(409, "game_over");
}

#[test]
fn playing_the_cat_gets_walls_in_reply() {
    let table = Table::new(json!({"board": POCKET, "play_as": "cat", "to_move": "cat"}));
    table.wall(2, 1).problem(409, "not_your_turn");
    let turn = table.step(2, 1).ok();
    assert_eq!((&turn["cat_move"]["direction"], &turn["wall"]), (&json!("w"), &cell(2, 0)));
}

#[test]
fn undo_takes_back_a_move_with_its_reply_even_after_the_end() {
    let table = Table::new(json!({"board": POCKET}));
    table.post("undo", json!({})).problem(409, "nothing_to_undo");
    let middle = table.wall(2, 1).ok()["session"].clone();
    table.wall(2, 2).ok();
    let undone = table.post("undo", json!({})).ok();
    assert_eq!(
        (&undone["board"], &undone["status"], &undone["version"]),
        (&middle["board"], &json!("playing"), &json!(3))
    );
    assert_eq!(table.post("undo", json!({})).ok()["moves"], json!([]));
}

#[test]
fn undo_reaches_replayed_moves_and_takes_one_move_for_two_people() {
    let moves = json!([cell(0, 0), cell(5, 4), cell(0, 1), cell(5, 3)]);
    for (play_as, left) in [("catcher", 2), ("both", 3), ("cat", 3)] {
        let table = Table::new(json!({"walls": [], "moves": moves, "play_as": play_as}));
        assert_eq!(table.post("undo", json!({})).ok()["moves"].as_array().unwrap().len(), left, "{play_as}");
    }
}

#[test]
fn restart_keeps_the_servers_opening_move() {
    let table = Table::new(json!({"walls": [], "to_move": "cat"}));
    let start = table.state();
    assert_eq!(table.post("restart", json!({})).ok(), start);
    table.wall(0, 0).ok();
    table.wall(0, 1).ok();
    let restarted = table.post("restart", json!({})).ok();
    assert_eq!((&restarted["moves"], &restarted["version"]), (&start["moves"], &json!(3)));
    table.post("undo", json!({})).problem(409, "nothing_to_undo");
}

#[test]
fn a_record_rebuilds_the_game() {
    for body in [
        json!({"seed": 3, "opponent": "wall_follower", "to_move": "cat"}),
        json!({"seed": 3, "play_as": "both"}),
    ] {
        let table = Table::new(body);
        table.wall(0, 0).ok();
        let copy =
            table.client.post("/cat/sessions", table.client.get(&format!("{}/record", table.path)).ok()).ok();
        for field in ["board", "moves", "to_move", "seed", "play_as", "opponent", "win_rule"] {
            assert_eq!(copy[field], table.state()[field], "{field}");
        }
    }
}

#[test]
fn the_board_is_drawn_with_odd_rows_indented() {
    let table = Table::new(json!({"board": ["..#.", "..C.", ".#.."]}));
    assert_eq!(table.client.get(&format!("{}/board.txt", table.path)).text, ". . # .\n . . C .\n. # . .\n");
}

#[test]
fn a_deleted_or_malformed_id_is_not_found() {
    let Table { client, path } = Table::new(json!({}));
    assert_eq!(client.send("DELETE", &path, ()).status, 204);
    for path in [path.as_str(), "/cat/sessions/nonsense", "/cat/sessions/%ff"] {
        client.get(path).problem(404, "session_not_found");
        client.send("DELETE", path, ()).problem(404, "session_not_found");
        client.post(&format!("{path}/walls"), cell(0, 0)).problem(404, "session_not_found");
    }
}
