//! Getting a rule's values, whatever its kind. A table is computed as far as it is needed.

use std::ops::Range;
use std::sync::Arc;

use super::cache::TableCache;
use super::formula::Formula;
use super::fraction::{FractionValues, ValueTooSlow};
use super::limits::{LARGE_TABLE_BYTES, MAX_SMALL_TABLE_HEAP};
use super::period::Period;
use super::rule::{Rule, RuleKind};
use super::shortfall::Shortfall;
use super::table::ValueTable;
use super::table_moves;
use crate::games::budget::Budget;

const UNLIMITED_EFFORT: u64 = u64::MAX;

/// What a computation of values may use.
#[derive(Clone)]
pub struct Resources {
    /// The cache of tables, which all requests share.
    pub tables: Arc<TableCache>,
    pub budget: Budget,
}

impl Default for Resources {
    /// Unlimited time, and a cache that keeps nothing.
    fn default() -> Self {
        Self { tables: Arc::new(TableCache::new(0)), budget: Budget::unlimited() }
    }
}

/// The error for a heap that a table could not reach.
#[derive(Debug)]
pub struct OutOfReach {
    /// The name of the heap's rule.
    pub(crate) rule: String,
    /// The heap that was asked for.
    pub(crate) asked: u64,
    /// The largest heap whose value is known.
    pub reached: u64,
    /// The largest heap that this rule's table may ever hold.
    pub(crate) max_heap: u64,
    pub shortfall: Shortfall,
}

/// A rule's values, at least as far as the heap that was passed to [`Values::up_to`].
#[derive(Clone)]
pub enum Values {
    Formula(Formula),
    Fraction(FractionValues),
    Table(Arc<ValueTable>),
}

impl Values {
    /// The values of the heaps from 0 to `last_heap`.
    pub fn up_to(rule: &Rule, last_heap: u64, resources: &Resources) -> Result<Self, OutOfReach> {
        let table_rule = match &rule.kind {
            RuleKind::Formula(formula) => return Ok(Self::Formula(*formula)),
            RuleKind::Fraction(fraction) => {
                return Ok(Self::Fraction(FractionValues::new(*fraction, resources.budget.clone())));
            }
            RuleKind::Table(table_rule) => table_rule,
        };
        let mut table = resources.tables.get(table_rule);

        // Only a period can give a value past the end of the table. So if the heap is past `max_heap` and the rule has
        // no theorem to prove a period, extending the table would be wasted work.
        let is_reachable = last_heap <= table_rule.max_heap || table_rule.period_theorem.is_some();
        let outcome =
            if is_reachable { extend(&mut table, last_heap, UNLIMITED_EFFORT, resources) } else { Ok(()) };
        if table.covers(last_heap) {
            return Ok(Self::Table(table));
        }

        Err(OutOfReach {
            rule: rule.name.clone(),
            asked: last_heap,
            reached: table.last_heap(),
            max_heap: table_rule.max_heap,
            shortfall: outcome.err().unwrap_or(Shortfall::NoPeriod),
        })
    }

    /// Computes more values than were asked for, in the hope of proving a period. The search takes a fraction of a
    /// second, or some seconds with `allow_long_search`. A table remembers the effort that was spent on it, so the
    /// search is not repeated while the table stays in the cache.
    pub fn search_for_period(&mut self, allow_long_search: bool, resources: &Resources) {
        let Self::Table(table) = self else { return };
        if table.rule.period_theorem.is_none() {
            return;
        }

        // Errors are ignored, because the values that were asked for are there even if the search is cut short.
        let _ = extend(table, MAX_SMALL_TABLE_HEAP, ValueTable::SHORT_SEARCH_EFFORT, resources);
        if allow_long_search {
            // The short search has shown how much effort each value takes, and so whether a long search is worthwhile.
            let max_effort = table.long_search_effort();
            let _ = extend(table, u64::MAX, max_effort, resources);
        }
    }

    /// The value of `heap`, which must be no larger than the heap that was asked for. Only a fraction has work left to
    /// do here, so only a fraction can run out of its budget.
    #[inline]
    pub fn at(&self, heap: u64) -> Result<u64, ValueTooSlow> {
        match self {
            Self::Formula(formula) => Ok(formula.value(heap)),
            Self::Fraction(fraction) => fraction.at(heap),
            Self::Table(table) => Ok(table.at(heap)),
        }
    }

    /// The value of each of `heaps`.
    pub fn of_each(&self, heaps: Range<u64>) -> Result<Vec<u64>, ValueTooSlow> {
        let mut values = Vec::with_capacity((heaps.end - heaps.start) as usize);
        for heap in heaps.clone() {
            let value = match self {
                Self::Fraction(fraction) => fraction.after(heaps.start, &values)?,
                _ => self.at(heap)?,
            };
            values.push(value);
        }
        Ok(values)
    }

    /// The period of the values, if one is proved.
    pub fn period(&self) -> Option<Period> {
        match self {
            Self::Formula(formula) => formula.period(),
            Self::Fraction(_) => None,
            Self::Table(table) => table.period(),
        }
    }

    /// The memory that the values take.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Formula(_) | Self::Fraction(_) => 0,
            Self::Table(table) => table.bytes(),
        }
    }

    /// Those of [`Rule::moves`] that leave heaps whose values have the xor `wanted`, in the same order.
    pub fn moves_to(
        &self,
        heap: u64,
        wanted: u64,
    ) -> Result<Box<dyn Iterator<Item = Vec<u64>> + '_>, ValueTooSlow> {
        Ok(match self {
            Self::Formula(formula) => Box::new(formula.moves_to(heap, wanted)),
            Self::Fraction(fraction) => Box::new(fraction.move_to(heap, wanted)?.into_iter()),
            Self::Table(table) => Box::new(table_moves::moves_to(table, heap, wanted)),
        })
    }
}

/// Extends `table` toward `last_heap`, first as a small table and then, if that is not enough, as a large one.
fn extend(
    table: &mut Arc<ValueTable>,
    last_heap: u64,
    max_effort: u64,
    resources: &Resources,
) -> Result<(), Shortfall> {
    let last_small_heap = last_heap.min(MAX_SMALL_TABLE_HEAP);
    extend_and_cache(table, last_small_heap, max_effort, 0, resources)?;

    let last_large_heap = last_heap.min(table.rule.max_heap);
    let fits_budget = resources.budget.usable_memory() >= LARGE_TABLE_BYTES;
    let borrowed_bytes = if fits_budget { 0 } else { LARGE_TABLE_BYTES };
    extend_and_cache(table, last_large_heap, max_effort, borrowed_bytes, resources)
}

/// Extends `table` with `borrowed_bytes` of the cache's memory set aside, and then offers it to the cache.
fn extend_and_cache(
    table: &mut Arc<ValueTable>,
    last_heap: u64,
    max_effort: u64,
    borrowed_bytes: usize,
    resources: &Resources,
) -> Result<(), Shortfall> {
    if !table.can_extend(last_heap, max_effort) {
        return Ok(());
    }
    let Resources { tables, budget } = resources;

    // `Arc::make_mut` copies a shared table, so that no other request has to wait while the table is extended. This
    // claim is for the memory of that copy.
    budget.claim(table.bytes()).map_err(|_| Shortfall::Budget)?;
    let loan = tables.lend(borrowed_bytes).ok_or(Shortfall::Memory)?;
    let outcome = Arc::make_mut(table).extend(last_heap, max_effort, budget);
    drop(loan);

    // Even work that was cut short is kept, so that the next request can go on from there.
    tables.offer(table);
    outcome
}
