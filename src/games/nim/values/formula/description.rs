//! What a rule with a formula must say about itself.

use std::ops::RangeInclusive;

use crate::games::nim::values::misere_class::MisereClass;
use crate::games::nim::values::moves::Splits;
use crate::games::nim::values::period::Period;

/// The whole description of a rule that has a formula. A move either takes stones or splits the heap.
///
/// No method has a default, so that nothing is assumed of a new rule. Heaps go up to 10^18, so no method may go through
/// all smaller heaps.
pub(crate) trait FormulaDescription {
    /// The Sprague–Grundy value of `heap`.
    fn value(&self, heap: u64) -> u64;

    /// The period of the values, if they have one.
    fn period(&self) -> Option<Period>;

    fn misere_class(&self) -> MisereClass;

    /// The sizes that taking stones can leave of `heap`, or `None` if no stone can be taken.
    fn sizes_left(&self, heap: u64) -> Option<RangeInclusive<u64>>;

    /// Runs of sizes that have the value `wanted`, the largest first. `max_size` is the end of the range that
    /// [`sizes_left`](Self::sizes_left) gave. The runs must include every size in that range that has the value
    /// `wanted`. They may also include sizes outside the range, which the caller drops.
    fn sizes_with_value(&self, wanted: u64, max_size: u64) -> Vec<RangeInclusive<u64>>;

    /// The ways to split `heap` in two, or `None` if the rule has no splits.
    fn splits(&self, heap: u64) -> Option<Splits>;

    /// The smaller part of each split of `heap` whose two values have the xor `wanted`, ascending.
    fn splits_with_value(&self, heap: u64, wanted: u64) -> Box<dyn Iterator<Item = u64>>;
}
