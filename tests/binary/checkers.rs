//! `nimcat check`, and the manual's checker in Python.

use std::process::Command;

use serde_json::{Value, json};

use crate::pipes::pipe;
use crate::server::{Server, nimcat};

fn proofs() -> Vec<Value> {
    let server = Server::start(&[]);
    let walls = json!([{"row": 0, "col": 3}, {"row": 1, "col": 9}, {"row": 5, "col": 1}]);
    let bodies = [
        json!({"walls": walls}),
        json!({"rows": 7, "cols": 7}),
        json!({"rows": 7, "cols": 7, "to_move": "cat"}),
        json!({"board": ["#####", "#####", "#.C.#", "#####", "#####"], "to_move": "cat"}),
        json!({"cat": {"row": 0, "col": 0}}),
    ];
    bodies
        .iter()
        .map(|body| serde_json::from_str(&server.post("/cat/proof", body.to_string().as_bytes()).1).unwrap())
        .collect()
}

/// Ways to spoil the proofs, each with what `nimcat check` must say.
fn spoiled() -> Vec<(Value, String)> {
    let (proofs, mut spoiled) = (proofs(), Vec::new());
    for (which, pointer, value, words) in [
        (0, "/winner", json!("cat"), "Lemma 0 does not hold: it speaks for the catcher"),
        (0, "/position/walls", json!([]), "needs a wall on"),
        (0, "/position/to_move", json!("cat"), "The claim does not hold"),
        (0, "/lemmas/7/cat/row", json!(0), "Lemma 7 does not hold"),
        (0, "/lemmas/7/cat/row", json!(-1), "lemmas[7].cat.row"),
        (
            0,
            "/lemmas/7",
            json!({"cat": {"row": 5, "col": 5}}),
            "Lemma 7 does not hold: it must have exactly one",
        ),
        (
            0,
            "/lemmas/7",
            json!({"cat": {"row": 5, "col": 5}, "sealed": []}),
            "Lemma 7 does not hold: the cat can walk",
        ),
        (0, "/lemmas", json!([]), "it has no lemmas"),
        (0, "/winner", json!("unknown"), "proves nothing"),
        (0, "/proved", json!(false), "proves nothing"),
        (0, "", json!({"type": "about:blank", "detail": "Too large."}), "the server refused: Too large."),
        (3, "/position/to_move", json!("catcher"), "The claim does not hold"),
        (1, "/lemmas/0/threats/1", proofs[1]["lemmas"][0]["threats"][0].clone(), "stops every threat"),
        (1, "/lemmas/0/threats", json!([]), "no threats"),
        (1, "/lemmas/0/threats/0/then", json!(0), "does not come before it"),
        (1, "/position/cat/col", json!(2), "its cat must stand on (3, 2)"),
        (2, "/position/walls", json!([proofs[2]["lemmas"][0]["threats"][0]["step"]]), "to be open"),
        (2, "/move", json!({"row": 0, "col": 0}), "The claim does not hold"),
    ] {
        let mut proof = proofs[which].clone();
        *proof.pointer_mut(pointer).unwrap() = value;
        spoiled.push((proof, words.to_owned()));
    }
    spoiled
}

#[test]
fn the_check_command_takes_proofs_and_names_what_fails() {
    let check = |input: &[u8]| pipe(nimcat().arg("check"), input);
    for proof in proofs() {
        let (code, out, _) = check(format!("\u{feff}{proof:#}").replace('\n', "\r\n").as_bytes());
        assert!(
            code == Some(0) && out.starts_with(&format!("The {} wins", proof["winner"].as_str().unwrap())),
            "{out}"
        );
    }
    let cut_short = proofs()[0].to_string()[..999].to_owned();
    let spoiled = spoiled().into_iter().map(|(proof, words)| (proof.to_string(), words));
    for (text, words) in
        spoiled.chain([(cut_short, "not JSON".to_owned()), (String::new(), "is empty".to_owned())])
    {
        let (code, out, errors) = check(text.as_bytes());
        assert!(code == Some(1) && out.is_empty() && errors.contains(&words), "{words}: {errors}");
    }
    assert!(
        pipe(nimcat().args(["check", "no-such-proof.json"]), b"")
            .2
            .contains("cannot read no-such-proof.json")
    );
}

#[test]
fn the_python_checker_agrees() {
    if !Command::new("python3").arg("--version").output().is_ok_and(|output| output.status.success()) {
        assert!(std::env::var_os("CI").is_none(), "CI must have Python");
        return eprintln!("skipped: python3 is not installed");
    }
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/check_proof.py");
    let check = |proof: &Value| pipe(Command::new("python3").arg(script), proof.to_string().as_bytes());
    for proof in proofs() {
        assert_eq!(check(&proof).1, format!("The {} wins.\n", proof["winner"].as_str().unwrap()));
    }
    for (proof, words) in spoiled() {
        let (code, _, errors) = check(&proof);
        assert!(code == Some(1) && errors.starts_with("Refused"), "{words}: {errors}");
    }
}
