//! The game-tree search for misère sums that no theory covers.
//!
//! The search works on the [shapes](super::search_position) of heaps, and remembers the positions that it has decided.
//! Moves that would win under normal play are tried first, since they mostly win under misère play too.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::position::{Heap, SumError};
use super::search_position::{DEAD, HeapShape, SINGLE, SearchPosition};
use crate::games::budget::Budget;
use crate::games::nim::values::Rule;

/// The most stones in a position that is searched. This also bounds the depth of the recursion.
pub(crate) const MAX_SEARCH_STONES: u64 = 2000;
const POSITIONS_BETWEEN_BUDGET_CHECKS: u64 = 256;
/// The memory of a remembered position at its peak, which is while its hash table doubles.
const BYTES_PER_POSITION: usize = 60;
/// An estimate of the memory that a shape takes besides its moves.
const SHAPE_OVERHEAD_BYTES: usize = 128;

/// A move from a shape. Moves sort by their value first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct ShapeMove {
    /// The xor of the parts' values under normal play.
    value: u16,
    /// The shapes that the move leaves, ascending. A missing part is [`DEAD`].
    parts: [HeapShape; 2],
}

struct ShapeInfo {
    /// The shape's value under normal play.
    value: u16,
    /// Sorted, and without repeats.
    moves: Vec<ShapeMove>,
}

pub(crate) struct MisereSearch {
    budget: Budget,
    /// For each rule, the shapes of its heaps from size 0 up to the largest that has been needed.
    shapes_by_rule: Vec<Vec<HeapShape>>,
    /// The value and moves of each shape, by its number.
    shape_infos: Vec<ShapeInfo>,
    /// The shape that has each list of moves, so that heaps with the same moves get the same shape.
    shapes_by_moves: HashMap<Vec<ShapeMove>, HeapShape>,
    /// The keys of positions that the player to move wins.
    won: FxHashSet<u128>,
    /// The keys of positions that the player to move loses.
    lost: FxHashSet<u128>,
    /// The memory of the shapes, and of the rules' tables of values.
    fixed_bytes: usize,
    positions_visited: u64,
}

impl MisereSearch {
    /// `table_bytes` is the part of the budget's memory that the rules' tables of values take already.
    pub(crate) fn new(rule_count: usize, budget: Budget, table_bytes: usize) -> Self {
        let single_moves = vec![ShapeMove { value: 0, parts: [DEAD, DEAD] }];
        let shapes_by_moves = HashMap::from([(Vec::new(), DEAD), (single_moves.clone(), SINGLE)]);
        let dead = ShapeInfo { value: 0, moves: Vec::new() };
        let single = ShapeInfo { value: 1, moves: single_moves };
        Self {
            budget,
            shapes_by_rule: vec![Vec::new(); rule_count],
            shape_infos: vec![dead, single],
            shapes_by_moves,
            won: FxHashSet::default(),
            lost: FxHashSet::default(),
            fixed_bytes: table_bytes,
            positions_visited: 0,
        }
    }

    /// Turns `heaps` into a position, and works out any shapes that the search of it will need.
    pub(crate) fn position_of(
        &mut self,
        rules: &[Rule],
        heaps: impl Iterator<Item = Heap>,
    ) -> Result<SearchPosition, SumError> {
        let mut position = SearchPosition::default();
        let mut stones = 0;
        for heap in heaps {
            let rule = &rules[heap.rule];
            if !rule.has_move(heap.size) {
                continue;
            }
            if heap.size > MAX_SEARCH_STONES {
                return Err(SumError::TooLargeToSearch);
            }
            while self.shapes_by_rule[heap.rule].len() as u64 <= heap.size {
                self.add_next_shape(rule, heap.rule)?;
            }

            // Heaps of the shape `SINGLE` cancel in pairs, so their stones do not count toward the limit.
            let shape = self.shape_of(heap.rule, heap.size);
            if shape != SINGLE {
                stones += heap.size;
            }
            if stones > MAX_SEARCH_STONES {
                return Err(SumError::TooLargeToSearch);
            }
            position.add(shape);
        }
        Ok(position)
    }

    /// The position after `heap` has been replaced by those in `leave`.
    pub(crate) fn after_move(&self, position: &SearchPosition, heap: Heap, leave: &[u64]) -> SearchPosition {
        let mut next = position.clone();
        next.remove(self.shape_of(heap.rule, heap.size));
        for &size in leave {
            next.add(self.shape_of(heap.rule, size));
        }
        next
    }

    /// Whether the player to move wins. The search plays its moves in `position`, and takes all of them back.
    pub(crate) fn first_wins(&mut self, position: &mut SearchPosition) -> Result<bool, SumError> {
        let key = position.key().ok_or(SumError::TooLargeToSearch)?;
        // A player who has no move wins under misère play.
        if position.shapes().is_empty() || self.won.contains(&key) {
            return Ok(true);
        }
        if self.lost.contains(&key) {
            return Ok(false);
        }

        // A failed check returns before the count goes up, so every later call checks again and fails at once.
        if self.positions_visited.is_multiple_of(POSITIONS_BETWEEN_BUDGET_CHECKS) {
            self.check_budget()?;
        }
        self.positions_visited += 1;

        let wins = self.has_winning_move(position)?;
        if wins {
            self.won.insert(key);
        } else {
            self.lost.insert(key);
        }
        Ok(wins)
    }

