//! The Sprague–Grundy values of games on one heap, under normal play. The value of a heap is the least number that is
//! not the value of anything that a move can leave. `docs/background/nim-theory.md` explains the theory.
//!
//! A [`Rule`] is of one of three kinds:
//!
//! - A [`Formula`] gives the value of any heap directly. Each such rule is one file in `formula/`.
//! - A [`Fraction`](fraction::Fraction) needs no table either, but one value may take long to work out.
//! - A [`TableRule`] needs a table, which is computed heap by heap. Each such rule is one constructor in
//!   `table_rule.rs`. `method.rs` runs the algorithm that computes its values, `period.rs` proves that they repeat, and
//!   `cache.rs` keeps the tables between requests.
//!
//! [`Values`] answers questions about any kind.

mod bit_sets;
mod cache;
mod endless;
mod formula;
mod fraction;
mod heap_block;
mod limits;
mod lookup;
mod method;
mod misere_class;
mod moves;
mod period;
mod rare;
mod rule;
mod sequence;
mod shortfall;
mod sieve;
mod single_takes;
mod table;
mod table_moves;
mod table_rule;
mod value_set;
mod windows;

pub use cache::TableCache;
pub(crate) use endless::EndlessSet;
pub(crate) use formula::Formula;
pub(crate) use fraction::ValueTooSlow;
pub(crate) use lookup::OutOfReach;
pub use lookup::{Resources, Values};
pub(crate) use misere_class::MisereClass;
pub use period::Period;
pub use rule::Rule;
pub(crate) use rule::RuleKind;
pub use shortfall::Shortfall;
pub use table::ValueTable;
pub use table_rule::TableRule;
