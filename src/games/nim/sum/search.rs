//! Misère sums that no theory covers, by a search over the multisets of their heaps.
//!
//! Heaps with the same moves are one *shape*, and two heaps that can only be taken whole cancel out. Moves that would
//! win under normal play are tried first, since they mostly win here too.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::position::{Heap, SumError};
use crate::games::budget::Budget;
use crate::games::nim::values::Rule;

/// The most stones in a search, which also bounds the depth of its calls.
pub const MAX_SEARCH_STONES: u64 = 2000;
const POSITIONS_A_CHECK: u64 = 256;
/// The memory of a known position while its table is being doubled.
const BYTES_EACH: usize = 60;

type HeapShape = u16;
/// The shape of a heap without a move, and of one whose only move leaves none.
const DEAD: HeapShape = 0;
const SINGLE: HeapShape = 1;

/// What a move leaves: its value under normal play, and its parts.
type Leave = (u16, [HeapShape; 2]);

/// The shapes in a position, ascending, with no dead one and at most one single.
#[derive(Clone, Default)]
pub struct SearchPosition(Vec<HeapShape>);

pub struct MisereSearch {
    budget: Budget,
    /// For each rule, the shape of each heap so far.
    shapes: Vec<Vec<HeapShape>>,
    /// For each shape, its value under normal play, and its moves in order.
    moves: Vec<(u16, Vec<Leave>)>,
    by_moves: HashMap<Vec<Leave>, HeapShape>,
    won: FxHashSet<u128>,
    lost: FxHashSet<u128>,
    bytes: usize,
    visited: u64,
}

impl MisereSearch {
    /// `table_bytes` of the budget's memory are taken already.
    pub fn new(rules: usize, budget: Budget, table_bytes: usize) -> Self {
        let moves = vec![(0, Vec::new()), (1, vec![(0, [DEAD; 2])])];
        let by_moves = moves.iter().map(|(_, moves)| moves.clone()).zip(0..).collect();
        let (won, lost) = Default::default();
        Self {
            budget,
            shapes: vec![Vec::new(); rules],
            moves,
            by_moves,
            won,
            lost,
            bytes: table_bytes,
            visited: 0,
        }
    }

    pub fn read(
        &mut self,
        rules: &[Rule],
        heaps: impl Iterator<Item = Heap>,
    ) -> Result<SearchPosition, SumError> {
        let (mut position, mut stones) = (SearchPosition::default(), 0);
        for heap in heaps.filter(|heap| rules[heap.rule].moves(heap.size).next().is_some()) {
            if heap.size > MAX_SEARCH_STONES {
                return Err(SumError::TooLargeToSearch);
            }
            while self.shapes[heap.rule].len() as u64 <= heap.size {
                self.add_shape(&rules[heap.rule], heap.rule)?;
            }
            let shape = self.shape(heap.rule, heap.size);
            stones += if shape == SINGLE { 0 } else { heap.size };
            if stones > MAX_SEARCH_STONES {
                return Err(SumError::TooLargeToSearch);
            }
            position.add(shape);
        }
        Ok(position)
    }

    /// The position after `heap` has been replaced by those in `leave`.
    pub fn after(&self, position: &SearchPosition, heap: Heap, leave: &[u64]) -> SearchPosition {
        let mut next = position.clone();
        next.remove(self.shape(heap.rule, heap.size));
        leave.iter().for_each(|&part| next.add(self.shape(heap.rule, part)));
        next
    }

    fn shape(&self, rule: usize, size: u64) -> HeapShape {
        self.shapes[rule][size as usize]
    }

    /// Works out the shape of the next larger heap of a rule.
    fn add_shape(&mut self, rule: &Rule, index: usize) -> Result<(), SumError> {
        let leave = |parts: Vec<u64>| {
            let mut shapes = [0, 1].map(|part| parts.get(part).map_or(DEAD, |&size| self.shape(index, size)));
            shapes.sort_unstable();
            let shapes = if shapes == [SINGLE; 2] { [DEAD; 2] } else { shapes };
            (self.value(shapes[0]) ^ self.value(shapes[1]), shapes)
        };
        let mut moves: Vec<Leave> = rule.moves(self.shapes[index].len() as u64).map(leave).collect();
        moves.sort_unstable();
        moves.dedup();
        self.bytes += 2 * size_of_val(&moves[..]) + 128;
        self.claim()?;
        let new = HeapShape::try_from(self.moves.len()).map_err(|_| SumError::TooLargeToSearch)?;
        let shape = *self.by_moves.entry(moves.clone()).or_insert(new);
        if shape == new {
            let value = moves.iter().fold(0, |least, &(value, _)| least + u16::from(value == least));
            self.moves.push((value, moves));
        }
        self.shapes[index].push(shape);
        Ok(())
    }

