//! An example of each problem, for the spec. Where an error of the service gives the words, they come from it.

use super::problem::{Code, Problem};
use crate::games::cat::{Cell, Illegal, Side, Size, Status};
use crate::limits::Limit;
use crate::service::cat::setup;
use crate::service::sessions::{Outage, SessionError};
use crate::wire::cat::GameBody;
use crate::wire::input::json::from_body;
use crate::wire::names::Named;
use crate::wire::nim::Heaps;

/// The example's name among the spec's components, and the example. Bad input looks different on Nim's routes.
pub fn problem_example(code: Code, about_nim: bool) -> (String, Problem) {
    let heaps = |body: &str| (format!("nim_{}", code.as_str()), from_body::<Heaps>(body.as_bytes()).err());
    let game = |body: &str| {
        let read = from_body::<GameBody>(body.as_bytes()).and_then(|body| setup::game(&body));
        (code.as_str().to_owned(), read.err())
    };
    let (name, error) = match code {
        Code::InvalidInput if about_nim => heaps(r#"{"heaps":[3,-4]}"#),
        Code::LimitExceeded if about_nim => heaps(r#"{"heaps":[1e19]}"#),
        Code::InvalidInput => game(r#"{"walls":[{"row":1}]}"#),
        Code::LimitExceeded => game(r#"{"rows":32}"#),
        _ => return (code.as_str().to_owned(), on_any_route(code)),
    };
    (name, error.expect("the example is wrong on purpose").into())
}

fn on_any_route(code: Code) -> Problem {
    let detail = match code {
        Code::SessionNotFound => return SessionError::NotFound.into(),
        Code::KeyRequired => return SessionError::KeyRequired.into(),
        Code::NotYourSeat => return SessionError::NotYourSeat.into(),
        Code::RankedGame => return SessionError::RankedHelp.into(),
        Code::CellOccupied => return Illegal::OnWall(Cell::new(2, 4)).into(),
        Code::NotAdjacent => {
            return Illegal::NotAdjacent { from: Cell::new(2, 2), to: Cell::new(0, 0) }.into();
        }
        Code::NotYourTurn => return Illegal::NotYourTurn(Side::Cat).into(),
        Code::GameOver => return Illegal::GameOver(Status::Escaped).into(),
        Code::OffBoard => return Illegal::OffBoard(Size::DEFAULT).into(),
        Code::NothingToUndo => return SessionError::NothingToUndo.into(),
        Code::VersionMismatch => return SessionError::VersionMismatch(3).into(),
        Code::IdempotencyKeyReused => return SessionError::IdempotencyKeyReused.into(),
        Code::Internal => return Problem::internal("an example"),
        Code::Busy => return Limit::LongSearches.refuse_briefly().into(),
        Code::TooManySessions => return Limit::Sessions.refuse_briefly().into(),
        Code::StoreUnavailable => return Outage::Unreachable(String::new()).into(),
        Code::MalformedJson => "The body is not JSON: EOF while parsing an object at line 1 column 1.",
        Code::MalformedHeader => "`If-Match` takes the session's `ETag`, such as \"3-9f2c41d7\", or *.",
        Code::BodyTimeout => "The headers did not end within 10s. End them with an empty line.",
        Code::BodyTooLarge => "Send a smaller body.",
        Code::UnsupportedEncoding => "The body is sent as `gzip`. Send it uncompressed.",
        Code::NoSuchDeal => {
            "None of the 512 boards that this seed offers with 2 walls can be won by the catcher."
        }
        Code::RateLimited => "The limit for a client is 20 a second. Wait as `Retry-After` says.",
        Code::NotFound | Code::MethodNotAllowed | Code::InvalidInput | Code::LimitExceeded => code.title(),
    };
    Problem::new(code, detail)
}
