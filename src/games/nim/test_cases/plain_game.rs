//! Steering the test cases of the games that have no heap rule.

use std::ops::{Range, RangeInclusive};

use super::dice::Dice;
use super::tested_game::{TestedGame, set_total, single_cells};
use crate::games::nim::ImpartialGame;
use crate::games::nim::calendar::{OddCellXor, is_odd_cell};
use crate::games::nim::classic::HeapXor;
use crate::games::nim::counts::{Grid, xor};
use crate::games::nim::euclid::Euclid;
use crate::games::nim::fibonacci::{FIBONACCI_NUMBERS, OpeningHeap, fibonacci_numbers_up_to};
use crate::games::nim::matrix::RowXor;
use crate::games::nim::misere::MisereTally;
use crate::games::nim::staircase::OddStepXor;
use crate::games::nim::sum::SumError;
use crate::games::nim::tally::{CountPlace, Tally, TwoHeapsTally};
use crate::games::nim::wythoff::{Wythoff, times_golden_ratio};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PlainGame {
    Classic,
    Misere,
    Matrix,
    Staircase,
    Calendar,
    Wythoff,
    Euclid,
    Fibonacci,
}

impl TestedGame for PlainGame {
    fn first_wins(&self, case: &Grid) -> Result<bool, SumError> {
        Ok(match self {
            Self::Classic => first_wins_by::<HeapXor>(case),
            Self::Misere => first_wins_by::<MisereTally>(case),
            Self::Matrix => first_wins_by::<RowXor>(case),
            Self::Staircase => first_wins_by::<OddStepXor>(case),
            Self::Calendar => first_wins_by::<OddCellXor>(case),
            Self::Wythoff => first_wins_by::<TwoHeapsTally<Wythoff>>(case),
            Self::Euclid => first_wins_by::<TwoHeapsTally<Euclid>>(case),
            Self::Fibonacci => first_wins_by::<OpeningHeap>(case),
        })
    }

    fn steer_to_loss(
        &self,
        case: &mut Grid,
        stones: &RangeInclusive<u64>,
        dice: &mut Dice,
    ) -> Result<(), SumError> {
        let candidates = match self {
            Self::Wythoff => lost_wythoff_pairs(case.cells[0], case.cells[1]),
            Self::Euclid => barely_lost_euclid_pairs(case.cells[0], case.cells[1]),
            Self::Fibonacci => nearest_fibonacci_numbers(case.cells[0]),
            // Misère Nim is lost with a xor of 0 too, except for single stones, which are lost half of the time anyway.
            Self::Classic | Self::Misere | Self::Matrix | Self::Staircase | Self::Calendar => {
                make_xor_zero(&self.terms(case), case, stones, dice);
                return Ok(());
            }
        };
        let fits = |cells: &&Vec<u64>| cells.iter().all(|count| stones.contains(count));
        if let Some(cells) = dice.rotation(candidates.len()).map(|index| &candidates[index]).find(fits) {
            case.cells.clone_from(cells);
        }
        Ok(())
    }

    fn terms(&self, case: &Grid) -> Vec<Range<usize>> {
        let indices = 0..case.cells.len();
        match self {
            Self::Matrix => indices.step_by(case.cols).map(|start| start..start + case.cols).collect(),
            Self::Staircase => single_cells(indices.skip(1).step_by(2)),
            Self::Calendar => {
                single_cells(indices.filter(|&index| is_odd_cell(CountPlace::in_grid(case, index))))
            }
            Self::Classic | Self::Misere | Self::Wythoff | Self::Euclid | Self::Fibonacci => {
                single_cells(indices)
            }
        }
    }
}

fn first_wins_by<T: Tally>(case: &Grid) -> bool {
    let mut tally = T::default();
    for (row, counts) in case.rows().enumerate() {
        tally.add(CountPlace::in_grid(case, row * case.cols), counts);
    }
    tally.first_wins()
}

/// Sets one term to the xor of the others, if some term can hold that.
fn make_xor_zero(terms: &[Range<usize>], case: &mut Grid, stones: &RangeInclusive<u64>, dice: &mut Dice) {
    let totals: Vec<u64> = terms.iter().map(|term| case.cells[term.clone()].iter().sum()).collect();
    let nim_sum = xor(totals.iter().copied());
    for index in dice.rotation(terms.len()) {
        let cells = &mut case.cells[terms[index].clone()];
        if set_total(cells, totals[index] ^ nim_sum, stones, dice) {
            return;
        }
    }
}

/// The lost positions that one move can leave.
fn lost_wythoff_pairs(first: u64, second: u64) -> Vec<Vec<u64>> {
    let game = || Wythoff([first, second]);
    game().winning_moves().map(|winning| game().play(&winning).to_vec()).collect()
}

/// The lost positions that keep one of the heaps, and have the largest ratio that is still lost.
fn barely_lost_euclid_pairs(first: u64, second: u64) -> Vec<Vec<u64>> {
    vec![vec![first, times_golden_ratio(first)], vec![times_golden_ratio(second), second]]
}

/// The lost heaps on either side of `heap`.
fn nearest_fibonacci_numbers(heap: u64) -> Vec<Vec<u64>> {
    let next_index = fibonacci_numbers_up_to(heap).len();
    let nearest = &FIBONACCI_NUMBERS[next_index.saturating_sub(1)..=next_index];
    nearest.iter().map(|&number| vec![number]).collect()
}
