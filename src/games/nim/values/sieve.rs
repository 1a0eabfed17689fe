//! Computing one value after another: each is the least value that no move leaves.
//!
//! Moves that leave one heap, and splits with a [rare](super::rare) part, are all marked. An unmarked common value
//! is then left by no move. An unmarked rare one is looked for among the other splits, where it nearly always turns
//! up soon. Only a heap that is itself rare costs a look at all of them.

use std::array::from_fn;

use multiversion::multiversion;

use super::rare::Rarity;
use super::table_rule::{Removal, Splits, TableRule};

/// The splits that are marked before any is searched, and then between two searches.
const MARKED: usize = 32;
/// The splits that one search covers. It compares many at once, and so costs about as much as the marking.
const SEARCHED: usize = 16 * MARKED;
/// The splits that are compared at once.
const LANES: usize = 32;
/// The values that are read before any is marked, which is a quarter faster than taking turns.
const BATCH: usize = 8;

/// A mark for every value, so that indexing needs no check.
type ValueMarks = [bool; 1 << u16::BITS];

pub struct Sieve<'a> {
    code: &'a TableRule,
    splitting: Vec<Removal>,
    rarity: Rarity,
    /// A power of two above every value so far, and so above the xor of any two.
    bound: usize,
    marks: Box<ValueMarks>,
    /// The splits of the heap at hand.
    splits: Vec<Splits>,
    /// Roughly the moves looked at, counting those compared at once as one.
    pub effort: u64,
}

impl<'a> Sieve<'a> {
    /// Prepares to continue `values`. It suits them less as they grow, so it should be made anew now and then.
    pub fn new(code: &'a TableRule, values: &[u16]) -> Self {
        let bound = (usize::from(values.iter().copied().max().unwrap_or_default()) + 1).next_power_of_two();
        let splitting: Vec<Removal> = code.removals.iter().copied().filter(|step| step.splits()).collect();
        let rarity =
            if splitting.is_empty() { Rarity::default() } else { Rarity::choose(code, values, bound) };
        let marks = vec![false; size_of::<ValueMarks>()].try_into().expect("it has that size");
        Self { code, splitting, rarity, bound, marks, splits: Vec::new(), effort: 0 }
    }

    /// The value of the heap after `values`, or `None` if it is too large to hold.
    pub fn next(&mut self, values: &[u16]) -> Option<u16> {
        let value = u16::try_from(least_unreached(self, values)).ok()?;
        self.bound = self.bound.max((usize::from(value) + 1).next_power_of_two());
        self.rarity.note(values.len(), value);
        Some(value)
    }

    #[inline(always)]
    fn mark_easy_moves(&mut self, values: &[u16]) {
        let (heap, marks) = (values.len() as u64, &mut *self.marks);
        marks[..self.bound].fill(false);
        for left in self.code.removals.iter().filter_map(|step| step.unbroken(heap)) {
            marks[usize::from(values[left as usize])] = true;
        }
        self.splits.clear();
        self.splits.extend(self.splitting.iter().filter_map(|&step| self.code.splits(step, heap)));
        for &Splits { total, .. } in &self.splits {
            let (parts, rare) = (&values[..total as usize], self.rarity.below(total));
            let halves = self
                .code
                .unequal
                .then(|| rare.binary_search_by_key(&total, |&(part, _)| 2 * u64::from(part)));
            if let Some(Ok(half)) = halves {
                mark_rare(marks, parts, &rare[..half]);
                mark_rare(marks, parts, &rare[half + 1..]);
            } else {
                mark_rare(marks, parts, rare);
            }
            self.effort += rare.len() as u64;
        }
        self.effort += self.code.removals.len() as u64;
    }

