//! The wire formats of Circle the Cat: requests and replies in JSON, boards as text diagrams, and pictures in SVG.

pub mod answers;
pub mod diagram;
mod inputs;
mod one_line;
pub mod picture;
pub mod proof;
mod requests;
mod session;
mod vocabulary;

pub use inputs::CellInput;
pub use requests::{DescribesGame, EnclosureRequest, GameBody, MoveRequest, NewSession};
pub use session::{CatMove, Keys, PlayAs, RECORD_FORMAT, Record, SessionView, TurnView};
