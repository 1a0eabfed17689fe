use nimcat::service::cat::check_proof;
use serde_json::json;

use crate::client::{Client, cell};

#[test]
fn a_session_and_its_record_have_the_same_proof_and_it_holds() {
    let client = Client::new();
    for (options, winner) in
        [(json!({"seed": 1}), "catcher"), (json!({"rows": 7, "cols": 7, "walls": []}), "cat")]
    {
        let session = client.session(options);
        client.post(&format!("{session}/walls"), cell(1, 1)).ok();
        let reply = client.get(&format!("{session}/proof"));
        let mut proof = reply.ok();
        assert_eq!(
            json!([proof["winner"], proof["proved"], proof["move"].is_object()]),
            json!([winner, true, winner == "catcher"])
        );
        assert!(check_proof(reply.text.as_bytes()).unwrap().lemmas.len() > 1);

        assert_eq!(proof.as_object_mut().unwrap().remove("version"), Some(json!(1)));
        for body in [client.get(&format!("{session}/record")).ok(), proof["position"].clone()] {
            assert_eq!(client.post("/cat/proof", body).ok(), proof);
        }
    }
}

#[test]
fn finished_and_unproved_positions_have_no_lemmas() {
    let client = Client::new();
    let pen = ["#####", "#####", "#.C.#", "#####", "#####"];
    for (query, body, expected) in [
        ("", json!({"cat": cell(0, 0), "to_move": "cat"}), json!(["cat", true, null, []])),
        ("", json!({"board": ["###", "#C#", "###"]}), json!(["catcher", true, null, []])),
        ("", json!({"board": pen, "win_rule": "enclosed"}), json!(["catcher", true, null, []])),
        ("", json!({"board": ["###", ".C#", "###"], "to_move": "cat"}), json!(["cat", true, cell(1, 0), []])),
        ("?budget_ms=0", json!({}), json!(["unknown", false, null, []])),
    ] {
        let reply = client.post(&format!("/cat/proof{query}"), body);
        let proof = reply.ok();
        assert_eq!(json!([proof["winner"], proof["proved"], proof["move"], proof["lemmas"]]), expected);
        assert_eq!(check_proof(reply.text.as_bytes()).is_ok(), proof["proved"] == true);
    }
    assert_eq!(
        client.post("/cat/proof", json!({"board": pen, "to_move": "cat"})).ok()["lemmas"][0]["sealed"]
            .as_array()
            .unwrap()
            .len(),
        10
    );
    client.post("/cat/proof", json!({"cat": cell(11, 0)})).refused_at("off_board", "/cat");
}

#[test]
fn a_record_is_drawn_as_its_session_is() {
    let client = Client::new();
    let session = client.session(json!({"seed": 1}));
    client.post(&format!("{session}/walls"), cell(8, 7)).ok();
    let record = client.get(&format!("{session}/record")).ok();
    for query in ["", "?overlay=analysis", "?overlay=enclosure"] {
        let drawn = client.post(&format!("/cat/board.svg{query}"), record.clone());
        assert_eq!(drawn.header("content-type"), "image/svg+xml");
        assert_eq!(drawn.text, client.get(&format!("{session}/board.svg{query}")).text);
    }
    client.post("/cat/board.svg?overlay=proof", record).problem(422, "invalid_input");
}
