//! One sum, and its winning moves.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Either;

use super::kayles::MAX_HEAP_NEAR_EXCEPTION;
use super::position::{Heap, SumError, SumPosition};
use super::referee::{Referee, Theory};
use crate::games::budget::Budget;
use crate::games::nim::Game;
use crate::games::nim::counts::xor;
use crate::games::nim::values::Resources;

pub struct Sum {
    referee: Referee,
    has_default: bool,
    pub heaps: Vec<Heap>,
    /// Each heap's value under normal play, and their xor.
    pub values: Vec<u64>,
    pub nim_sum: u64,
    pub theory: Theory,
    first_wins: bool,
    budget: Budget,
    cut_short: Cell<bool>,
}

/// Replace one heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SumMove {
    pub heap: u32,
    /// The heaps that take its place, ascending and without empty ones.
    pub leave: Vec<u64>,
}

impl Sum {
    pub fn new(
        SumPosition { rules, has_default, heaps, misere }: SumPosition,
        resources: &Resources,
    ) -> Result<Self, SumError> {
        let referee = Referee::new(rules, misere, heaps.iter().copied(), resources)?;
        let values: Vec<u64> = heaps.iter().map(|&heap| referee.value(heap)).collect();
        let nim_sum = xor(values.iter().copied());
        let (theory, first_wins) = referee.decide(heaps.iter().copied(), nim_sum)?;
        let (budget, cut_short) = (resources.budget.clone(), Cell::new(false));
        Ok(Self { referee, has_default, heaps, values, nim_sum, theory, first_wins, budget, cut_short })
    }

    /// Whether the budget ran out while winning moves were being listed, so that some may be missing.
    pub fn was_cut_short(&self) -> bool {
        self.cut_short.get()
    }

    /// The value of `size` stones under the rule of the heap with this index.
    pub fn value_in(&self, index: usize, size: u64) -> u64 {
        self.referee.value(Heap { size, ..self.heaps[index] })
    }

    /// The xor of the values, once the heap with this index has been replaced by those in `leave`.
    pub fn nim_sum_after(&self, index: usize, leave: &[u64]) -> u64 {
        self.nim_sum ^ self.values[index] ^ xor(leave.iter().map(|&part| self.value_in(index, part)))
    }

    /// The value that a move in this heap must leave, unless every move has to be tried.
    pub fn wanted(&self, index: usize) -> Option<u64> {
        let others = self.values[index] ^ self.nim_sum;
        match self.theory {
            Theory::Tame { large } if large == usize::from(self.values[index] > 1) => Some(others ^ 1),
            Theory::Normal | Theory::Tame { .. } => Some(others),
            Theory::Kayles(_) => (self.heaps[index].size > MAX_HEAP_NEAR_EXCEPTION).then_some(others),
            Theory::Searched(_) => None,
        }
    }

    /// If the position is won, then one of the heaps for which this holds has a winning move. A move that raises a
    /// value can win too, but may not exist.
    fn is_promising(&self, index: usize) -> bool {
        let is_tame = matches!(self.theory, Theory::Tame { .. });
        self.wanted(index).is_none_or(|wanted| wanted < self.values[index] || (is_tame && wanted == 1))
    }

    fn wins_in(&self, index: usize) -> impl Iterator<Item = Vec<u64>> {
        let heap = self.heaps[index];
        match self.wanted(index) {
            Some(wanted) => Either::Left(self.referee.values[heap.rule].moves_to(heap.size, wanted)),
            None => Either::Right(
                self.referee.rules[heap.rule].moves(heap.size).filter(move |leave| self.wins(index, leave)),
            ),
        }
    }

    /// Tries one move of a misère sum.
    fn wins(&self, index: usize, leave: &[u64]) -> bool {
        let heap = self.heaps[index];
        match (&self.theory, &self.referee.search) {
            (Theory::Kayles(census), _) => {
                (self.nim_sum_after(index, leave) == 0) != census.after(heap.size, leave).is_exception()
            }
            (Theory::Searched(shapes), Some(search)) => {
                let mut search = search.borrow_mut();
                let mut next = search.after(shapes, heap, leave);
                search.first_wins(&mut next).inspect_err(|_| self.cut_short.set(true)).is_ok_and(|wins| !wins)
            }
            _ => unreachable!("the other theories say which value is wanted"),
        }
    }
}

impl Game for Sum {
    type Position = SumPosition;
    type Move = SumMove;

    fn first_wins(&self) -> bool {
        self.first_wins
    }

    /// Once the budget is spent, it looks only for a first move, and only where one is sure to be.
    fn winning_moves(&self) -> impl Iterator<Item = SumMove> {
        let (mut has_move, mut barren) = (false, HashSet::new());
        let moves_in = move |index: usize| {
            let (heap, is_tried_in_full) = (self.heaps[index], self.wanted(index).is_none());
            if is_tried_in_full && barren.contains(&heap) {
                return None;
            }
            if (has_move || !self.is_promising(index)) && self.budget.check().is_err() {
                self.cut_short.set(true);
                return None;
            }
            let mut leaves = self.wins_in(index).peekable();
            has_move |= leaves.peek().is_some();
            if is_tried_in_full && leaves.peek().is_none() {
                barren.insert(heap);
            }
            Some(leaves.map(move |leave| SumMove { heap: index as u32, leave }))
        };
        (0..self.heaps.len()).filter(|_| self.first_wins).filter_map(moves_in).flatten()
    }

    fn smallest_move(&self) -> Option<SumMove> {
        let movable = self.heaps.iter().zip(0..).filter_map(|(&heap, index)| {
            Some((heap.size, SumMove { heap: index, leave: self.referee.smallest_move(heap)? }))
        });
        movable.min_by_key(|&(size, _)| Reverse(size)).map(|(_, smallest)| smallest)
    }

    fn play(mut self, chosen: &SumMove) -> SumPosition {
        let (index, Referee { rules, search, .. }) = (chosen.heap as usize, self.referee);
        let rule = self.heaps[index].rule;
        self.heaps.splice(index..=index, chosen.leave.iter().map(|&size| Heap { rule, size }));
        SumPosition { rules, has_default: self.has_default, heaps: self.heaps, misere: search.is_some() }
    }
}
