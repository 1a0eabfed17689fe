//! The small game that the spec's examples show, played by the real code.

use std::time::{Duration, SystemTime};

use uuid::Uuid;

use crate::games::budget::Budget;
use crate::games::cat::Side;
use crate::games::cat::solver::Solver;
use crate::service::cat::setup;
use crate::service::sessions::{ChangeOutcome, Session, views};
use crate::wire::cat::{CellInput, GameBody, PlayAs, SessionView};
use crate::wire::input::json;

pub const ID: Uuid = Uuid::from_u128(0x6f1c_2a9e_4b7d_4c38_9a51_0d3e_8f27_b6c4);
pub const NEW_SESSION: &str = r#"{"board":[". # . # ."," # . . . #",". . C . #"," # . . . #",". # . # ."]}"#;
pub const WALL: &str = r#"{"row":2,"col":0}"#;
pub const STEP: &str = r#"{"row":1,"col":2}"#;

pub fn new_session() -> Session {
    session_of(|_| ())
}

/// The new session after [`WALL`] and the cat's reply.
pub fn turn() -> ChangeOutcome {
    played(new_session(), WALL)
}

/// The session after that turn has been taken back.
pub fn undone() -> Session {
    let mut session = new_session();
    session.version = 2;
    session
}

/// The same board with the client as the cat, after [`STEP`] and the catcher's reply.
pub fn cat_turn() -> ChangeOutcome {
    played(session_of(|body| (body.play_as, body.to_move) = (Some(PlayAs::Cat), Some(Side::Cat))), STEP)
}

fn session_of(change: impl FnOnce(&mut GameBody)) -> Session {
    let build = || {
        let mut body: GameBody = json::from_body(NEW_SESSION.as_bytes()).ok()?;
        change(&mut body);
        let expires_at = SystemTime::UNIX_EPOCH + Duration::from_secs(1_893_456_000);
        Some(Session::new(setup::game(&body).ok()?, setup::options(&body).ok()?, expires_at))
    };
    build().expect("the example is a legal start")
}

fn played(mut session: Session, cell: &str) -> ChangeOutcome {
    let play = move || {
        let CellInput { row, col } = json::from_body(cell.as_bytes()).ok()?;
        session.version = 1;
        session.game.play(session.game.start().to_move(), row.0, col.0).ok()?;
        let solver = &mut Solver::new(Budget::unlimited());
        let reply = session.options.opponent?.choose(solver, &session.game.position(), None)?.cell;
        session.game.play_next(reply).ok()?;
        Some(ChangeOutcome { session, moves_before: 0 })
    };
    play().expect("the example is a legal game")
}

pub fn view(session: &Session) -> SessionView {
    views::session(ID, session)
}
