//! The routes. Each module adds its routes to an [`Api`](super::api::Api), together with their descriptions.

pub(crate) mod cat;
pub(crate) mod meta;
pub(crate) mod nim;
pub(crate) mod page;
