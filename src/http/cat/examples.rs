//! The small game that the spec's examples show, played by the real code.

use std::time::{Duration, SystemTime};

use uuid::Uuid;

use super::game_body::GameBody;
use super::views::SessionView;
use crate::games::cat::Side;
use crate::games::cat::solver::{Budget, Solver};
use crate::service::sessions::{Changed, Session};
use crate::wire::input::json;

pub const ID: Uuid = Uuid::from_u128(0x6f1c_2a9e_4b7d_4c38_9a51_0d3e_8f27_b6c4);
pub const NEW_SESSION: &str = r#"{"board":[". # . # ."," # . . . #",". . C . #"," # . . . #",". # . # ."]}"#;
pub const WALL: &str = r#"{"row":2,"col":0}"#;

pub fn new_session() -> Session {
    let build = || {
        let body: GameBody = json::from_body(NEW_SESSION.as_bytes()).ok()?;
        let expires_at = SystemTime::UNIX_EPOCH + Duration::from_secs(1_893_456_000);
        Some(Session::new(body.game().ok()?, body.options().ok()?, expires_at))
    };
    build().expect("the example is a legal start")
}

/// The new session after [`WALL`] and the cat's reply.
pub fn turn() -> Changed {
    let play = |mut session: Session| {
        session.version = 1;
        session.game.play(Side::Catcher, 2, 0).ok()?;
        let solver = &mut Solver::new(Budget::unlimited());
        let step = session.options.opponent?.choose(solver, &session.game.position(), None)?.cell;
        session.game.play_next(step).ok()?;
        Some(Changed { session, moves_before: 0 })
    };
    play(new_session()).expect("the example is a legal game")
}

pub fn view(session: &Session) -> SessionView {
    SessionView::new(ID, session)
}
