//! The routes. Each file adds its own to an [`Api`](super::api::Api), together with their descriptions.

pub mod cat;
pub mod meta;
pub mod nim;
pub mod page;
