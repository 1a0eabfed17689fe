//! The cache of the tables that requests have computed.

use std::sync::Arc;

use lru::LruCache;
use parking_lot::Mutex;

use super::table::ValueTable;
use super::table_rule::TableRule;

/// An estimate of the memory that the cache itself takes for each table.
const ENTRY_OVERHEAD_BYTES: usize = 256;

/// A cache with at most one table for each rule. When it is full, the least recently used tables are dropped.
pub struct TableCache {
    capacity_bytes: usize,
    contents: Mutex<CacheContents>,
}

struct CacheContents {
    tables: LruCache<TableRule, Arc<ValueTable>>,
    /// The memory that `tables` take.
    used_bytes: usize,
    /// The part of the capacity that is lent to tables that are still growing.
    lent_bytes: usize,
}

/// A part of the cache's capacity, which stays free of tables until the loan is dropped.
pub(super) struct Loan<'a> {
    cache: &'a TableCache,
    bytes: usize,
}

impl TableCache {
    pub fn new(capacity_bytes: usize) -> Self {
        let contents = CacheContents { tables: LruCache::unbounded(), used_bytes: 0, lent_bytes: 0 };
        Self { capacity_bytes, contents: Mutex::new(contents) }
    }

    /// The memory that the cached tables take.
    pub fn bytes(&self) -> usize {
        self.contents.lock().used_bytes
    }

    /// The cached table of `rule`, or else a new one with nothing computed.
    pub(super) fn get(&self, rule: &TableRule) -> Arc<ValueTable> {
        let cached = self.contents.lock().tables.get(rule).cloned();
        cached.unwrap_or_else(|| Arc::new(ValueTable::new(rule.clone())))
    }

    /// Caches `table`, unless it does not fit, or the cached table of the same rule goes at least as far.
    pub(super) fn offer(&self, table: &Arc<ValueTable>) {
        let mut contents = self.contents.lock();
        let cached = contents.tables.peek(&table.rule);
        let goes_further = cached.is_none_or(|cached| cached.last_heap() < table.last_heap());
        let fits = entry_bytes(table) + contents.lent_bytes <= self.capacity_bytes;
        if !goes_further || !fits {
            return;
        }

        let replaced = contents.tables.put(table.rule.clone(), Arc::clone(table));
        contents.used_bytes += entry_bytes(table);
        if let Some(replaced) = replaced {
            contents.used_bytes -= entry_bytes(&replaced);
        }
        contents.evict_to_fit(self.capacity_bytes);
    }

    /// Sets `bytes` of the capacity aside, and drops tables to make room. Gives `None` if other loans leave less than
    /// `bytes` of the capacity.
    pub(super) fn lend(&self, bytes: usize) -> Option<Loan<'_>> {
        let mut contents = self.contents.lock();
        if contents.lent_bytes + bytes > self.capacity_bytes {
            return None;
        }
        contents.lent_bytes += bytes;
        contents.evict_to_fit(self.capacity_bytes);
        Some(Loan { cache: self, bytes })
    }
}

impl CacheContents {
    fn evict_to_fit(&mut self, capacity_bytes: usize) {
        while self.used_bytes + self.lent_bytes > capacity_bytes {
            let Some((_, evicted)) = self.tables.pop_lru() else { break };
            self.used_bytes -= entry_bytes(&evicted);
        }
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.cache.contents.lock().lent_bytes -= self.bytes;
    }
}

/// The memory that a table takes in the cache, where a copy of its rule is the key.
fn entry_bytes(table: &ValueTable) -> usize {
    table.bytes() + table.rule.allocated_bytes() + ENTRY_OVERHEAD_BYTES
}