    /// Marks the next splits, from those whose smaller part is `from`.
    #[inline(always)]
    fn mark_splits(&mut self, values: &[u16], from: usize) {
        for &splits in &self.splits {
            let (smaller, larger) = parts(values, splits, from, MARKED);
            let ((ones, last), (first, others)) =
                (smaller.as_chunks::<BATCH>(), larger.as_rchunks::<BATCH>());
            for (ones, others) in ones.iter().zip(others.iter().rev()) {
                let batch: [u16; BATCH] = from_fn(|index| ones[index] ^ others[BATCH - 1 - index]);
                mark(&mut self.marks, batch);
            }
            mark(&mut self.marks, last.iter().zip(first.iter().rev()).map(|(one, other)| one ^ other));
            self.effort += MARKED as u64;
        }
    }

    /// Whether some split has the value `wanted`. Those before `marked` are marked, and it marks more as it goes: a
    /// search is quicker for one value, but marking finds the next ones too.
    #[inline(always)]
    fn some_split_has(&mut self, values: &[u16], wanted: u16, marked: &mut usize) -> bool {
        let most = self.splits.first().map_or(0, |splits| splits.most as usize);
        for from in (*marked..=most).step_by(SEARCHED) {
            for &splits in &self.splits {
                let (smaller, larger) = parts(values, splits, from, SEARCHED);
                if holds(smaller, larger, wanted) {
                    return true;
                }
                self.effort += MARKED as u64;
            }
            self.mark_splits(values, *marked);
            *marked += MARKED;
            if self.marks[usize::from(wanted)] {
                return true;
            }
        }
        false
    }
}

#[multiversion(targets("x86_64+avx2+popcnt"))]
fn least_unreached(sieve: &mut Sieve<'_>, values: &[u16]) -> usize {
    sieve.mark_easy_moves(values);
    sieve.mark_splits(values, 1);
    let mut marked = 1 + MARKED;
    for value in 0..sieve.bound {
        if !sieve.marks[value & usize::from(u16::MAX)]
            && (sieve.rarity.is_common(values.len(), value)
                || !sieve.some_split_has(values, value as u16, &mut marked))
        {
            return value;
        }
    }
    sieve.bound
}

/// Marks the splits of `parts.len()` stones that have one of the `rare` heaps as a part.
#[inline(always)]
fn mark_rare(marks: &mut ValueMarks, parts: &[u16], rare: &[(u32, u16)]) {
    let split = |(part, value): (u32, u16)| value ^ parts[parts.len() - part as usize];
    let (batches, rest) = rare.as_chunks::<BATCH>();
    for heaps in batches {
        let batch: [u16; BATCH] = from_fn(|index| split(heaps[index]));
        mark(marks, batch);
    }
    mark(marks, rest.iter().copied().map(split));
}

#[inline(always)]
fn mark(marks: &mut ValueMarks, values: impl IntoIterator<Item = u16>) {
    for value in values {
        marks[usize::from(value)] = true;
    }
}

/// The values of up to `count` smaller parts, starting at the heap `from`, and those of their larger parts, which
/// come in the opposite order.
#[inline(always)]
fn parts(values: &[u16], Splits { total, most }: Splits, from: usize, count: usize) -> (&[u16], &[u16]) {
    let (total, end) = (total as usize, (from + count).min(most as usize + 1));
    if from < end { (&values[from..end], &values[total + 1 - end..=total - from]) } else { (&[], &[]) }
}

#[inline(always)]
fn holds(smaller: &[u16], larger: &[u16], wanted: u16) -> bool {
    let ((blocks, last), (first, mirrored)) = (smaller.as_chunks::<LANES>(), larger.as_rchunks::<LANES>());
    for (ones, others) in blocks.iter().zip(mirrored.iter().rev()) {
        // No early exit within a block, so that it compiles to vector instructions.
        let mut found = 0;
        for lane in 0..LANES {
            found |= u16::from(ones[lane] ^ others[LANES - 1 - lane] == wanted);
        }
        if found != 0 {
            return true;
        }
    }
    last.iter().zip(first.iter().rev()).any(|(one, other)| one ^ other == wanted)
}
