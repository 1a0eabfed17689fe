//! The guide's pictures, fetched from the real binary.

use std::error::Error;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::Server;

pub fn draw() -> Result<(), Box<dyn Error>> {
    let server = Server::start(&[])?;
    let mut connection = server.connect()?;
    let three = json!([{"row": 0, "col": 3}, {"row": 1, "col": 9}, {"row": 5, "col": 1}]);
    for (name, start, overlay) in [
        ("ring", json!({"seed": 1}), "enclosure"),
        ("three-walls", json!({"walls": three}), "analysis"),
        ("hard", json!({"seed": 1, "deal": "hard"}), "analysis"),
    ] {
        let session: Value =
            serde_json::from_str(&connection.post("/cat/sessions", &[start.to_string().as_bytes()])?.1)?;
        let path =
            format!("/cat/sessions/{}/board.svg?overlay={overlay}", session["id"].as_str().ok_or("no id")?);
        let (_, svg) = connection.request("GET", &path, &[])?;
        std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/pictures/{name}.svg")), svg)?;
    }
    Ok(())
}
