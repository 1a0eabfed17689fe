//! One sum of heap games, and its winning moves.

use std::cell::Cell;
use std::collections::HashSet;

use itertools::Either;

use super::kayles::MAX_HEAP_NEAR_EXCEPTION;
use super::position::{Heap, SumError, SumPosition};
use super::referee::{Decision, Referee, Theory};
use super::search_position::SearchPosition;
use crate::games::budget::Budget;
use crate::games::nim::ImpartialGame;
use crate::games::nim::counts::xor;
use crate::games::nim::values::Resources;

/// A sum whose winner is known.
pub struct Sum {
    referee: Referee,
    has_default_rule: bool,
    pub(crate) heaps: Vec<Heap>,
    /// Each heap's value under normal play.
    pub(crate) values: Vec<u64>,
    /// The xor of `values`.
    pub(crate) nim_sum: u64,
    pub(crate) theory: Theory,
    first_wins: bool,
    budget: Budget,
    was_cut_short: Cell<bool>,
}

/// A move, which replaces one heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SumMove {
    /// The index of the heap.
    pub(crate) heap: u32,
    /// The heaps that take its place, ascending and without empty ones.
    pub(crate) leave: Vec<u64>,
}

impl Sum {
    pub(crate) fn new(position: SumPosition, resources: &Resources) -> Result<Self, SumError> {
        let SumPosition { rules, has_default_rule, heaps, misere } = position;
        let referee = Referee::new(rules, misere, heaps.iter().copied(), resources)?;
        let values = referee.values_of(heaps.iter().copied())?;
        let nim_sum = xor(values.iter().copied());
        let Decision { theory, first_wins } = referee.decide(heaps.iter().copied(), &values)?;
        Ok(Self {
            referee,
            has_default_rule,
            heaps,
            values,
            nim_sum,
            theory,
            first_wins,
            budget: resources.budget.clone(),
            was_cut_short: Cell::new(false),
        })
    }

    /// Whether the budget ran out while winning moves were being listed, so that some may be missing.
    pub(crate) fn was_cut_short(&self) -> bool {
        self.was_cut_short.get()
    }

    /// The value of `size` stones under the rule of the heap with this index. That rule must be one that splits heaps.
    pub(crate) fn value_in(&self, index: usize, size: u64) -> u64 {
        let values = &self.referee.values[self.heaps[index].rule];
        values.at(size).expect("a rule that splits has a formula or a table")
    }

    /// The xor of the values, once the heap with this index has been replaced by those in `leave`.
    pub(crate) fn nim_sum_after(&self, index: usize, leave: &[u64]) -> u64 {
        let value_left = xor(leave.iter().map(|&size| self.value_in(index, size)));
        self.nim_sum ^ self.values[index] ^ value_left
    }

    /// The value that a move in the heap with this index must leave in order to win. `None` means that values do not
    /// tell, so each move has to be tried.
    pub(crate) fn winning_value(&self, index: usize) -> Option<u64> {
        let xor_of_others = self.nim_sum ^ self.values[index];
        match self.theory {
            Theory::Normal => Some(xor_of_others),
            Theory::Tame { values_above_one } => {
                // If no other value is above 1, the move must leave an odd number of 1s.
                let others_above_one = values_above_one - usize::from(self.values[index] > 1);
                Some(if others_above_one == 0 { xor_of_others ^ 1 } else { xor_of_others })
            }
            // No move in so large a heap leads into an exceptional family, so normal play decides.
            Theory::Kayles(_) if self.heaps[index].size > MAX_HEAP_NEAR_EXCEPTION => Some(xor_of_others),
            Theory::Kayles(_) | Theory::Searched(_) => None,
        }
    }

    /// Whether the heap with this index is *promising*: either its value points to a winning move, or values do not
    /// tell. In a won position, some promising heap has a winning move, so finding one move needs no other heaps.
    ///
    /// A heap always has a move to each lower value. A move to a higher value can win too, but may not exist.
    fn is_promising(&self, index: usize) -> bool {
        let Some(winning_value) = self.winning_value(index) else { return true };
        // If a tame heap of value 0 has any move, it has a move to value 1.
        let is_tame = matches!(self.theory, Theory::Tame { .. });
        winning_value < self.values[index] || (is_tame && winning_value == 1)
    }

