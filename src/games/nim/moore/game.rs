//! A position of Moore's Nim, and who wins it.

use super::columns::BinaryColumn;
use super::finder::MoveFinder;
use crate::games::nim::ImpartialGame;
use crate::games::nim::counts::index_of_largest;

pub struct Moore {
    pub(crate) heaps: Vec<u64>,
    /// How many heaps a move may take from. This is the k of Moore's theorem, and is at least 1.
    pub(crate) max_heaps: u64,
}

/// A move, which takes stones from some heaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MooreMove {
    /// The stones taken from each heap, which is 0 for a heap that the move leaves alone.
    pub(crate) take: Vec<u64>,
}

impl MooreMove {
    /// The index of each heap that the move takes from, with the number of stones that it takes there.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (usize, u64)> + Clone {
        self.take.iter().copied().enumerate().filter(|&(_, take)| take > 0)
    }
}

impl Moore {
    /// The binary columns in which some heap has a 1, from the highest place down.
    pub(crate) fn columns(&self) -> impl Iterator<Item = BinaryColumn> + Clone {
        BinaryColumn::all_of(&self.heaps)
    }

    /// The highest column whose number of 1s is not a multiple of k + 1. Only a won position has such a column.
    pub(crate) fn first_unbalanced_column(&self) -> Option<BinaryColumn> {
        let modulus = self.max_heaps + 1;
        self.columns().find(|column| !(column.ones as u64).is_multiple_of(modulus))
    }
}

impl ImpartialGame for Moore {
    type Position = Self;
    type Move = MooreMove;

    fn first_wins(&self) -> bool {
        self.first_unbalanced_column().is_some()
    }

    fn winning_moves(&self) -> impl Iterator<Item = MooreMove> {
        // A lost position gets no finder, because the finder's only result would be to take nothing, which is illegal.
        let finder =
            if self.first_wins() { Some(MoveFinder::new(&self.heaps, self.max_heaps)) } else { None };
        finder.into_iter().flatten().map(|take| MooreMove { take })
    }

    fn smallest_move(&self) -> Option<MooreMove> {
        let largest_heap = index_of_largest(&self.heaps)?;
        let mut take = vec![0; self.heaps.len()];
        take[largest_heap] = 1;
        Some(MooreMove { take })
    }

    fn play(mut self, chosen: &MooreMove) -> Self {
        for (heap, take) in chosen.parts() {
            self.heaps[heap] -= take;
        }
        self
    }
}
