//! An example of each problem, for the spec. Where an error of the service gives the words, they come from it.

use crate::games::cat::{Cell, Illegal, Side, Size, Status};
use crate::limits::Limit;
use crate::service::cat::setup;
use crate::service::problem::{Problem, ProblemCode};
use crate::service::sessions::{Outage, SessionError};
use crate::wire::cat::GameBody;
use crate::wire::input::json::from_body;
use crate::wire::names::Named;
use crate::wire::nim::Heaps;

/// The example's name among the spec's components, and the example. Bad input looks different on Nim's routes.
pub fn problem_example(code: ProblemCode, about_nim: bool) -> (String, Problem) {
    let heaps = |body: &str| (format!("nim_{}", code.as_str()), from_body::<Heaps>(body.as_bytes()).err());
    let game = |body: &str| {
        let read = from_body::<GameBody>(body.as_bytes()).and_then(|body| setup::game(&body));
        (code.as_str().to_owned(), read.err())
    };
    let (name, error) = match code {
        ProblemCode::InvalidInput if about_nim => heaps(r#"{"heaps":[3,-4]}"#),
        ProblemCode::LimitExceeded if about_nim => heaps(r#"{"heaps":[1e19]}"#),
        ProblemCode::InvalidInput => game(r#"{"walls":[{"row":1}]}"#),
        ProblemCode::LimitExceeded => game(r#"{"rows":32}"#),
        _ => return (code.as_str().to_owned(), on_any_route(code)),
    };
    (name, error.expect("the example is wrong on purpose").into())
}

fn on_any_route(code: ProblemCode) -> Problem {
    let detail = match code {
        ProblemCode::SessionNotFound => return SessionError::NotFound.into(),
        ProblemCode::KeyRequired => return SessionError::KeyRequired.into(),
        ProblemCode::NotYourSeat => return SessionError::NotYourSeat.into(),
        ProblemCode::RankedGame => return SessionError::RankedHelp.into(),
        ProblemCode::CellOccupied => return Illegal::OnWall(Cell::new(2, 4)).into(),
        ProblemCode::NotAdjacent => {
            return Illegal::NotAdjacent { from: Cell::new(2, 2), to: Cell::new(0, 0) }.into();
        }
        ProblemCode::NotYourTurn => return Illegal::NotYourTurn(Side::Cat).into(),
        ProblemCode::GameOver => return Illegal::GameOver(Status::Escaped).into(),
        ProblemCode::OffBoard => return Illegal::OffBoard(Size::DEFAULT).into(),
        ProblemCode::NothingToUndo => return SessionError::NothingToUndo.into(),
        ProblemCode::VersionMismatch => return SessionError::VersionMismatch(3).into(),
        ProblemCode::IdempotencyKeyReused => return SessionError::IdempotencyKeyReused.into(),
        ProblemCode::Internal => return Problem::internal("an example"),
        ProblemCode::Busy => return Limit::LongSearches.refuse_briefly().into(),
        ProblemCode::TooManySessions => return Limit::Sessions.refuse_briefly().into(),
        ProblemCode::StoreUnavailable => return Outage::Unreachable(String::new()).into(),
        ProblemCode::MalformedJson => "The body is not JSON: EOF while parsing an object at line 1 column 1.",
        ProblemCode::MalformedHeader => {
            "`If-Match` takes the session's `ETag`, such as \"3-9f2c41d7\", or *."
        }
        ProblemCode::BodyTimeout => "The headers did not end within 10s. End them with an empty line.",
        ProblemCode::BodyTooLarge => "Send a smaller body.",
        ProblemCode::UnsupportedEncoding => "The body is sent as `gzip`. Send it uncompressed.",
        ProblemCode::NoSuchDeal => {
            "None of the 512 boards that this seed offers with 2 walls can be won by the catcher."
        }
        ProblemCode::RateLimited => "The limit for a client is 20 a second. Wait as `Retry-After` says.",
        ProblemCode::NotFound
        | ProblemCode::MethodNotAllowed
        | ProblemCode::InvalidInput
        | ProblemCode::LimitExceeded => code.title(),
    };
    Problem::new(code, detail)
}
