//! Lists the ways to reach a lost position of Moore's Nim, in which a move may take from up to k heaps.
//!
//! The new heaps are chosen one binary column at a time, from the highest place down, so that each column ends up
//! *balanced*, with a multiple of k + 1 ones. A heap keeps its digits until it is *lowered*, which turns one of its 1s
//! into a 0. From then on the heap is *free*: it stays smaller than it was, whatever digits it gets in the lower
//! columns. At most k heaps may be lowered.
//!
//! Moore's proof shows that every column can be balanced whatever was chosen before, so the search has no dead ends.

use super::columns::BinaryColumn;

/// An iterator over the lost positions within reach. Each item holds the stones to take from every heap.
pub(crate) struct MoveFinder<'a> {
    heaps: &'a [u64],
    max_heaps: usize,
    /// The columns in which some heap has a 1. Any other column must stay empty, because at most k heaps are free,
    /// and they cannot supply k + 1 ones.
    columns: Vec<BinaryColumn>,
    /// The choice in each of the columns that have been decided so far.
    choices: Vec<ColumnChoice>,
    /// The indices of the free heaps, in the order in which they were lowered.
    free_heaps: Vec<usize>,
    has_started: bool,
}

/// How one column is balanced. A *candidate* is a heap that has a 1 in the column and is not yet free.
struct ColumnChoice {
    /// The number of heaps that were free before this column.
    free_count: usize,
    candidate_count: usize,
    /// The candidates that are lowered here, as ascending indices into the list of candidates.
    lowered: Vec<usize>,
    /// The free heaps that get a 1 here, as ascending indices into `free_heaps`. The other free heaps get a 0.
    raised: Vec<usize>,
}

impl<'a> MoveFinder<'a> {
    pub(crate) fn new(heaps: &'a [u64], max_heaps: u64) -> Self {
        Self {
            heaps,
            // Permission to take from more heaps than exist changes nothing.
            max_heaps: max_heaps.min(heaps.len() as u64) as usize,
            columns: BinaryColumn::all_of(heaps).collect(),
            choices: Vec::new(),
            free_heaps: Vec::new(),
            has_started: false,
        }
    }

    /// The first way to balance the next column by lowering at least `min_lowered` candidates, if there is a way.
    fn first_choice(&self, candidate_count: usize, min_lowered: usize) -> Option<ColumnChoice> {
        let free_count = self.free_heaps.len();
        let max_lowered = candidate_count.min(self.max_heaps - free_count);
        for lowered_count in min_lowered..=max_lowered {
            let ones_kept = candidate_count - lowered_count;
            let raised_count = ones_kept.next_multiple_of(self.max_heaps + 1) - ones_kept;
            if raised_count <= free_count {
                return Some(ColumnChoice {
                    free_count,
                    candidate_count,
                    lowered: (0..lowered_count).collect(),
                    raised: (0..raised_count).collect(),
                });
            }
        }
        None
    }

    /// The choice that comes after `choice` in the same column. The set of raised heaps varies fastest, then the set of
    /// lowered heaps, and then the number of lowered heaps.
    fn next_choice(&self, mut choice: ColumnChoice) -> Option<ColumnChoice> {
        if advance_combination(&mut choice.raised, choice.free_count) {
            return Some(choice);
        }
        if advance_combination(&mut choice.lowered, choice.candidate_count) {
            return Some(choice);
        }
        self.first_choice(choice.candidate_count, choice.lowered.len() + 1)
    }

    /// The indices of the heaps that have a 1 in `column` and are not free.
    fn candidates(&self, column: BinaryColumn) -> Vec<usize> {
        let mut is_free = vec![false; self.heaps.len()];
        for &heap in &self.free_heaps {
            is_free[heap] = true;
        }
        (0..self.heaps.len()).filter(|&heap| !is_free[heap] && column.is_set_in(self.heaps[heap])).collect()
    }

    /// Decides the next column.
    fn push_choice(&mut self, choice: ColumnChoice) {
        if !choice.lowered.is_empty() {
            let column = self.columns[self.choices.len()];
            let candidates = self.candidates(column);
            self.free_heaps.extend(choice.lowered.iter().map(|&index| candidates[index]));
        }
        self.choices.push(choice);
    }

    /// Undoes choices until one can be replaced by the next choice in its column. Returns `false` if none can.
    fn backtrack(&mut self) -> bool {
        while let Some(choice) = self.choices.pop() {
            self.free_heaps.truncate(choice.free_count);
            if let Some(next) = self.next_choice(choice) {
                self.push_choice(next);
                return true;
            }
        }
        false
    }

    /// Makes the first choice in every column that is still undecided.
    fn decide_remaining_columns(&mut self) {
        while let Some(&column) = self.columns.get(self.choices.len()) {
            let ones_in_free_heaps =
                self.free_heaps.iter().filter(|&&heap| column.is_set_in(self.heaps[heap])).count();
            let candidate_count = column.ones - ones_in_free_heaps;
            let choice = self.first_choice(candidate_count, 0).expect("Moore's proof gives a choice");
            self.push_choice(choice);
        }
    }

    /// The stones that the current choices take from each heap.
    fn stones_taken(&self) -> Vec<u64> {
        let mut take = vec![0; self.heaps.len()];
        for (column, choice) in self.columns.iter().zip(&self.choices) {
            // A lowered heap loses its digits from this column down. It gets a 1 back wherever it is raised later.
            let lowered_heaps = &self.free_heaps[choice.free_count..choice.free_count + choice.lowered.len()];
            for &heap in lowered_heaps {
                take[heap] = self.heaps[heap] % (2 * column.place);
            }
            for &index in &choice.raised {
                take[self.free_heaps[index]] -= column.place;
            }
        }
        take
    }
}

impl Iterator for MoveFinder<'_> {
    type Item = Vec<u64>;

    fn next(&mut self) -> Option<Vec<u64>> {
        if self.has_started {
            let has_another = self.backtrack();
            if !has_another {
                return None;
            }
        }
        self.has_started = true;
        self.decide_remaining_columns();
        Some(self.stones_taken())
    }
}

/// Steps `indices`, which ascend and are all below `count`, to the next such combination in lexicographic order.
/// After the last combination it wraps round to the first, and returns `false`.
fn advance_combination(indices: &mut [usize], count: usize) -> bool {
    let unused_count = count - indices.len();
    let last_that_can_grow = (0..indices.len()).rfind(|&slot| indices[slot] < slot + unused_count);
    match last_that_can_grow {
        Some(slot) => {
            let grown = indices[slot] + 1;
            fill_ascending(&mut indices[slot..], grown);
            true
        }
        None => {
            fill_ascending(indices, 0);
            false
        }
    }
}

fn fill_ascending(indices: &mut [usize], first: usize) {
    for (index, value) in indices.iter_mut().zip(first..) {
        *index = value;
    }
}
