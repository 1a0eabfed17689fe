//! The Sprague–Grundy values of one-heap games under normal play. `docs/heap-games.md` explains the method.
//!
//! `rule` reads a rule. `nim` and `bash` have formulas, and any other is a `code` whose values go in a `table`:
//! `sieve` computes them, `period` proves where they repeat, and `cache` keeps them.

mod cache;
mod code;
mod period;
mod rare;
mod rule;
mod sieve;
mod table;

use std::sync::Arc;

pub use cache::Tables;
pub use period::Period;
use rule::Kind;
pub use rule::Rule;
pub use table::LAST_HEAP;
use table::{Shortfall, Table};

use super::Means;
use crate::wire::input::InputError;
use crate::wire::input::text::excerpt;

/// A rule's values, as far as they were asked for.
#[derive(Clone)]
pub enum Values {
    Nim,
    Bash(u64),
    Table(Arc<Table>),
}

impl Values {
    /// The values of the heaps up to `last`, or why they are out of reach.
    pub fn up_to(rule: &Rule, last: u64, means: &Means) -> Result<Self, InputError> {
        let code = match rule.kind() {
            Kind::Nim => return Ok(Self::Nim),
            &Kind::Bash(most) => return Ok(Self::Bash(most)),
            Kind::Code(code) => code,
        };
        let mut table = means.tables.get(code);
        if table.covers(last) {
            return Ok(Self::Table(table));
        }
        let outcome = means.tables.improve(&mut table, |table| table.reach(last, &means.budget));
        outcome.map_err(|shortfall| refusal(rule, last, table.last(), shortfall))?;
        Ok(Self::Table(table))
    }

    /// Looks for a period beyond the values at hand, for a fraction of a second and once for each rule.
    pub fn seek_period(&mut self, means: &Means) {
        if let Self::Table(table) = self
            && table.is_worth_a_look()
        {
            means.tables.improve(table, |table| table.look_further(&means.budget));
        }
    }

    /// The value of a heap that was asked for, or of a smaller one.
    pub fn at(&self, heap: u64) -> u64 {
        match self {
            Self::Nim => heap,
            Self::Bash(most) => heap % (most + 1),
            Self::Table(table) => table.at(heap),
        }
    }

    /// `None` unless it is proved.
    pub fn period(&self) -> Option<Period> {
        match self {
            Self::Nim => None,
            Self::Bash(most) => Some(Period { start: 0, length: most + 1 }),
            Self::Table(table) => table.period(),
        }
    }

    pub fn bytes(&self) -> usize {
        if let Self::Table(table) = self { table.bytes() } else { 0 }
    }

    /// What each move from `heap` to the value `wanted` leaves: by the stones taken, and then by the smaller part.
    pub fn moves_to(&self, heap: u64, wanted: u64) -> Box<dyn Iterator<Item = Vec<u64>> + '_> {
        let left = match *self {
            Self::Nim => Some(wanted),
            Self::Bash(most) if wanted <= most => {
                heap.checked_sub((self.at(heap) + most + 1 - wanted) % (most + 1))
            }
            Self::Bash(_) => None,
            Self::Table(ref table) => return Box::new(table.moves_to(heap, wanted)),
        };
        Box::new(left.filter(|&left| left < heap).map(code::single).into_iter())
    }
}

fn refusal(rule: &Rule, last: u64, reached: u64, shortfall: Shortfall) -> InputError {
    let rule = excerpt(rule.name());
    let why = match shortfall {
        Shortfall::NoPeriod => {
            format!("no period of `{rule}` is proved. Without one, heaps go up to {LAST_HEAP}.")
        }
        Shortfall::Overflow => {
            format!("the values of `{rule}` grow too large to keep. Its heaps go up to {reached}.")
        }
        Shortfall::Time => format!(
            "in the time allowed `{rule}` was computed only to heap {reached}. Raise `budget_ms`, up to 30000. Asking \
             again can help too, because recent work is kept while there is room."
        ),
    };
    let needs_period = matches!(shortfall, Shortfall::Time) && last > LAST_HEAP;
    let doubt = if needs_period {
        format!(" Past {LAST_HEAP}, only a period will do, and there may be none.")
    } else {
        String::new()
    };
    InputError::too_big(format!("The largest heap asked for is {last}, but {why}{doubt}"))
}
