//! The games: their rules, their theory and their searches. Nothing here is async, does I/O, or knows a wire format.

pub mod budget;
pub mod cat;
pub mod nim;
