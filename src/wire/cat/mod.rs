//! The wire formats of Circle the Cat: requests and replies in JSON, boards as text diagrams, and pictures in SVG.

pub(crate) mod analysis;
pub(crate) mod answers;
mod clock;
pub mod diagram;
pub(crate) mod gameguild;
mod inputs;
mod keys;
pub(crate) mod matches;
mod one_line;
pub(crate) mod picture;
mod position;
pub mod proof;
mod requests;
mod results;
mod session;
mod vocabulary;

pub(crate) use clock::ClockView;
pub(crate) use inputs::{CellInput, Diagram};
pub(crate) use keys::{JoinRequest, Keys, SeatView};
pub(crate) use position::PositionView;
pub use requests::{DescribesGame, NewSession};
pub(crate) use requests::{EnclosureRequest, GameBody, MAX_GAME_BODY_BYTES, MoveRequest};
pub use results::{Ending, EndingStatus, SessionStatus};
pub(crate) use results::{Rematch, Resignation};
pub(crate) use session::{CatMove, JoinedView, Record, SessionView, TurnView};
pub use session::{PlayAs, RECORD_FORMAT};
