//! The rules whose values have a formula, and so need no table however large the heap is.
//!
//! Each rule is one file that implements [`FormulaDescription`], and one variant of [`Formula`].

mod description;
mod half;
mod lasker;
mod nim;
mod take_range;

use description::FormulaDescription;
use half::Half;
use lasker::Lasker;
use nim::Nim;
use take_range::TakeRange;

use super::misere_class::MisereClass;
use super::moves::{Splits, leave_one_heap};
use super::period::Period;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    Nim,
    TakeRange(TakeRange),
    Half,
    Lasker,
}

impl Formula {
    /// The rule in which a move takes from `min_take` to `max_take` stones.
    pub(crate) fn take_range(min_take: u64, max_take: u64) -> Self {
        Self::TakeRange(TakeRange { min_take, max_take })
    }

    fn description(&self) -> &dyn FormulaDescription {
        match self {
            Self::Nim => &Nim,
            Self::TakeRange(range) => range,
            Self::Half => &Half,
            Self::Lasker => &Lasker,
        }
    }

    /// The value of `heap`. A request may ask for millions of values, so this does not go through `description`, which
    /// would cost a dynamic call for each value.
    pub(crate) fn value(&self, heap: u64) -> u64 {
        match self {
            Self::Nim => Nim.value(heap),
            Self::TakeRange(range) => range.value(heap),
            Self::Half => Half.value(heap),
            Self::Lasker => Lasker.value(heap),
        }
    }

    pub(crate) fn period(&self) -> Option<Period> {
        self.description().period()
    }

    pub(crate) fn misere_class(&self) -> MisereClass {
        self.description().misere_class()
    }

    /// Every move from `heap`, in the order of [`Rule::moves`](super::Rule::moves). Splits take no stones, so they come
    /// first.
    pub(crate) fn moves(&self, heap: u64) -> impl Iterator<Item = Vec<u64>> {
        let rule = self.description();
        let splits = rule.splits(heap).into_iter().flat_map(Splits::moves);
        let sizes_left = rule.sizes_left(heap).into_iter().flatten();
        splits.chain(sizes_left.rev().map(leave_one_heap))
    }

    /// Those of [`moves`](Self::moves) that leave the value `wanted`.
    pub(crate) fn moves_to(&self, heap: u64, wanted: u64) -> impl Iterator<Item = Vec<u64>> {
        let rule = self.description();
        let splits = rule.splits(heap).into_iter().flat_map(move |splits| {
            let smaller_parts = rule.splits_with_value(heap, wanted);
            smaller_parts.map(move |part| splits.with_smaller_part(part))
        });
        let sizes_left = rule.sizes_left(heap).into_iter().flat_map(move |reachable| {
            let (min_size, max_size) = reachable.into_inner();
            rule.sizes_with_value(wanted, max_size).into_iter().flat_map(move |run| {
                let (first, last) = run.into_inner();
                (first.max(min_size)..=last.min(max_size)).rev()
            })
        });
        splits.chain(sizes_left.map(leave_one_heap))
    }
}
