//! What clients send.

pub mod input;
