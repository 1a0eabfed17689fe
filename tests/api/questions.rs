//! A question that is asked directly, without a server, gets the answer that its route gives.

use std::time::Duration;

use nimcat::games::cat::Game;
use nimcat::service::cat::questions::{ANALYSIS, ENCLOSURE, MOVE, PAR, PROOF, REVIEW, VERDICT};
use nimcat::service::cat::setup::FromBody;
use nimcat::service::cat::{NewGame, Question};
use nimcat::wire::cat::{DescribesGame, NewSession};
use serde::Serialize;
use serde_json::{Value, json};

use crate::client::{Client, cell};

fn input_from<Input: FromBody>(body: &Value) -> Input {
    let body = Input::Body::read(body.to_string().as_bytes()).unwrap();
    Input::from_body(&body).unwrap()
}

fn without_time(mut answer: Value) -> Value {
    if let Some(micros) = answer.pointer_mut("/search/micros") {
        *micros = Value::Null;
    }
    answer
}

#[track_caller]
fn assert_same_as_route<Input, Answer>(client: &Client, question: &Question<Input, Answer>, body: &Value)
where
    Input: FromBody + Send + Sync + 'static,
    Answer: Serialize + Send + 'static,
{
    let direct = question.ask_directly(&input_from(body), Duration::from_secs(30)).unwrap();
    let by_route = client.post(&format!("/cat/{}?budget_ms=30000", question.name), body.clone()).ok();
    assert_eq!(without_time(json!(direct)), without_time(by_route), "{}", question.name);
}

#[test]
fn each_question_has_the_answer_of_its_route() {
    let client = Client::new();
    let body = json!({
        "rows": 7,
        "cols": 7,
        "walls": [cell(1, 2), cell(2, 5), cell(4, 1), cell(5, 4)],
        "moves": [cell(0, 0), cell(3, 4)],
    });
    assert_same_as_route(&client, &VERDICT, &body);
    assert_same_as_route(&client, &MOVE, &body);
    assert_same_as_route(&client, &ANALYSIS, &body);
    assert_same_as_route(&client, &ENCLOSURE, &body);
    assert_same_as_route(&client, &REVIEW, &body);
    assert_same_as_route(&client, &PAR, &body);
    assert_same_as_route(&client, &PROOF, &body);
}

#[test]
fn a_timed_search_stops_when_its_time_is_up() {
    let game: Game = input_from(&json!({"rows": 21, "cols": 21, "walls": []}));
    assert!(!VERDICT.ask_directly(&game, Duration::ZERO).unwrap().proved);
    assert!(VERDICT.ask_directly(&game, Duration::from_mins(10)).unwrap().proved);
}

#[test]
fn a_deal_has_the_record_of_its_route() {
    let body = json!({"seed": 3, "wall_count": 6, "deal": "hard"});
    let mut new_game = NewGame::read(&NewSession::read(body.to_string().as_bytes()).unwrap()).unwrap();
    new_game.deal_directly().unwrap();
    assert_eq!(json!(new_game.record()), Client::new().post("/cat/deal", body).ok());
}
