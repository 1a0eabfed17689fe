//! Wythoff's game. The lost positions are the pairs ⌊nφ⌋ and ⌊nφ⌋ + n, where φ is the golden ratio. Every count is
//! in exactly one pair, and every difference n too.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::counts::{Count, read_counts};
use super::{Game, Means, explain};
use crate::wire::input::InputError;
use crate::wire::input::text::counted;

pub struct Wythoff([u64; 2]);

/// The two heaps of Wythoff's game.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TwoHeaps {
    /// The stones in each of the two heaps.
    #[serde(deserialize_with = "read_counts")]
    #[schema(value_type = Vec<Count>, max_items = 2)]
    pub heaps: Vec<u64>,
}

/// Take stones from one heap, or equally from both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct WythoffMove {
    /// One entry a heap.
    #[schema(value_type = Vec<Count>, min_items = 2, max_items = 2)]
    pub take: [u64; 2],
}

/// ⌊nφ⌋, exactly: nφ is (n + √(5n²)) / 2, and 5n² fits 128 bits.
fn golden(n: u64) -> u64 {
    let n = u128::from(n);
    ((n + (5 * n * n).isqrt()) / 2) as u64
}

/// The other count in the lost pair that holds `count`.
fn partner(count: u64) -> u64 {
    // This many pairs, (0, 0) aside, have a smaller count of at most `count`. It is ⌊(count + 1) / φ⌋.
    let pairs = golden(count + 1) - (count + 1);
    if golden(pairs) == count { count + pairs } else { pairs }
}

impl Game for Wythoff {
    type Position = TwoHeaps;
    type Move = WythoffMove;

    const NAME: &str = "wythoff";
    const TITLE: &str = "Wythoff's game";
    const RULES: &str = "Take any number of stones from one of two heaps, or the same number from both. Whoever \
                         takes the last stone wins.";
    const EXAMPLE: &str = r#"{"heaps":[5,7]}"#;

    fn study(TwoHeaps { heaps }: TwoHeaps, _: &Means) -> Result<Self, InputError> {
        match heaps[..] {
            [] => Ok(Self([0, 0])),
            [first, second] => Ok(Self([first, second])),
            _ => {
                let given = counted(heaps.len() as u64, "heap");
                let detail =
                    format!("Wythoff's game has two heaps, but this has {given}. Give two, such as [3, 5].");
                Err(InputError::invalid(detail).at("/heaps"))
            }
        }
    }

    fn first_wins(&self) -> bool {
        partner(self.0[0]) != self.0[1]
    }

    fn winning_moves(&self) -> impl Iterator<Item = WythoffMove> {
        let [first, second] = self.0;
        let both = first.min(second).saturating_sub(golden(first.abs_diff(second)));
        let takes = [
            [first.saturating_sub(partner(second)), 0],
            [0, second.saturating_sub(partner(first))],
            [both; 2],
        ];
        takes.into_iter().filter(|&take| take != [0, 0]).map(|take| WythoffMove { take })
    }

    fn smallest_move(&self) -> Option<WythoffMove> {
        let [first, second] = self.0;
        (self.0 != [0, 0]).then_some(WythoffMove { take: if first >= second { [1, 0] } else { [0, 1] } })
    }

    fn explain(&self, winning: Option<&WythoffMove>) -> String {
        let [first, second] = self.0;
        let gap = first.abs_diff(second);
        let outcome = match winning {
            Some(&WythoffMove { take: [one, other] }) => {
                let action = match (one, other) {
                    (_, 0) => format!("take {one} from heap 0"),
                    (0, _) => format!("take {other} from heap 1"),
                    _ => format!("take {one} from both heaps"),
                };
                let (left, right) = (first - one, second - other);
                format!(
                    "But the smaller heap is {}, so the player to move wins: {action}. That leaves {left} and {right}, \
                     the lost pair that differs by {}.",
                    first.min(second),
                    left.abs_diff(right)
                )
            }
            None if self.0 == [0, 0] => return explain::NO_MOVE.to_owned(),
            None => {
                "That is the smaller heap, so the player to move loses: no move leads from one such pair to \
                     another."
                    .to_owned()
            }
        };
        format!(
            "A position is lost exactly when its smaller heap is the difference times the golden ratio, rounded \
             down. Here the difference is {gap}, which gives {}. {outcome}",
            golden(gap)
        )
    }

    fn numbers_in(_: &WythoffMove) -> usize {
        2
    }

    fn play(self, chosen: &WythoffMove) -> TwoHeaps {
        TwoHeaps { heaps: vec![self.0[0] - chosen.take[0], self.0[1] - chosen.take[1]] }
    }
}
