//! Wythoff's game, as clients write it and read about it.

use super::counts::{Count, TwoHeaps};
use crate::games::nim::wythoff::{Wythoff, WythoffMove, golden};
use crate::wire::input::InputError;
use crate::wire::json_form::json_form;

use super::explain;
use super::game::{FIRST_OR_SECOND, Info, WireGame};
use crate::games::nim::values::Resources;

json_form! {
    /// Take stones from one heap, or equally from both.
    struct WythoffMove {
        /// One entry a heap.
        #[schema(value_type = Vec<Count>, min_items = 2, max_items = 2)]
        take: [u64; 2],
    }
}

impl WireGame for Wythoff {
    type Body = TwoHeaps;

    const INFO: Info = Info {
        name: "wythoff",
        title: "Wythoff's game",
        rules: "Take any number of stones from one of two heaps, or the same number from both. Whoever \
                takes the last stone wins.",
        example: r#"{"heaps":[5,7]}"#,
        words: FIRST_OR_SECOND,
        contest: None,
    };

    fn read(body: TwoHeaps, _: &Resources) -> Result<Self, InputError> {
        body.pair(Self::INFO.title).map(Self)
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
}
