//! Every route that changes a session, against every kind of key, in every store.

use serde_json::{Value, json};

use crate::redis::Redis;
use crate::server::{Reply, Server, request};
use crate::sqlite::Folder;

const WALL: &str = r#"{"row":0,"col":0}"#;
const STEP: &str = r#"{"row":5,"col":4}"#;
/// A stranger has a key that no session has, and a neighbour has the owner's key to another session.
const CALLERS: [&str; 6] = ["nobody", "stranger", "neighbour", "catcher", "cat", "owner"];

/// A request that changes a session.
struct ChangeCase {
    method: &'static str,
    route: &'static str,
    body: &'static str,
    /// How many moves the game has before the request.
    moves: usize,
    /// The side whose key may make the request, as the owner's may.
    side: Option<&'static str>,
}

const CHANGES: [ChangeCase; 7] = [
    ChangeCase { method: "POST", route: "/walls", body: WALL, moves: 0, side: Some("catcher") },
    ChangeCase { method: "POST", route: "/steps", body: STEP, moves: 1, side: Some("cat") },
    ChangeCase { method: "POST", route: "/undo", body: "", moves: 1, side: Some("catcher") },
    ChangeCase { method: "POST", route: "/undo", body: "", moves: 2, side: Some("cat") },
    ChangeCase { method: "POST", route: "/restart", body: "", moves: 2, side: None },
    ChangeCase { method: "POST", route: "/resign", body: r#"{"side":"cat"}"#, moves: 0, side: Some("cat") },
    ChangeCase { method: "DELETE", route: "", body: "", moves: 2, side: None },
];

struct Game<'a> {
    server: &'a Server,
    path: String,
    keys: Value,
}

impl<'a> Game<'a> {
    fn after(server: &'a Server, moves: usize) -> Self {
        let moves = &[WALL, STEP].map(|cell| cell.parse::<Value>().unwrap())[..moves];
        let body = json!({"walls": [], "play_as": "both", "keys": true, "moves": moves});
        let mut created: Value = server.post("/cat/sessions", body.to_string().as_bytes()).1.parse().unwrap();
        let path = format!("/cat/sessions/{}", created["id"].as_str().unwrap());
        Self { server, path, keys: created["keys"].take() }
    }

    fn send(&self, caller: &str, method: &str, route: &str, body: &str) -> Reply {
        let key = match caller {
            "nobody" => Value::Null,
            "stranger" => json!("0123456789abcdef0123456789abcdef"),
            "neighbour" => Self::after(self.server, 0).keys["owner"].take(),
            seat => self.keys[seat].clone(),
        };
        let bearer = key.as_str().map(|key| format!("Bearer {key}"));
        let mut headers = vec![("idempotency-key", "once")];
        headers.extend(bearer.as_deref().map(|bearer| ("authorization", bearer)));
        request(&self.server.address, method, &format!("{}{route}", self.path), &headers, body.as_bytes())
            .unwrap()
    }

    fn state(&self) -> Value {
        self.server.get(&self.path).json()
    }
}

/// Stops the server at the end, and gives every key that it issued.
fn each_key_does_only_what_it_may(server: &mut Server) -> Vec<String> {
    let mut keys = Vec::new();
    for ChangeCase { method, route, body, moves, side } in CHANGES {
        for caller in CALLERS {
            let game = Game::after(server, moves);
            keys.extend(game.keys.as_object().unwrap().values().map(|key| key.as_str().unwrap().to_owned()));
            let before = game.state();
            let reply = game.send(caller, method, route, body);
            if caller == "owner" || Some(caller) == side {
                assert!(reply.status < 300 && game.state() != before, "{caller} {route}: {}", reply.text);
                if method == "POST" {
                    only_the_key_gets_a_replay(&game, caller, route, body, &reply);
                }
                continue;
            }
            if game.keys[caller].is_null() {
                reply.assert_problem(401, "key_required");
                assert!(reply.header("www-authenticate").starts_with("Bearer"));
            } else {
                reply.assert_problem(403, "not_your_seat");
            }
            assert_eq!(game.state(), before, "{caller} {route}");
        }
    }
    let log = server.terminate().1;
    assert!(log.contains("not_your_seat") && keys.iter().all(|key| !log.contains(key)));
    keys
}

fn only_the_key_gets_a_replay(game: &Game, caller: &str, route: &str, body: &str, first: &Reply) {
    for other in CALLERS {
        let reply = game.send(other, "POST", route, body);
        assert_eq!(
            reply.text == first.text,
            [caller, "owner"].contains(&other),
            "{other} after {caller} {route}"
        );
    }
}

#[test]
fn in_memory() {
    each_key_does_only_what_it_may(&mut Server::start(&["--stop-delay", "0"]));
}

#[test]
fn in_sqlite() {
    let folder = Folder::new();
    let keys = each_key_does_only_what_it_may(&mut folder.server(&[]));
    let stored = String::from_utf8_lossy(&std::fs::read(folder.file()).unwrap()).into_owned();
    assert!(stored.contains("key_hashes") && keys.iter().all(|key| !stored.contains(key)));
}

#[test]
#[ignore = "needs redis-server"]
fn in_redis() {
    let redis = Redis::start();
    let keys = each_key_does_only_what_it_may(&mut redis.replica());
    let names: Vec<String> = redis.run(&["KEYS", "nimcat:session:*"]);
    let stored: String = names.iter().map(|name| redis.run::<String>(&["HGET", name, "session"])).collect();
    assert!(stored.contains("key_hashes") && keys.iter().all(|key| !stored.contains(key)));
}
