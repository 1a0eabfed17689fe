//! The rules of the games, and their solvers.

pub mod budget;
pub mod cat;
pub mod nim;
