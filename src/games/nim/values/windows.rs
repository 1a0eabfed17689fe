//! The values of a subtraction set, in time that grows with its entries and not with their width.
//!
//! A range of takes is a window that slides over the values so far, and a count for each value says whether any window
//! holds it. Single takes are simply looked up.

use super::sequence::ValueSequence;
use super::table_rule::{Removal, TableRule};

pub struct SlidingWindows {
    singles: Vec<usize>,
    ranges: Vec<(usize, usize)>,
    /// For each value, how often it is in the windows.
    counts: Vec<u32>,
    absent: Absent,
    /// For each value, the last heap from which a single take left it.
    left_from: Vec<u32>,
}

impl SlidingWindows {
    /// Prepares to continue `values`, which hold heap 0 at least.
    pub fn new(code: &TableRule, values: &ValueSequence) -> Self {
        let ends = |step: &Removal| (step.min_stones as usize, step.max_stones as usize);
        let (singles, ranges): (Vec<_>, Vec<_>) =
            code.removals.iter().map(ends).partition(|(least, most)| least == most);
        // No value is above the number of moves.
        let bound = code.removals.iter().map(ends).map(|(least, most)| most - least + 1).sum::<usize>() + 1;
        let singles = singles.into_iter().map(|(take, _)| take).collect();
        let mut windows = Self {
            singles,
            ranges,
            counts: vec![0; bound],
            absent: Absent::all(bound),
            left_from: vec![0; bound],
        };
        for (least, most) in windows.ranges.clone() {
            let heaps = values.len().saturating_sub(most + 1)..values.len().saturating_sub(least);
            heaps.for_each(|heap| windows.enter(values.at(heap)));
        }
        windows
    }

    /// The value of the heap after `values`.
    pub fn next(&mut self, values: &ValueSequence) -> usize {
        let heap = values.len();
        for index in 0..self.ranges.partition_point(|&(least, _)| least <= heap) {
            let (least, most) = self.ranges[index];
            self.enter(values.at(heap - least));
            if heap > most {
                self.leave(values.at(heap - most - 1));
            }
        }
        for take in &self.singles[..self.singles.partition_point(|&take| take <= heap)] {
            self.left_from[values.at(heap - take)] = heap as u32;
        }
        let mut value = self.absent.first_from(0);
        while self.left_from[value] == heap as u32 {
            value = if self.ranges.is_empty() { value + 1 } else { self.absent.first_from(value + 1) };
        }
        value
    }

    fn enter(&mut self, value: usize) {
        self.counts[value] += 1;
        if self.counts[value] == 1 {
            self.absent.toggle(value);
        }
    }

    fn leave(&mut self, value: usize) {
        self.counts[value] -= 1;
        if self.counts[value] == 0 {
            self.absent.toggle(value);
        }
    }
}

/// A set of values as bits, with one more bit for each word that is not empty.
struct Absent {
    words: Vec<u64>,
    summary: Vec<u64>,
}

impl Absent {
    /// Holds every value up to `bound`, and a few more.
    fn all(bound: usize) -> Self {
        let groups = bound / 4096 + 1;
        Self { words: vec![!0; 64 * groups], summary: vec![!0; groups] }
    }

    fn toggle(&mut self, value: usize) {
        let (index, word) = (value / 64, &mut self.words[value / 64]);
        let was_empty = *word == 0;
        *word ^= 1 << (value % 64);
        self.summary[index / 64] ^= u64::from(was_empty || *word == 0) << (index % 64);
    }

    fn first_from(&self, from: usize) -> usize {
        let within = |words: &[u64], from: usize| {
            let rest = words[from / 64] >> (from % 64);
            (rest != 0).then(|| from + rest.trailing_zeros() as usize)
        };
        within(&self.words, from).unwrap_or_else(|| {
            let next = from / 64 + 1;
            let mut starts = [next].into_iter().chain((next / 64 + 1..).map(|group| 64 * group));
            let index = starts.find_map(|start| within(&self.summary, start)).expect("the starts never end");
            64 * index + self.words[index].trailing_zeros() as usize
        })
    }
}