    /// Tries the likeliest moves first: those that make the xor of the values 0, as in normal play, then those that
    /// make it 1, as at the end of misère Nim, and then all moves.
    fn has_winning_move(&mut self, position: &mut SearchPosition) -> Result<bool, SumError> {
        let nim_sum = position.shapes().iter().fold(0, |xor, &shape| xor ^ self.value_of(shape));
        for nim_sum_after in [0, 1] {
            let values_to_try = |heap_value: u16| {
                let value = heap_value ^ nim_sum ^ nim_sum_after;
                value..=value
            };
            if self.try_moves(position, values_to_try)? {
                return Ok(true);
            }
        }
        self.try_moves(position, |_| 0..=u16::MAX)
    }

    /// Whether any of the selected moves wins. `values_to_try` maps a heap's value to a range, and a move in that heap
    /// is selected if it leaves a value in the range.
    fn try_moves(
        &mut self,
        position: &mut SearchPosition,
        values_to_try: impl Fn(u16) -> RangeInclusive<u16>,
    ) -> Result<bool, SumError> {
        for heap_index in (0..position.shapes().len()).rev() {
            let shape = position.shapes()[heap_index];
            let was_just_tried = position.shapes().get(heap_index + 1) == Some(&shape);
            if was_just_tried {
                continue;
            }

            let info = &self.shape_infos[usize::from(shape)];
            let (min_value, max_value) = values_to_try(info.value).into_inner();
            let first_move = info.moves.partition_point(|candidate| candidate.value < min_value);
            let end_move = info.moves.partition_point(|candidate| candidate.value <= max_value);
            for move_index in first_move..end_move {
                let parts = self.shape_infos[usize::from(shape)].moves[move_index].parts;
                let opponent_wins = self.first_wins_after(position, shape, parts)?;
                if !opponent_wins {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Replaces `shape` by `parts`, searches the result, and restores `position` even if the search fails.
    #[inline]
    fn first_wins_after(
        &mut self,
        position: &mut SearchPosition,
        shape: HeapShape,
        parts: [HeapShape; 2],
    ) -> Result<bool, SumError> {
        position.remove(shape);
        for part in parts {
            position.add(part);
        }
        let outcome = self.first_wins(position);
        for part in parts {
            position.remove(part);
        }
        position.add(shape);
        outcome
    }

    fn shape_of(&self, rule_index: usize, size: u64) -> HeapShape {
        self.shapes_by_rule[rule_index][size as usize]
    }

    fn value_of(&self, shape: HeapShape) -> u16 {
        self.shape_infos[usize::from(shape)].value
    }

    /// Works out the shape of the smallest heap under `rule` whose shape is not known yet.
    fn add_next_shape(&mut self, rule: &Rule, rule_index: usize) -> Result<(), SumError> {
        let size = self.shapes_by_rule[rule_index].len() as u64;
        let mut moves: Vec<ShapeMove> =
            rule.moves(size).map(|leave| self.shape_move(rule_index, &leave)).collect();
        moves.sort_unstable();
        moves.dedup();

        // The moves are stored twice: in `shape_infos`, and as a key of `shapes_by_moves`.
        self.fixed_bytes += 2 * size_of_val(moves.as_slice()) + SHAPE_OVERHEAD_BYTES;
        self.check_budget()?;

        let new_shape =
            HeapShape::try_from(self.shape_infos.len()).map_err(|_| SumError::TooLargeToSearch)?;
        let shape = *self.shapes_by_moves.entry(moves.clone()).or_insert(new_shape);
        if shape == new_shape {
            self.shape_infos.push(ShapeInfo { value: least_missing_value(&moves), moves });
        }
        self.shapes_by_rule[rule_index].push(shape);
        Ok(())
    }

    /// The move that leaves the heaps in `leave`, in terms of shapes.
    fn shape_move(&self, rule_index: usize, leave: &[u64]) -> ShapeMove {
        let mut parts = [DEAD, DEAD];
        for (part, &size) in parts.iter_mut().zip(leave) {
            *part = self.shape_of(rule_index, size);
        }
        parts.sort_unstable();
        // Two singles cancel out.
        if parts == [SINGLE, SINGLE] {
            parts = [DEAD, DEAD];
        }
        ShapeMove { value: self.value_of(parts[0]) ^ self.value_of(parts[1]), parts }
    }

    /// Checks that the search has time and memory left. When memory is short it forgets the won positions, which are
    /// the majority and the quickest to decide again.
    fn check_budget(&mut self) -> Result<(), SumError> {
        let usable_bytes = self.budget.usable_memory();

        // At least an eighth of the memory must remain for won positions.
        let essential_bytes = self.fixed_bytes + self.lost.len() * BYTES_PER_POSITION;
        if essential_bytes > usable_bytes / 8 * 7 {
            return Err(SumError::TooLargeToSearch);
        }
        if essential_bytes + self.won.len() * BYTES_PER_POSITION > usable_bytes {
            self.won = FxHashSet::default();
        }

        let total_bytes = essential_bytes + self.won.len() * BYTES_PER_POSITION;
        self.budget.claim(total_bytes).map_err(|_| SumError::SearchStopped)
    }
}

/// The least value that none of the sorted `moves` has.
fn least_missing_value(moves: &[ShapeMove]) -> u16 {
    let mut least = 0;
    for shape_move in moves {
        if shape_move.value == least {
            least += 1;
        }
    }
    least
}
