//! The Sprague–Grundy values of one-heap games under normal play. `docs/heap-games.md` explains the method.
//!
//! Some rules have a `formula`. Any other `rule` is a `code` whose values go in a `table`:
//! `sieve` or `windows` computes them, `period` proves where they repeat, and `cache` keeps them.

mod cache;
mod formula;
mod period;
mod rare;
mod rule;
mod sequence;
mod sieve;
pub mod table;
pub mod table_rule;
mod windows;

use std::sync::Arc;

use itertools::Either;

pub use cache::Tables;
pub use formula::Formula;
pub use period::Period;
pub use rule::{Rule, RuleKind};
use table::{LARGE_TABLE_BYTES, ValueTable};
pub use table::{MAX_SMALL_TABLE_HEAP, Shortfall};

use crate::games::budget::Budget;

/// What computing values draws on.
#[derive(Clone)]
pub struct Resources {
    pub tables: Arc<Tables>,
    pub budget: Budget,
}

impl Default for Resources {
    /// All the time that it takes, and nothing kept.
    fn default() -> Self {
        Self { tables: Arc::new(Tables::new(0)), budget: Budget::unlimited() }
    }
}

/// The values of `rule` were wanted up to the heap `asked`, but are known only up to `reached`.
#[derive(Debug)]
pub struct OutOfReach {
    pub rule: String,
    pub asked: u64,
    pub reached: u64,
    /// The largest heap that is ever computed.
    pub max_heap: u64,
    pub shortfall: Shortfall,
}

/// A rule's values, as far as they were asked for.
#[derive(Clone)]
pub enum Values {
    Formula(Formula),
    Table(Arc<ValueTable>),
}

impl Values {
    /// The values of the heaps up to `last`, or why they are out of reach.
    pub fn up_to(rule: &Rule, last: u64, resources: &Resources) -> Result<Self, OutOfReach> {
        let code = match &rule.kind {
            &RuleKind::Formula(formula) => return Ok(Self::Formula(formula)),
            RuleKind::Table(code) => code,
        };
        let mut table = resources.tables.get(code);
        let is_hopeless = code.unequal && last > table.max_heap();
        let outcome = if is_hopeless { Ok(()) } else { extend(&mut table, last, u64::MAX, resources) };
        let shortfall = match outcome {
            _ if table.covers(last) => return Ok(Self::Table(table)),
            Ok(()) => Shortfall::NoPeriod,
            Err(shortfall) => shortfall,
        };
        Err(OutOfReach {
            rule: rule.name.clone(),
            asked: last,
            reached: table.last(),
            max_heap: table.max_heap(),
            shortfall,
        })
    }

    /// Looks for a period beyond the values at hand, once for each rule. That takes a fraction of a second, or if it
    /// `may_be_long` some seconds.
    pub fn seek_period(&mut self, may_be_long: bool, resources: &Resources) {
        let Self::Table(table) = self else { return };
        // The short look shows whether the long one is worth taking. Nothing depends on either.
        for is_long in [false, may_be_long] {
            let (last, effort) = (if is_long { u64::MAX } else { MAX_SMALL_TABLE_HEAP }, table.look(is_long));
            let _ = extend(table, last, effort, resources);
        }
    }

    /// The value of a heap that was asked for, or of a smaller one.
    pub fn at(&self, heap: u64) -> u64 {
        match self {
            Self::Formula(formula) => formula.at(heap),
            Self::Table(table) => table.at(heap),
        }
    }

    /// `None` unless it is proved.
    pub fn period(&self) -> Option<Period> {
        match self {
            Self::Formula(formula) => formula.period(),
            Self::Table(table) => table.period(),
        }
    }

    pub fn bytes(&self) -> usize {
        if let Self::Table(table) = self { table.bytes() } else { 0 }
    }

    /// What each move from `heap` to the value `wanted` leaves: by the stones taken, and then by the smaller part.
    pub fn moves_to(&self, heap: u64, wanted: u64) -> impl Iterator<Item = Vec<u64>> {
        match self {
            Self::Formula(formula) => Either::Left(formula.moves_to(heap, wanted)),
            Self::Table(table) => Either::Right(table.moves_to(heap, wanted)),
        }
    }
}

/// Computes toward the heap `last`. A deep table that does not fit the search's memory borrows that of the cache.
fn extend(
    table: &mut Arc<ValueTable>,
    last: u64,
    most_effort: u64,
    resources: &Resources,
) -> Result<(), Shortfall> {
    let Resources { tables, budget } = resources;
    let borrowed = if budget.usable_memory() < LARGE_TABLE_BYTES { LARGE_TABLE_BYTES } else { 0 };
    for (limit, bytes) in [(MAX_SMALL_TABLE_HEAP, 0), (table.max_heap(), borrowed)] {
        if table.can_extend(last.min(limit), most_effort) {
            // The work starts with a copy of the table.
            budget.claim(table.bytes()).map_err(|_| Shortfall::Time)?;
            let work = |table: &mut ValueTable| table.extend(last.min(limit), most_effort, budget);
            tables.improve(table, bytes, work).ok_or(Shortfall::Memory)??;
        }
    }
    Ok(())
}
