//! Redraws the pictures in `docs/pictures/`, by fetching them from the real binary.

use std::error::Error;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Connection, Server};

type Outcome<T> = Result<T, Box<dyn Error>>;

pub fn draw() -> Outcome<()> {
    let server = Server::start(&[])?;
    let connection = &mut server.connect()?;
    draw_overlays(connection)?;
    draw_par_game(connection)?;
    draw_proofs(connection)
}

/// The starting boards of `docs/background/strategy.md`.
fn draw_overlays(connection: &mut Connection) -> Outcome<()> {
    let three_walls = json!([{"row": 0, "col": 3}, {"row": 1, "col": 9}, {"row": 5, "col": 1}]);
    for (name, start, overlay) in [
        ("ring", json!({"seed": 1}), "enclosure"),
        ("three-walls", json!({"walls": three_walls}), "analysis"),
        ("hard", json!({"seed": 1, "deal": "hard"}), "analysis"),
    ] {
        let session = create(connection, &start)?;
        save(connection, name, &format!("{session}/board.svg?overlay={overlay}"))?;
    }
    Ok(())
}

/// The end of a par game on the empty board.
fn draw_par_game(connection: &mut Connection) -> Outcome<()> {
    let session = create(connection, &json!({"walls": []}))?;
    let (_, reply) = connection.request("GET", &format!("{session}/par"), &[])?;
    let par: Value = serde_json::from_str(&reply)?;
    println!("The walls of the par game: {}", par["walls"]);

    for wall in par["walls"].as_array().ok_or("no walls")? {
        post(connection, &format!("{session}/walls"), wall)?;
    }
    save(connection, "par", &format!("{session}/board.svg"))
}

/// The examples of `docs/background/reading-proofs.md`.
fn draw_proofs(connection: &mut Connection) -> Outcome<()> {
    for (name, board) in [
        ("trap-start", "..#.. .#.#. .#C#. .##.. ....."),
        ("trap-step", "..#.. .#C#. .#.#. .##.. ....."),
        ("trap-answer", "..##. .#C#. .#.#. .##.. ....."),
        ("escape-start", "..... ..... .#C#. .##.. ....."),
    ] {
        let svg = post(connection, "/cat/board.svg", &json!({"board": board}))?;
        write_picture(name, &svg)?;
    }
    Ok(())
}

/// Posts `body`, and returns the body of the reply.
fn post(connection: &mut Connection, path: &str, body: &Value) -> Outcome<String> {
    let (_, reply) = connection.post(path, &[body.to_string().as_bytes()])?;
    Ok(reply)
}

/// Creates a session, and returns its path.
fn create(connection: &mut Connection, options: &Value) -> Outcome<String> {
    let reply = post(connection, "/cat/sessions", options)?;
    let session: Value = serde_json::from_str(&reply)?;
    let id = session["id"].as_str().ok_or("no id")?;
    Ok(format!("/cat/sessions/{id}"))
}

/// Fetches the picture at `path`, and saves it under `name`.
fn save(connection: &mut Connection, name: &str, path: &str) -> Outcome<()> {
    let (_, svg) = connection.request("GET", path, &[])?;
    write_picture(name, &svg)
}

fn write_picture(name: &str, svg: &str) -> Outcome<()> {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/pictures/{name}.svg"));
    std::fs::write(file, svg)?;
    Ok(())
}
