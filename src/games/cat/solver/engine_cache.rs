//! The engines of one solver, within its memory.

use super::arena::SubGame;
use super::engine::{self, Engine};
use super::meter::Meter;
use crate::games::cat::Size;

const MOST_ENGINES: usize = 12;

/// What an engine is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EngineKey {
    /// Any question on this field.
    Exact(SubGame),
    /// A short try on this field, which needs few reasons.
    Brief(SubGame),
    /// Fences that move about a board of this size.
    MovingFence(Size),
}

/// The most recently used comes last.
#[derive(Default)]
pub struct EngineCache(Vec<(EngineKey, Box<dyn Engine>)>);

impl EngineCache {
    /// The memory that engines may still come to take. The last third of the budget is left for the geometry, the
    /// stack, and small searches that run beside this one.
    pub fn spare_memory(&self, meter: &Meter) -> usize {
        let journal = meter.journal.as_ref().map_or(0, |journal| journal.most_bytes);
        let taken: usize = self.0.iter().map(|(_, engine)| engine.most_bytes()).sum();
        (meter.budget.memory / 3 * 2).saturating_sub(taken + journal)
    }

    /// The engine for `purpose`, which is made if need be, at the cost of those unused for longest.
    pub fn get(&mut self, meter: &mut Meter, purpose: &EngineKey) -> &mut dyn Engine {
        match self.0.iter().rposition(|(known, _)| known == purpose) {
            Some(index) => self.0[index..].rotate_left(1),
            None => self.add(meter, purpose),
        }
        &mut *self.0.last_mut().expect("there is one now").1
    }

    pub fn has(&self, purpose: &EngineKey) -> bool {
        self.0.iter().any(|(known, _)| known == purpose)
    }

    pub fn forget(&mut self, meter: &mut Meter, purpose: &EngineKey) {
        self.0
            .extract_if(.., |(known, _)| known == purpose)
            .for_each(|(_, engine)| meter.bytes -= engine.bytes());
    }

    fn add(&mut self, meter: &mut Meter, purpose: &EngineKey) {
        let memory = meter.budget.memory;
        let engine = match purpose {
            EngineKey::Exact(field) => engine::engine(field, memory / 4),
            EngineKey::Brief(field) => engine::engine(field, memory / 16),
            EngineKey::MovingFence(size) => engine::engine(&SubGame::board(*size), memory / 4),
        };
        while self.0.len() >= MOST_ENGINES
            || (self.spare_memory(meter) < engine.most_bytes() && !self.0.is_empty())
        {
            meter.bytes -= self.0.remove(0).1.bytes();
        }
        self.0.push((*purpose, engine));
    }
}
