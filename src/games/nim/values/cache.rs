//! The tables that requests have computed, within a limit on their memory.

use std::sync::Arc;

use lru::LruCache;
use parking_lot::Mutex;

use super::table::ValueTable;
use super::table_rule::TableRule;

pub struct Tables {
    limit: usize,
    kept: Mutex<CacheContents>,
}

struct CacheContents {
    tables: LruCache<TableRule, Arc<ValueTable>>,
    bytes: usize,
    /// The part of the limit that a growing table has borrowed.
    lent: usize,
}

impl CacheContents {
    fn evict(&mut self, limit: usize) {
        while self.bytes + self.lent > limit
            && let Some((_, dropped)) = self.tables.pop_lru()
        {
            self.bytes -= weight(&dropped);
        }
    }
}

/// Memory that is set aside until this is dropped.
struct Loan<'a>(&'a Tables, usize);

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.0.kept.lock().lent -= self.1;
    }
}

/// What a table costs here, with its key and its place.
fn weight(table: &ValueTable) -> usize {
    table.bytes() + size_of_val(&table.code.removals[..]) + 256
}

impl Tables {
    /// Past `limit` bytes, the tables unused for longest are dropped.
    pub fn new(limit: usize) -> Self {
        Self { limit, kept: Mutex::new(CacheContents { tables: LruCache::unbounded(), bytes: 0, lent: 0 }) }
    }

    pub fn bytes(&self) -> usize {
        self.kept.lock().bytes
    }

    /// The kept table of `code`, or else one with nothing computed.
    pub(super) fn get(&self, code: &TableRule) -> Arc<ValueTable> {
        let kept = self.kept.lock().tables.get(code).cloned();
        kept.unwrap_or_else(|| Arc::new(ValueTable::new(code.clone())))
    }

    /// Works on a copy of `table`, so that no other request waits, and keeps it unless another got further. The work
    /// may borrow some `bytes` of the limit, and is not done if those are not to be had.
    pub(super) fn improve<T>(
        &self,
        table: &mut Arc<ValueTable>,
        bytes: usize,
        work: impl FnOnce(&mut ValueTable) -> T,
    ) -> Option<T> {
        let outcome = self.lend(bytes).map(|_loan| work(Arc::make_mut(table)))?;
        let mut kept = self.kept.lock();
        let is_best = kept.tables.peek(&table.code).is_none_or(|other| other.last() < table.last());
        if is_best && weight(table) + kept.lent <= self.limit {
            let replaced = kept.tables.put(table.code.clone(), Arc::clone(table));
            kept.bytes = kept.bytes + weight(table) - replaced.map_or(0, |table| weight(&table));
            kept.evict(self.limit);
        }
        Some(outcome)
    }

    fn lend(&self, bytes: usize) -> Option<Loan<'_>> {
        let mut kept = self.kept.lock();
        kept.lent = Some(kept.lent + bytes).filter(|&lent| lent <= self.limit)?;
        kept.evict(self.limit);
        Some(Loan(self, bytes))
    }
}
