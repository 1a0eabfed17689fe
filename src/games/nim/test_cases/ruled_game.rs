//! Steering the test cases of a sum whose heaps all follow one rule.

use std::ops::{Range, RangeInclusive};

use super::dice::Dice;
use super::tested_game::{TestedGame, single_cells};
use crate::games::nim::counts::{Grid, xor};
use crate::games::nim::sum::{SumError, winners};
use crate::games::nim::values::{Resources, Rule, Values};

/// In how many heaps a move to the wanted value is looked for.
const MAX_HEAPS_TO_LOWER: usize = 4;
/// How many of a heap's moves to that value are looked at. A rule that splits may have endlessly many.
const MAX_MOVES_TO_TRY: usize = 16;
/// How many random sizes are tried for a heap if no move will do.
const MAX_SIZES_TO_TRY: usize = 64;

pub(crate) struct RuledGame<F> {
    pub rule: Rule,
    pub misere: bool,
    /// Gives a new budget for each step. A step that runs out of it is an error, so time never changes the cases.
    pub new_resources: F,
}

impl<F: Fn() -> Resources> RuledGame<F> {
    /// The rule's values, as far as the largest heap that a case may have.
    pub(crate) fn values_up_to(&self, max_stones: u64) -> Result<Values, SumError> {
        Values::up_to(&self.rule, max_stones, &(self.new_resources)())
            .map_err(|cause| SumError::HeapOutOfReach { index: 0, cause })
    }
}

impl<F: Fn() -> Resources> TestedGame for RuledGame<F> {
    fn first_wins(&self, case: &Grid) -> Result<bool, SumError> {
        let wins = winners(&self.rule, self.misere, &[&case.cells], &(self.new_resources)());
        wins.map(|wins| wins[0]).map_err(|(_, error)| error)
    }

    fn steer_to_loss(
        &self,
        case: &mut Grid,
        stones: &RangeInclusive<u64>,
        dice: &mut Dice,
    ) -> Result<(), SumError> {
        let values = self.values_up_to(*stones.end())?;
        let too_slow = |cause| SumError::HeapTooSlow { index: 0, cause };
        let value_of = |size: u64| values.at(size).map_err(too_slow);
        let heap_values: Vec<u64> =
            case.cells.iter().map(|&size| value_of(size)).collect::<Result<_, _>>()?;

        // Misère play mostly follows misère Nim, which ends with an odd number of heaps of value 1.
        let is_misere_ending = self.misere && heap_values.iter().filter(|&&value| value > 1).count() <= 1;
        let flipped_bits = xor(heap_values.iter().copied()) ^ u64::from(is_misere_ending);
        let wanted_in = |index: usize| heap_values[index] ^ flipped_bits;

        // A heap has a move to every lower value, but that move may split it, or leave too few stones.
        let lowerable =
            dice.rotation(heap_values.len()).filter(|&index| wanted_in(index) < heap_values[index]);
        for index in lowerable.take(MAX_HEAPS_TO_LOWER) {
            let moves = values.moves_to(case.cells[index], wanted_in(index)).map_err(too_slow)?;
            let unsplit = moves.take(MAX_MOVES_TO_TRY).filter(|leave| leave.len() <= 1);
            let mut sizes_left = unsplit.map(|leave| leave.iter().sum());
            if let Some(size) = sizes_left.find(|size| stones.contains(size)) {
                case.cells[index] = size;
                return Ok(());
            }
        }

        let index = dice.index(heap_values.len());
        for _ in 0..MAX_SIZES_TO_TRY {
            let size = dice.of_any_length(stones);
            if value_of(size)? == wanted_in(index) {
                case.cells[index] = size;
                break;
            }
        }
        Ok(())
    }

    fn terms(&self, case: &Grid) -> Vec<Range<usize>> {
        single_cells(0..case.cells.len())
    }
}
