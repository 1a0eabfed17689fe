//! An example of each problem, for the spec. Where possible it is made from a real error, so that its words stay true.

use crate::games::cat::{Cell, Illegal, Side, Size, Status};
use crate::limits::Limit;
use crate::service::cat::setup;
use crate::service::problem::{Problem, ProblemCode};
use crate::service::sessions::{Outage, SessionError};
use crate::wire::cat::GameBody;
use crate::wire::input::json::from_body;
use crate::wire::names::Named;
use crate::wire::nim::Heaps;

/// An example of a problem, and its name among the spec's components. The Nim routes have their own examples of bad
/// input, since their bodies are different.
pub(crate) fn problem_example(code: ProblemCode, about_nim: bool) -> (String, Problem) {
    let name = code.as_str();
    match code {
        ProblemCode::InvalidInput if about_nim => (format!("nim_{name}"), bad_heaps(r#"{"heaps":[3,-4]}"#)),
        ProblemCode::LimitExceeded if about_nim => (format!("nim_{name}"), bad_heaps(r#"{"heaps":[1e19]}"#)),
        _ => (name.to_owned(), general_example(code)),
    }
}

fn general_example(code: ProblemCode) -> Problem {
    let with_detail = |detail: &str| Problem::new(code, detail);
    match code {
        ProblemCode::InvalidInput => bad_game(r#"{"walls":[{"row":1}]}"#),
        ProblemCode::LimitExceeded => bad_game(r#"{"rows":32}"#),
        ProblemCode::SessionNotFound => SessionError::NotFound.into(),
        ProblemCode::KeyRequired => SessionError::KeyRequired.into(),
        ProblemCode::NotYourSeat => SessionError::NotYourSeat.into(),
        ProblemCode::SeatOpen => SessionError::SeatOpen.into(),
        ProblemCode::SeatTaken => SessionError::SeatTaken.into(),
        ProblemCode::RankedGame => SessionError::RankedHelp.into(),
        ProblemCode::CellOccupied => Illegal::OnWall(Cell::new(2, 4)).into(),
        ProblemCode::NotAdjacent => {
            Illegal::NotAdjacent { from: Cell::new(2, 2), to: Cell::new(0, 0) }.into()
        }
        ProblemCode::NotYourTurn => Illegal::NotYourTurn(Side::Cat).into(),
        ProblemCode::GameOver => Illegal::GameOver(Status::Escaped).into(),
        ProblemCode::GameNotOver => SessionError::GameNotOver.into(),
        ProblemCode::OffBoard => Illegal::OffBoard(Size::DEFAULT).into(),
        ProblemCode::NothingToUndo => SessionError::NothingToUndo.into(),
        ProblemCode::VersionMismatch => SessionError::VersionMismatch(3).into(),
        ProblemCode::IdempotencyKeyReused => SessionError::IdempotencyKeyReused.into(),
        ProblemCode::Internal => Problem::internal("an example"),
        ProblemCode::Busy => Limit::LongSearches.refuse_briefly().into(),
        ProblemCode::TooManySessions => Limit::Sessions.refuse_briefly().into(),
        ProblemCode::StoreUnavailable => Outage::Unreachable(String::new()).into(),
        ProblemCode::MalformedJson => {
            with_detail("The body is not JSON: EOF while parsing an object at line 1 column 1.")
        }
        ProblemCode::MalformedHeader => {
            with_detail("`If-Match` takes the session's `ETag`, such as \"3-9f2c41d7\", or *.")
        }
        ProblemCode::BodyTimeout => {
            with_detail("The headers did not end within 10s. End them with an empty line.")
        }
        ProblemCode::BodyTooLarge => with_detail("Send a smaller body."),
        ProblemCode::UnsupportedEncoding => with_detail("The body is sent as `gzip`. Send it uncompressed."),
        ProblemCode::NoSuchDeal => with_detail(
            "None of the 512 boards that this seed offers with 2 walls can be won by the catcher.",
        ),
        ProblemCode::RateLimited => {
            with_detail("The limit for a client is 20 a second. Wait as `Retry-After` says.")
        }
        ProblemCode::NotFound | ProblemCode::MethodNotAllowed => with_detail(code.title()),
    }
}

/// The problem that a Nim route reports for `body`.
fn bad_heaps(body: &str) -> Problem {
    let outcome = from_body::<Heaps>(body.as_bytes());
    outcome.expect_err("the example is wrong on purpose").into()
}

/// The problem that a cat route reports for `body`.
fn bad_game(body: &str) -> Problem {
    let outcome = from_body::<GameBody>(body.as_bytes()).and_then(|body| setup::game(&body));
    outcome.expect_err("the example is wrong on purpose").into()
}
