//! A solver's engines. They are kept between questions so that their reasons can be reused, and the least recently used
//! one is dropped when memory runs short.

use super::engine::{Engine, new_engine};
use super::memory;
use super::meter::Meter;
use super::sub_game::SubGame;
use crate::games::cat::Size;

const MAX_ENGINES: usize = 12;

/// What an engine is for. Questions with equal keys share an engine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EngineKey {
    /// Any question about this sub-game.
    Full(SubGame),
    /// Short searches of this sub-game, which get less memory.
    Brief(SubGame),
    /// All the fences of a chase on a board of this size.
    MovingFence(Size),
}

struct CachedEngine {
    key: EngineKey,
    engine: Box<dyn Engine>,
}

#[derive(Default)]
pub(crate) struct EngineCache {
    /// The most recently used comes last.
    entries: Vec<CachedEngine>,
}

impl EngineCache {
    /// The bytes that would still be free if every engine and the journal grew as far as they may.
    pub(crate) fn spare_memory(&self, meter: &Meter) -> usize {
        let journal_bytes = meter.journal.as_ref().map_or(0, |journal| journal.max_bytes);
        let engine_bytes: usize = self.entries.iter().map(|entry| entry.engine.max_bytes()).sum();
        memory::for_all_reasons(&meter.budget).saturating_sub(engine_bytes + journal_bytes)
    }

    /// The engine for `key`, which now counts as the most recently used. If there is none, this makes one, and may drop
    /// older engines to make room.
    pub(crate) fn get_or_create(&mut self, meter: &mut Meter, key: &EngineKey) -> &mut dyn Engine {
        match self.index_of(key) {
            // This moves the engine to the end, and keeps the others in order.
            Some(index) => self.entries[index..].rotate_left(1),
            None => self.add(meter, key),
        }
        let newest = self.entries.last_mut().expect("an engine was just found or added");
        newest.engine.as_mut()
    }

    pub(crate) fn contains(&self, key: &EngineKey) -> bool {
        self.index_of(key).is_some()
    }

    /// Drops the engine for `key` with all its reasons, if there is one.
    pub(crate) fn remove(&mut self, meter: &mut Meter, key: &EngineKey) {
        if let Some(index) = self.index_of(key) {
            self.remove_at(meter, index);
        }
    }

    fn index_of(&self, key: &EngineKey) -> Option<usize> {
        self.entries.iter().rposition(|entry| entry.key == *key)
    }

    fn add(&mut self, meter: &mut Meter, key: &EngineKey) {
        let budget = &meter.budget;
        let engine = match key {
            EngineKey::Full(sub_game) => new_engine(sub_game, memory::for_engine(budget)),
            EngineKey::Brief(sub_game) => new_engine(sub_game, memory::for_brief_engine(budget)),
            EngineKey::MovingFence(size) => new_engine(&SubGame::board(*size), memory::for_engine(budget)),
        };

        while !self.entries.is_empty() && !self.has_room_for(meter, engine.as_ref()) {
            self.remove_at(meter, 0);
        }
        self.entries.push(CachedEngine { key: *key, engine });
    }

    fn has_room_for(&self, meter: &Meter, engine: &dyn Engine) -> bool {
        self.entries.len() < MAX_ENGINES && engine.max_bytes() <= self.spare_memory(meter)
    }

    fn remove_at(&mut self, meter: &mut Meter, index: usize) {
        let removed = self.entries.remove(index);
        meter.bytes -= removed.engine.bytes();
    }
}
