//! Proofs, and pictures of positions that are not in a session.

use nimcat::service::cat::check_proof;
use serde_json::json;

use crate::client::{Client, cell};
use crate::solving::{MAX_BUDGET, items};

#[test]
fn a_session_and_its_record_have_the_same_proof_and_it_holds() {
    let client = Client::new();
    let empty_7_by_7 = json!({"rows": 7, "cols": 7, "walls": []});
    for (options, winner) in [(json!({"seed": 1}), "catcher"), (empty_7_by_7, "cat")] {
        let session = client.session(options);
        client.post(&format!("{session}/walls"), cell(1, 1)).ok();

        let reply = client.get(&format!("{session}/proof?{MAX_BUDGET}"));
        let mut proof = reply.ok();
        assert_eq!(proof["winner"], winner);
        assert_eq!(proof["proved"], true);
        // A proof names a move only if the winner is to move.
        assert_eq!(proof["move"].is_object(), winner == "catcher");
        let checked = check_proof(reply.text.as_bytes()).unwrap();
        assert!(checked.lemmas.len() > 1);

        let version = proof.as_object_mut().unwrap().remove("version");
        assert_eq!(version, Some(json!(1)));
        let record = client.get(&format!("{session}/record")).ok();
        for body in [record, proof["position"].clone()] {
            assert_eq!(client.post(&format!("/cat/proof?{MAX_BUDGET}"), body).ok(), proof);
        }
    }
}

#[test]
fn finished_and_unproved_positions_have_no_lemmas() {
    let client = Client::new();
    let pen = ["#####", "#####", "#.C.#", "#####", "#####"];
    for (budget, body, winner, winning_move) in [
        (MAX_BUDGET, json!({"cat": cell(0, 0), "to_move": "cat"}), "cat", json!(null)),
        (MAX_BUDGET, json!({"board": ["###", "#C#", "###"]}), "catcher", json!(null)),
        (MAX_BUDGET, json!({"board": pen, "win_rule": "enclosed"}), "catcher", json!(null)),
        (MAX_BUDGET, json!({"board": ["###", ".C#", "###"], "to_move": "cat"}), "cat", cell(1, 0)),
        ("budget_ms=0", json!({}), "unknown", json!(null)),
    ] {
        let reply = client.post(&format!("/cat/proof?{budget}"), body);
        let proof = reply.ok();
        assert_eq!(proof["winner"], winner);
        assert_eq!(proof["move"], winning_move);
        assert_eq!(proof["lemmas"], json!([]));

        let is_proved = winner != "unknown";
        assert_eq!(proof["proved"], is_proved);
        assert_eq!(check_proof(reply.text.as_bytes()).is_ok(), is_proved);
    }

    // Under the default rule the penned cat is not yet beaten, so its proof has a lemma.
    let penned =
        client.post(&format!("/cat/proof?{MAX_BUDGET}"), json!({"board": pen, "to_move": "cat"})).ok();
    assert_eq!(items(&penned["lemmas"][0]["sealed"]).len(), 10);

    client.post("/cat/proof", json!({"cat": cell(11, 0)})).refused_at("off_board", "/cat");
}

#[test]
fn a_record_is_drawn_as_its_session_is() {
    let client = Client::new();
    let session = client.session(json!({"seed": 1}));
    client.post(&format!("{session}/walls"), cell(8, 7)).ok();
    let record = client.get(&format!("{session}/record")).ok();

    for overlay in ["", "&overlay=analysis", "&overlay=enclosure"] {
        let query = format!("?{MAX_BUDGET}{overlay}");
        let drawn = client.post(&format!("/cat/board.svg{query}"), record.clone());
        assert_eq!(drawn.header("content-type"), "image/svg+xml");
        assert_eq!(drawn.text, client.get(&format!("{session}/board.svg{query}")).text);
    }
    client.post("/cat/board.svg?overlay=proof", record).problem(422, "invalid_input");
}
