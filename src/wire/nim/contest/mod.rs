//! Judges the input files of programming contests. A file holds many positions, called *cases*, and the output names
//! the winner of each case on a line of its own.
//!
//! A file is judged while it streams in, and is never held in memory. The module `numbers` turns the file's bytes into
//! numbers, `cases` splits the numbers into cases as the `layout` says, and `case` keeps what a game needs of each
//! case. `wording` and `explainer` write the output, and [`Judge`] joins all of these.
//!
//! `writer` does the reverse, and makes a file out of cases.

mod case;
mod cases;
mod digits;
mod explainer;
mod judge;
mod layout;
mod misfit;
mod numbers;
mod problem;
mod wording;
mod writer;

pub(crate) use case::{Answers, WaitingCase};
pub(crate) use explainer::{CaseVerdict, CountsField, Explainer};
pub use judge::{Judge, JudgeOptions};
pub use layout::{CaseShape, LayoutOptions};
pub(crate) use layout::{CasesEnd, FileLayout, MAX_CASES, MAX_PER_CASE};
pub use problem::Contest;
pub use wording::{Prefix, Words};
