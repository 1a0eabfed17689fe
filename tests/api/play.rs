//! Playing in a session: walls, steps, undo, restart and records.

use nimcat::games::cat::Cell;
use serde_json::{Value, json};

use crate::client::{Client, Reply, cell};

/// The cat has two cells to itself and one way out, through (2, 1).
const POCKET: [&str; 5] = ["#####", "#####", "..C.#", "#####", "#####"];

/// A client, and the path of a session that it has created.
struct TestGame {
    client: Client,
    path: String,
}

impl TestGame {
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
    let game = TestGame::new(json!({"walls": []}));
    let turn = game.wall(2, 7).ok();
    assert_eq!(turn["wall"], cell(2, 7));
    let step = &turn["cat_move"];
    assert_eq!(step["from"], cell(5, 5));
    assert_eq!(step["to"], cell(6, 6));
    assert_eq!(step["direction"], "se");
    assert_eq!(
        turn["session"]["moves"],
        json!([{"side": "catcher", "row": 2, "col": 7}, {"side": "cat", "row": 6, "col": 6}])
    );
    assert_eq!(turn["session"]["version"], 1);
    assert_eq!(turn["session"], game.state());
}

#[test]
fn the_cat_escapes_on_every_edge_cell() {
    let is_inner = |cell: &Cell| (1..4).contains(&cell.row) && (1..5).contains(&cell.col);
    let mut escapes = 0;
    for row in 0..5 {
        for col in 0..6 {
            let target = Cell::new(row, col);
            let Some(start) = target.around().find(is_inner) else { continue };
            let game = TestGame::new(
                json!({"rows": 5, "cols": 6, "cat": start, "walls": [], "to_move": "cat", "play_as": "both"}),
            );
            let session = &game.step(row.into(), col.into()).ok()["session"];
            if is_inner(&target) {
                assert_eq!(session["status"], "playing", "{target}");
            } else {
                assert_eq!(session["status"], "escaped", "{target}");
                escapes += 1;
            }
        }
    }
    // The edge has 18 cells, and the two corners on the left have no inner neighbour.
    assert_eq!(escapes, 16);
}

#[test]
fn the_win_rule_says_when_the_catcher_has_won() {
    let ending = |session: &Value| json!([session["status"], session["winner"], session["to_move"]]);
    let game = TestGame::new(json!({"board": POCKET, "win_rule": "enclosed"}));
    let turn = game.wall(2, 1).ok();
    assert_eq!(ending(&turn["session"]), json!(["enclosed", "catcher", null]));
    assert_eq!(turn["cat_move"], Value::Null);

    let game = TestGame::new(json!({"board": POCKET}));
    assert_eq!(ending(&game.wall(2, 1).ok()["session"]), json!(["playing", null, "catcher"]));
    assert_eq!(ending(&game.wall(2, 2).ok()["session"]), json!(["trapped", "catcher", null]));

    let both_apply = TestGame::new(json!({"board": "####C.###", "win_rule": "enclosed"}));
    assert_eq!(both_apply.wall(1, 2).ok()["session"]["status"], "trapped");
}

#[test]
fn a_move_is_checked_in_order_and_a_refusal_changes_nothing() {
    let game = TestGame::new(json!({"board": POCKET, "play_as": "both"}));
    let start = game.state();
    game.step(99, 99).problem(409, "not_your_turn");
    for (row, col) in [(5, 0), (0, -1), (258, 1), (i64::MAX, 1)] {
        game.wall(row, col).problem(422, "off_board");
    }
    game.wall(0, 0).problem(409, "cell_occupied");
    game.wall(2, 2).problem(409, "cell_occupied");
    assert_eq!(game.state(), start);

    assert_eq!(game.wall(2, 3).ok()["cat_move"], Value::Null);
    game.wall(2, 1).problem(409, "not_your_turn");
    game.step(2, 5).problem(422, "off_board");
    game.step(0, 0).problem(409, "not_adjacent");
    game.step(2, 2).problem(409, "not_adjacent");
    game.step(2, 3).problem(409, "cell_occupied");
    assert_eq!(game.step(2, 1).ok()["wall"], Value::Null);
    game.wall(2, 2).ok();
    assert_eq!(game.step(2, 0).ok()["session"]["winner"], "cat");
    game.step(99, 99).problem(409, "game_over");
}

