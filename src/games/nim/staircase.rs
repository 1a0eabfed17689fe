//! Staircase Nim. Stones on even steps do not matter, for whoever pushes them sees them pushed on to the next
//! even step. The odd steps are Nim heaps.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::counts::{Count, largest, read_counts, xor};
use super::judge::{Contest, Layout, Place, Tally};
use super::{Game, Means, explain};
use crate::wire::input::{InputError, Integer};

pub struct Staircase {
    steps: Vec<u64>,
    nim_sum: u64,
}

/// A staircase.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Steps {
    /// The stones on each step. Step 0 is the floor. Each is up to 10^18, but a move can pile up more in `after`.
    #[serde(deserialize_with = "read_counts")]
    #[schema(value_type = Vec<Integer>, max_items = 1000000)]
    pub steps: Vec<u64>,
}

/// Push stones one step down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct StaircaseMove {
    pub from: u32,
    pub to: u32,
    #[schema(value_type = Count)]
    pub count: u64,
}

/// How many stones to push from `source` onto `target` to make the xor 0, if that can be done. Exactly one
/// of the two counts toward the xor, so a push wins by lowering a counted source or by raising a counted target.
pub(super) fn winning_push(source: u64, target: u64, source_counts: bool, nim_sum: u64) -> Option<u64> {
    let count = if source_counts {
        source.checked_sub(source ^ nim_sum)
    } else {
        (target ^ nim_sum).checked_sub(target)
    };
    count.filter(|count| (1..=source).contains(count))
}

fn odd_steps(steps: &[u64]) -> impl Iterator<Item = u64> + Clone {
    steps.iter().copied().skip(1).step_by(2)
}

fn push(from: usize, count: u64) -> StaircaseMove {
    StaircaseMove { from: from as u32, to: from as u32 - 1, count }
}

impl Game for Staircase {
    type Position = Steps;
    type Move = StaircaseMove;

    const NAME: &str = "staircase";
    const TITLE: &str = "Staircase Nim";
    const RULES: &str = "Push any number of stones from one step to the step below. Step 0 is the floor. \
                         Whoever cannot move loses.";
    const EXAMPLE: &str = r#"{"steps":[0,2,1]}"#;
    const CONTEST: Option<Contest> = Some(Contest::new::<OddStepXor>("CSES 1099", "2\n2\n0 5\n4\n9 3 1 3\n"));

    fn study(Steps { steps }: Steps, _: &Means) -> Result<Self, InputError> {
        Ok(Self { nim_sum: xor(odd_steps(&steps)), steps })
    }

    fn first_wins(&self) -> bool {
        self.nim_sum != 0
    }

    fn nim_sum(&self) -> Option<u64> {
        Some(self.nim_sum)
    }

    fn winning_moves(&self) -> impl Iterator<Item = StaircaseMove> {
        (1..self.steps.len()).filter_map(|from| {
            let count = winning_push(self.steps[from], self.steps[from - 1], from % 2 == 1, self.nim_sum)?;
            Some(push(from, count))
        })
    }

    fn smallest_move(&self) -> Option<StaircaseMove> {
        largest(self.steps.get(1..)?).map(|above_floor| push(above_floor + 1, 1))
    }

    fn explain(&self, winning: Option<&StaircaseMove>) -> String {
        let outcome = match winning {
            Some(&StaircaseMove { from, to, count }) => {
                let odd = if from % 2 == 1 { from } else { to };
                let action = format!("push {count} from step {from} to step {to}");
                explain::won(&action, &format!("on step {odd}"), self.steps[odd as usize], self.nim_sum)
            }
            None if self.smallest_move().is_none() => return explain::NO_MOVE.to_owned(),
            None => explain::LOST.to_owned(),
        };
        format!(
            "Only the odd steps (1, 3, 5 and so on) count, because stones pushed onto one can be pushed \
             straight off again. {} {outcome}",
            explain::xor_of(odd_steps(&self.steps), "odd steps")
        )
    }

    fn numbers_in(_: &StaircaseMove) -> usize {
        3
    }

    fn play(mut self, chosen: &StaircaseMove) -> Steps {
        self.steps[chosen.from as usize] -= chosen.count;
        self.steps[chosen.to as usize] += chosen.count;
        Steps { steps: self.steps }
    }
}

#[derive(Default)]
struct OddStepXor(u64);

impl Tally for OddStepXor {
    const LAYOUT: Layout = Layout::List;
    const NUMBERED: bool = false;

    fn add(&mut self, place: Place, counts: &[u64]) {
        self.0 ^= xor(counts.iter().copied().skip(usize::from(place.col.is_multiple_of(2))).step_by(2));
    }

    fn first_wins(&self) -> bool {
        self.0 != 0
    }
}
