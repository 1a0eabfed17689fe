//! The tables that requests have computed, within a limit on their memory.

use std::sync::Arc;

use lru::LruCache;
use parking_lot::Mutex;

use super::code::Code;
use super::table::Table;

pub struct Tables {
    limit: usize,
    kept: Mutex<Kept>,
}

struct Kept {
    tables: LruCache<Code, Arc<Table>>,
    bytes: usize,
}

/// What a table costs here, with its key and its place.
fn weight(table: &Table) -> usize {
    table.bytes() + size_of_val(&table.code.steps[..]) + 256
}

impl Tables {
    /// Past `limit` bytes, the tables unused for longest are dropped.
    pub fn new(limit: usize) -> Self {
        Self { limit, kept: Mutex::new(Kept { tables: LruCache::unbounded(), bytes: 0 }) }
    }

    pub fn bytes(&self) -> usize {
        self.kept.lock().bytes
    }

    /// The kept table of `code`, or else one with nothing computed.
    pub(super) fn get(&self, code: &Code) -> Arc<Table> {
        let kept = self.kept.lock().tables.get(code).cloned();
        kept.unwrap_or_else(|| Arc::new(Table::new(code.clone())))
    }

    /// Works on a copy of `table`, so that no other request waits, and keeps it unless another got further.
    pub(super) fn improve<T>(&self, table: &mut Arc<Table>, work: impl FnOnce(&mut Table) -> T) -> T {
        let outcome = work(Arc::make_mut(table));
        let mut kept = self.kept.lock();
        let is_best = kept.tables.peek(&table.code).is_none_or(|other| other.last() < table.last());
        if is_best && weight(table) <= self.limit {
            let replaced = kept.tables.put(table.code.clone(), Arc::clone(table));
            kept.bytes = kept.bytes + weight(table) - replaced.map_or(0, |table| weight(&table));
            while kept.bytes > self.limit
                && let Some((_, dropped)) = kept.tables.pop_lru()
            {
                kept.bytes -= weight(&dropped);
            }
        }
        outcome
    }
}