#[test]
fn playing_the_cat_gets_walls_in_reply() {
    let game = TestGame::new(json!({"board": POCKET, "play_as": "cat", "to_move": "cat"}));
    game.wall(2, 1).problem(409, "not_your_turn");
    let turn = game.step(2, 1).ok();
    assert_eq!(turn["cat_move"]["direction"], "w");
    assert_eq!(turn["wall"], cell(2, 0));
}

#[test]
fn undo_takes_back_a_move_with_its_reply_even_after_the_end() {
    let game = TestGame::new(json!({"board": POCKET}));
    game.post("undo", json!({})).problem(409, "nothing_to_undo");
    let middle = game.wall(2, 1).ok()["session"].clone();
    game.wall(2, 2).ok();
    let undone = game.post("undo", json!({})).ok();
    assert_eq!(undone["board"], middle["board"]);
    assert_eq!(undone["status"], "playing");
    assert_eq!(undone["version"], 3);
    assert_eq!(game.post("undo", json!({})).ok()["moves"], json!([]));
}

#[test]
fn undo_reaches_replayed_moves_and_takes_one_move_for_two_people() {
    let moves = json!([cell(0, 0), cell(5, 4), cell(0, 1), cell(5, 3)]);
    for (play_as, left) in [("catcher", 2), ("both", 3), ("cat", 3)] {
        let game = TestGame::new(json!({"walls": [], "moves": moves, "play_as": play_as}));
        assert_eq!(game.post("undo", json!({})).ok()["moves"].as_array().unwrap().len(), left, "{play_as}");
    }
}

#[test]
fn restart_keeps_the_servers_opening_move() {
    let game = TestGame::new(json!({"walls": [], "to_move": "cat"}));
    let start = game.state();
    assert_eq!(game.post("restart", json!({})).ok(), start);
    game.wall(0, 0).ok();
    game.wall(0, 1).ok();
    let restarted = game.post("restart", json!({})).ok();
    assert_eq!(restarted["moves"], start["moves"]);
    assert_eq!(restarted["version"], 3);
    game.post("undo", json!({})).problem(409, "nothing_to_undo");
}

#[test]
fn a_record_rebuilds_the_game() {
    for body in [
        json!({"seed": 3, "opponent": "wall_follower", "to_move": "cat"}),
        json!({"seed": 3, "play_as": "both"}),
    ] {
        let game = TestGame::new(body);
        game.wall(0, 0).ok();
        let record = game.client.get(&format!("{}/record", game.path)).ok();
        let copy = game.client.post("/cat/sessions", record).ok();
        for field in ["board", "moves", "to_move", "seed", "play_as", "opponent", "win_rule"] {
            assert_eq!(copy[field], game.state()[field], "{field}");
        }
    }
}

#[test]
fn the_board_is_drawn_with_odd_rows_indented() {
    let game = TestGame::new(json!({"board": ["..#.", "..C.", ".#.."]}));
    assert_eq!(game.client.get(&format!("{}/board.txt", game.path)).text, ". . # .\n . . C .\n. # . .\n");
}

#[test]
fn a_deleted_or_malformed_id_is_not_found() {
    let TestGame { client, path } = TestGame::new(json!({}));
    assert_eq!(client.send("DELETE", &path, ()).status, 204);
    for path in [path.as_str(), "/cat/sessions/nonsense", "/cat/sessions/%ff"] {
        client.get(path).problem(404, "session_not_found");
        client.send("DELETE", path, ()).problem(404, "session_not_found");
        client.post(&format!("{path}/walls"), cell(0, 0)).problem(404, "session_not_found");
    }
}
