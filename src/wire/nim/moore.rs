//! Moore's Nim, as clients write it and read about it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::counts::Count;
use crate::games::nim::moore::{Moore, MooreMove};
use crate::wire::input::text::counted;
use crate::wire::input::{InputError, List, Whole};
use crate::wire::json_form::json_form;

const MAX_HEAPS: usize = 1000;

use super::explain;
use super::game::{FIRST_OR_SECOND, Info, WireGame};
use crate::games::nim::values::Resources;

/// Heaps of stones, and how many of them a move may take from.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MooreHeaps {
    /// The stones in each heap.
    #[schema(value_type = Vec<Count>, max_items = 1000)]
    pub heaps: List<Count, MAX_HEAPS>,
    /// At least 1, which is classic Nim.
    pub max_heaps: Count,
}

impl From<Moore> for MooreHeaps {
    fn from(Moore { heaps, max_heaps }: Moore) -> Self {
        Self { heaps: List(heaps.into_iter().map(Whole).collect()), max_heaps: Whole(max_heaps) }
    }
}

json_form! {
    /// Take stones from some heaps.
    struct MooreMove {
        /// One entry a heap.
        #[schema(value_type = Vec<Count>)]
        take: Vec<u64>,
    }
}

impl WireGame for Moore {
    type Body = MooreHeaps;

    const INFO: Info = Info {
        name: "moore",
        title: "Moore's Nim",
        rules: "Take any numbers of stones from up to `max_heaps` heaps at once. Whoever takes the last \
                stone wins.",
        example: r#"{"heaps":[5,8,10],"max_heaps":2}"#,
        words: FIRST_OR_SECOND,
        contest: None,
    };
    const MAX_NUMBERS_IN_MOVE: usize = MAX_HEAPS;

    fn read(MooreHeaps { heaps, max_heaps }: MooreHeaps, _: &Resources) -> Result<Self, InputError> {
        if max_heaps.0 == 0 {
            let detail = "With a `max_heaps` of 0 nobody could move. Give 1, which is classic Nim, or more.";
            return Err(InputError::invalid(detail).at("/max_heaps"));
        }
        Ok(Self { heaps: heaps.0.into_iter().map(|heap| heap.0).collect(), max_heaps: max_heaps.0 })
    }

    fn sort(moves: &mut [MooreMove]) {
        moves.sort_by(|one, other| one.parts().cmp(other.parts()));
    }

    fn explain(&self, winning: Option<&MooreMove>) -> String {
        let modulus = self.max_heaps + 1;
        let columns = self.columns().map(|(place, ones)| format!("{ones} at place {place}"));
        let counts = match columns.clone().count() {
            0 => return explain::NO_MOVE.to_owned(),
            1..=explain::MAX_TERMS => format!(" Here the counts are {}.", explain::joined(columns, ", ")),
            _ => String::new(),
        };
        let outcome = match winning.zip(self.columns().find(|(_, ones)| ones % modulus != 0)) {
            Some((chosen, (place, ones))) => {
                let parts = chosen.parts().map(|(heap, take)| format!("{take} from heap {heap}"));
                let action = match chosen.parts().count() {
                    ..=explain::MAX_TERMS => format!("take {}", explain::joined(parts, " and ")),
                    many => format!("take from {} as `best_move` says", counted(many as u64, "heap")),
                };
                format!(
                    "At place {place} the count is {ones}, so the player to move wins: {action}. That makes every count a \
                     multiple of {modulus}."
                )
            }
            None => format!(
                "Each is a multiple of {modulus}, so the player to move loses: at the highest digit that a move \
                 changes, the count falls by at least 1 and by less than {modulus}."
            ),
        };
        format!(
            "Write the heaps in binary, and count the 1s at each place value. A position is lost exactly when every \
             count is a multiple of {modulus}.{counts} {outcome}"
        )
    }

    fn numbers_in(chosen: &MooreMove) -> usize {
        chosen.take.len()
    }
}
