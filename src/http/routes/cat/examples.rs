//! The small game that the spec's examples show, played by the real code.

use std::time::Duration;

use uuid::Uuid;

use crate::games::budget::Budget;
use crate::games::cat::Side;
use crate::games::cat::solver::Solver;
use crate::service::cat::{NewGame, setup};
use crate::service::sessions::{
    Change, ChangeEffect, ChangeOutcome, Key, KeyHash, Protection, Seat, Session, Timestamp, views,
};
use crate::wire::cat::{
    CellInput, GameBody, JoinRequest, JoinedView, PlayAs, Record, SeatView, SessionView, TurnView,
};
use crate::wire::input::json;

const SESSION_ID: Uuid = Uuid::from_u128(0x6f1c_2a9e_4b7d_4c38_9a51_0d3e_8f27_b6c4);
pub(crate) const NEW_SESSION_BODY: &str =
    r#"{"board":[". # . # ."," # . . . #",". . C . #"," # . . . #",". # . # ."]}"#;
pub(crate) const PUZZLE_BODY: &str = r#"{"deal":"trap","depth":3,"rows":5,"cols":5,"seed":1}"#;
pub(crate) const WALL_BODY: &str = r#"{"row":2,"col":0}"#;
pub(crate) const STEP_BODY: &str = r#"{"row":1,"col":2}"#;
pub(crate) const JOIN_BODY: &str = r#"{"key":"5c1e0d7a93b84f26a0c4e8d217f96b3e"}"#;

/// Every example is created at the start of 2030, so that the generated spec is the same on every run.
const CREATED_AT_MILLIS: u64 = 1_893_456_000_000;
/// How long the client takes for each change.
const THINKING_TIME: Duration = Duration::from_millis(2500);
const TTL: Duration = Duration::from_hours(24);

/// The session that [`NEW_SESSION_BODY`] creates.
pub(crate) fn new_session() -> Session {
    session_of(&new_session_body())
}

/// The record that [`PUZZLE_BODY`] deals.
pub(crate) fn puzzle() -> Record {
    let request = json::from_body(PUZZLE_BODY.as_bytes()).expect("the example is a valid body");
    let mut new_game = NewGame::read(&request).expect("the example is a legal start");
    new_game.deal_directly().expect("the example's seed offers a puzzle");
    new_game.record()
}

/// The new session after [`WALL_BODY`] and the cat's reply.
pub(crate) fn turn() -> ChangeOutcome {
    first_turn(new_session(), Side::Catcher, WALL_BODY)
}

/// The session once the moves of [`turn`] have been taken back.
pub(crate) fn undone() -> Session {
    let mut session = turn().session;
    make_change(&mut session, Seat::Owner, Change::Undo);
    session
}

/// The session once the client has resigned after [`turn`].
pub(crate) fn resigned() -> Session {
    let mut session = turn().session;
    make_change(&mut session, Seat::Owner, Change::Resign { side: None });
    session
}

/// The same board with the client as the cat, after [`STEP_BODY`] and the catcher's reply.
pub(crate) fn cat_turn() -> ChangeOutcome {
    let mut body = new_session_body();
    body.play_as = Some(PlayAs::Cat);
    body.to_move = Some(Side::Cat);
    first_turn(session_of(&body), Side::Cat, STEP_BODY)
}

/// The reply to [`JOIN_BODY`], in a game on the same board that invites the cat.
pub(crate) fn joined() -> JoinedView {
    let request: JoinRequest = json::from_body(JOIN_BODY.as_bytes()).expect("the example is a valid body");
    let key = request.key.expect("the example chooses its key");
    let session = game_of_two(KeyHash::of(key.as_bytes()));
    JoinedView { seat: SeatView { side: Side::Cat, key }, session: view(&session) }
}

/// A game that the cat has joined and the catcher has resigned, after the catcher's offer of a rematch.
pub(crate) fn rematch_offered() -> Session {
    let mut session = game_of_two(Key::random().hash());
    make_change(&mut session, Seat::Catcher, Change::Resign { side: None });
    make_change(&mut session, Seat::Catcher, Change::OfferRematch);
    session
}

/// The session once the offer of [`rematch_offered`] has been withdrawn.
pub(crate) fn rematch_withdrawn() -> Session {
    let mut session = rematch_offered();
    make_change(&mut session, Seat::Catcher, Change::WithdrawRematch);
    session
}

/// A game that invited the cat, just after the cat has joined with this key.
fn game_of_two(cat_key: KeyHash) -> Session {
    let mut body = new_session_body();
    body.play_as = Some(PlayAs::Both);
    let mut session = session_of(&body);
    session.protect(Protection::Invitation { side: Side::Cat, ranked: true });
    session.join(cat_key).expect("the seat is open");
    session.finish_change(time_of_version(1), TTL);
    session
}

pub(crate) fn view(session: &Session) -> SessionView {
    views::session(SESSION_ID, session, time_of_version(session.version()))
}

pub(crate) fn turn_view(outcome: &ChangeOutcome) -> TurnView {
    views::turn(SESSION_ID, outcome, time_of_version(outcome.session.version()))
}

fn new_session_body() -> GameBody {
    json::from_body(NEW_SESSION_BODY.as_bytes()).expect("the example is a valid body")
}

fn session_of(body: &GameBody) -> Session {
    let game = setup::game(body).expect("the example is a legal start");
    let options = setup::options(body).expect("the example has valid options");
    let now = Timestamp::from_millis(CREATED_AT_MILLIS);
    let mut session = Session::new(game, options, now);
    session.renew(now, TTL);
    session
}

fn first_turn(mut session: Session, side: Side, body: &str) -> ChangeOutcome {
    let cell: CellInput = json::from_body(body.as_bytes()).expect("the example is a cell");
    make_change(&mut session, Seat::Owner, Change::Play { side, row: cell.row.0, col: cell.col.0 });
    ChangeOutcome { session, moves_before: 0 }
}

/// Makes a change and the server's reply to it, without a store or a scheduler.
fn make_change(session: &mut Session, seat: Seat, change: Change) {
    let now = time_of_version(session.version() + 1);
    let effect = session.apply(seat, change, now).expect("the example's change is legal");
    assert_eq!(effect, ChangeEffect::Changed);

    if let Some(query) = session.reply_due(Duration::ZERO, None) {
        let reply = query.answer(&mut Solver::new(Budget::unlimited())).expect("the server has a move");
        session.play_reply(&query, reply.cell, now).expect("the server's move is legal");
    }
    session.finish_change(now, TTL);
}

/// When an example's session reaches this version.
fn time_of_version(version: u64) -> Timestamp {
    Timestamp::from_millis(CREATED_AT_MILLIS) + THINKING_TIME * version as u32
}
