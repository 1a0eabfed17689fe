//! Reading what people send: text in any common encoding, JSON, query strings and whole numbers.
//!
//! Every failure is an [`InputError`] that says where the input is wrong and how to mend it.

mod budget;
mod deserializer;
mod error;
mod field_error;
pub mod json;
mod list;
mod number;
pub mod text;
mod value;
mod whole;

pub(crate) use budget::MAX_BUDGET_MS;
pub(crate) use deserializer::OBJECT_OR_OTHER;
pub use error::InputError;
pub(crate) use error::{ErrorKind, FileFault};
pub(crate) use field_error::too_big;
pub(crate) use list::{List, too_many_entries};
pub(crate) use whole::Integer;
pub use whole::Whole;
