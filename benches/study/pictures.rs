//! The guide's pictures, fetched from the real binary.

use std::error::Error;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Connection, Server};

type Outcome<T> = Result<T, Box<dyn Error>>;

pub fn draw() -> Outcome<()> {
    let server = Server::start(&[])?;
    let connection = &mut server.connect()?;
    let three = json!([{"row": 0, "col": 3}, {"row": 1, "col": 9}, {"row": 5, "col": 1}]);
    for (name, start, overlay) in [
        ("ring", json!({"seed": 1}), "enclosure"),
        ("three-walls", json!({"walls": three}), "analysis"),
        ("hard", json!({"seed": 1, "deal": "hard"}), "analysis"),
    ] {
        let session = create(connection, &start)?;
        save(connection, name, &format!("{session}/board.svg?overlay={overlay}"))?;
    }

    let session = create(connection, &json!({"walls": []}))?;
    let par: Value = serde_json::from_str(&connection.request("GET", &format!("{session}/par"), &[])?.1)?;
    println!("The walls of the par game: {}", par["walls"]);
    for wall in par["walls"].as_array().ok_or("no walls")? {
        connection.post(&format!("{session}/walls"), &[wall.to_string().as_bytes()])?;
    }
    save(connection, "par", &format!("{session}/board.svg"))?;
    draw_proofs(connection)
}

/// The examples of `docs/proofs.md`.
fn draw_proofs(connection: &mut Connection) -> Outcome<()> {
    for (name, board) in [
        ("trap-start", "..#.. .#.#. .#C#. .##.. ....."),
        ("trap-step", "..#.. .#C#. .#.#. .##.. ....."),
        ("trap-answer", "..##. .#C#. .#.#. .##.. ....."),
        ("escape-start", "..... ..... .#C#. .##.. ....."),
    ] {
        let body = json!({"board": board}).to_string();
        write(name, &connection.post("/cat/board.svg", &[body.as_bytes()])?.1)?;
    }
    Ok(())
}

/// The path of a new session.
fn create(connection: &mut Connection, body: &Value) -> Outcome<String> {
    let session: Value =
        serde_json::from_str(&connection.post("/cat/sessions", &[body.to_string().as_bytes()])?.1)?;
    Ok(format!("/cat/sessions/{}", session["id"].as_str().ok_or("no id")?))
}

fn save(connection: &mut Connection, name: &str, path: &str) -> Outcome<()> {
    write(name, &connection.request("GET", path, &[])?.1)
}

fn write(name: &str, svg: &str) -> Outcome<()> {
    Ok(std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/pictures/{name}.svg")), svg)?)
}
