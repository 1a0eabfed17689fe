//! What travels between a client and the service: request and reply types, and how they are read and written.

pub mod cat;
pub mod input;
pub(crate) mod json_form;
pub mod names;
pub mod nim;
pub mod output;