    fn value(&self, shape: HeapShape) -> u16 {
        self.moves[usize::from(shape)].0
    }

    /// When memory runs out it forgets the won positions, which are the most and the quickest to settle again.
    fn claim(&mut self) -> Result<(), SumError> {
        let kept = self.bytes + self.lost.len() * BYTES_EACH;
        if kept > self.budget.usable_memory() / 8 * 7 {
            return Err(SumError::TooLargeToSearch);
        }
        if kept + self.won.len() * BYTES_EACH > self.budget.usable_memory() {
            self.won = FxHashSet::default();
        }
        let bytes = kept + self.won.len() * BYTES_EACH;
        self.budget.claim(bytes).map_err(|_| SumError::SearchStopped)
    }

    pub fn first_wins(&mut self, position: &mut SearchPosition) -> Result<bool, SumError> {
        let key = position.key().ok_or(SumError::TooLargeToSearch)?;
        if position.0.is_empty() || self.won.contains(&key) {
            return Ok(true);
        }
        if self.lost.contains(&key) {
            return Ok(false);
        }
        // Once a check has failed the count stands still, so that every later position fails at once.
        if self.visited.is_multiple_of(POSITIONS_A_CHECK) {
            self.claim()?;
        }
        self.visited += 1;
        let sum = position.0.iter().fold(0, |sum, &shape| sum ^ self.value(shape));
        let wins = self.wins_by(position, |value| value ^ sum..=value ^ sum)?
            || self.wins_by(position, |value| value ^ sum ^ 1..=value ^ sum ^ 1)?
            || self.wins_by(position, |_| 0..=u16::MAX)?;
        if wins { &mut self.won } else { &mut self.lost }.insert(key);
        Ok(wins)
    }

    /// Whether some move wins that turns a heap's value into one of those that `wanted` gives for it.
    fn wins_by(
        &mut self,
        position: &mut SearchPosition,
        wanted: impl Fn(u16) -> RangeInclusive<u16>,
    ) -> Result<bool, SumError> {
        for at in (0..position.0.len()).rev() {
            let shape = position.0[at];
            if position.0.get(at + 1) == Some(&shape) {
                continue;
            }
            let (value, moves) = &self.moves[usize::from(shape)];
            let (least, most) = wanted(*value).into_inner();
            for index in
                moves.partition_point(|leave| leave.0 < least)..moves.partition_point(|leave| leave.0 <= most)
            {
                let (_, parts) = self.moves[usize::from(shape)].1[index];
                position.remove(shape);
                parts.into_iter().for_each(|part| position.add(part));
                let outcome = self.first_wins(position);
                parts.into_iter().for_each(|part| position.remove(part));
                position.add(shape);
                if !outcome? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

impl SearchPosition {
    fn add(&mut self, shape: HeapShape) {
        match self.0.binary_search(&shape) {
            _ if shape == DEAD => {}
            Ok(at) if shape == SINGLE => drop(self.0.remove(at)),
            Ok(at) | Err(at) => self.0.insert(at, shape),
        }
    }

    fn remove(&mut self, shape: HeapShape) {
        match self.0.binary_search(&shape) {
            Ok(at) => drop(self.0.remove(at)),
            // A single that is not listed has cancelled another, which now comes back.
            Err(_) => self.add(shape),
        }
    }

    /// The gaps between the shapes in Elias's gamma code, behind a leading 1. `None` if that does not fit.
    fn key(&self) -> Option<u128> {
        let (mut key, mut last) = (1_u128, 0);
        for &shape in &self.0 {
            let gap = u32::from(shape - last) + 1;
            let bits = 2 * gap.ilog2() + 1;
            (key, last) = ((bits <= key.leading_zeros()).then(|| key << bits | u128::from(gap))?, shape);
        }
        Some(key)
    }
}
