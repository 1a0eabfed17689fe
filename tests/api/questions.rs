//! A question that is asked directly, without a server, gets the answer that its route gives.

use std::time::Duration;

use nimcat::games::cat::Game;
use nimcat::service::cat::questions::{ANALYSIS, DEAL, ENCLOSURE, MOVE, PAR, PROOF, REVIEW, VERDICT};
use nimcat::service::cat::setup::{self, FromBody};
use nimcat::service::cat::{DealInput, Question};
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
fn a_deal_has_no_time_limit_and_gives_the_board_of_a_new_session() {
    let body = json!({"seed": 3, "wall_count": 6, "deal": "hard"});
    let request = NewSession::read(body.to_string().as_bytes()).unwrap();
    let game_body = request.game_body();
    let empty = setup::start(&game_body).unwrap();
    let options = setup::options(&game_body).unwrap();
    let input = DealInput::new(&request, empty, game_body.win_rule(), &options).unwrap();

    let board = DEAL.ask_directly(&input, Duration::ZERO).unwrap();
    let walls: Vec<_> = board.walls().iter().collect();
    assert_eq!(json!(walls), Client::new().post("/cat/sessions", body).ok()["walls"]);
}
