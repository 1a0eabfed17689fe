//! Test cases that catch a wrong solution to a contest problem.
//!
//! Random positions test little, because nearly all of them are won. So each case follows a `recipe`, which sets its
//! size and the kind of its counts, and is then steered to the outcome that it is meant to have. Half of the cases are
//! lost, and many of the others are one small change away from a lost position. The game itself has the last word on
//! who wins, so steering may fail but never mislead.

mod bounds;
mod dice;
mod generator;
mod plain_game;
mod recipe;
mod ruled_game;
mod tested_game;

pub(crate) use bounds::{CaseBounds, SizeBounds};
pub(crate) use generator::CaseGenerator;
pub(crate) use plain_game::PlainGame;
pub(crate) use ruled_game::RuledGame;
pub(crate) use tested_game::TestedGame;