    /// What each winning move in the heap with this index leaves. If the budget stops the work, the list of moves is
    /// marked as cut short.
    fn winning_moves_in(&self, index: usize) -> impl Iterator<Item = Vec<u64>> {
        let heap = self.heaps[index];
        let Some(value) = self.winning_value(index) else {
            return Either::Right(self.referee.moves(heap).filter(move |leave| self.try_move(index, leave)));
        };
        let moves = self.referee.values[heap.rule].moves_to(heap.size, value);
        if moves.is_err() {
            self.was_cut_short.set(true);
        }
        Either::Left(moves.into_iter().flatten())
    }

    /// Whether a move wins, in a heap that has no [`winning_value`](Self::winning_value).
    fn try_move(&self, index: usize, leave: &[u64]) -> bool {
        let heap = self.heaps[index];
        match &self.theory {
            Theory::Kayles(counts) => {
                let counts_after = counts.after_move(heap.size, leave);
                !counts_after.first_wins(self.nim_sum_after(index, leave))
            }
            Theory::Searched(position) => self.search_move(position, heap, leave),
            Theory::Normal | Theory::Tame { .. } => unreachable!("these theories give a winning value"),
        }
    }

    /// Whether the search proves that a move wins. If the search fails, the list of moves is marked as cut short.
    fn search_move(&self, position: &SearchPosition, heap: Heap, leave: &[u64]) -> bool {
        let mut search = self.referee.search.as_ref().expect("a misère sum has a search").borrow_mut();
        let mut position_after = search.after_move(position, heap, leave);
        match search.first_wins(&mut position_after) {
            Ok(opponent_wins) => !opponent_wins,
            Err(_) => {
                self.was_cut_short.set(true);
                false
            }
        }
    }
}

impl ImpartialGame for Sum {
    type Position = SumPosition;
    type Move = SumMove;

    fn first_wins(&self) -> bool {
        self.first_wins
    }

    fn winning_moves(&self) -> impl Iterator<Item = SumMove> {
        // A lost sum has no winning move, so none of its heaps is visited.
        let heap_count = if self.first_wins { self.heaps.len() } else { 0 };
        let mut lister =
            WinningMoveLister { sum: self, has_found_move: false, heaps_without_win: HashSet::new() };
        (0..heap_count).filter_map(move |index| lister.visit_heap(index)).flatten()
    }

    fn smallest_move(&self) -> Option<SumMove> {
        let mut chosen = None;
        // An empty heap has no move under any rule.
        let mut chosen_size = 0;
        for (index, &heap) in self.heaps.iter().enumerate() {
            if heap.size > chosen_size && self.referee.rules[heap.rule].has_move(heap.size) {
                chosen = Some(index);
                chosen_size = heap.size;
            }
        }
        let index = chosen?;
        let leave = self.referee.moves(self.heaps[index]).next()?;
        Some(SumMove { heap: index as u32, leave })
    }

    fn play(self, chosen: &SumMove) -> SumPosition {
        let index = chosen.heap as usize;
        let mut heaps = self.heaps;
        let rule = heaps[index].rule;
        let replacements = chosen.leave.iter().map(|&size| Heap { rule, size });
        heaps.splice(index..=index, replacements);

        let misere = self.referee.is_misere();
        SumPosition { rules: self.referee.rules, has_default_rule: self.has_default_rule, heaps, misere }
    }
}

/// Lists the winning moves of a won sum, heap by heap.
struct WinningMoveLister<'a> {
    sum: &'a Sum,
    has_found_move: bool,
    /// Heaps in which every move was tried and none won. An equal heap need not be tried again.
    heaps_without_win: HashSet<Heap>,
}

impl<'a> WinningMoveLister<'a> {
    /// The winning moves in the heap with this index, or `None` if the heap is skipped.
    fn visit_heap(&mut self, index: usize) -> Option<impl Iterator<Item = SumMove> + use<'a>> {
        let sum = self.sum;
        let heap = sum.heaps[index];
        let tries_every_move = sum.winning_value(index).is_none();
        if tries_every_move && self.heaps_without_win.contains(&heap) {
            return None;
        }

        // A verdict needs one winning move, so the first is looked for even after the budget is spent.
        let is_needed = !self.has_found_move && sum.is_promising(index);
        if !is_needed && sum.budget.check().is_err() {
            sum.was_cut_short.set(true);
            return None;
        }

        let mut leaves = sum.winning_moves_in(index).peekable();
        if leaves.peek().is_some() {
            self.has_found_move = true;
        } else if tries_every_move {
            self.heaps_without_win.insert(heap);
        }
        Some(leaves.map(move |leave| SumMove { heap: index as u32, leave }))
    }
}
