//! Moore's Nim for clients: its description, its JSON, and the explanation of its verdicts.
//! The theory is in `games/nim/moore/`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::counts::Count;
use super::explain;
use super::game::{FIRST_OR_SECOND, GameInfo, WireGame};
use crate::games::nim::moore::{BinaryColumn, Moore, MooreMove};
use crate::games::nim::values::Resources;
use crate::wire::input::text::counted;
use crate::wire::input::{InputError, List, Whole};
use crate::wire::json_form::json_form;

/// The most heaps in a position. This is far below the other games' limit, since every move holds a number for each
/// heap.
const MAX_HEAPS: usize = 1000;

/// Heaps of stones, and how many of them a move may take from.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MooreHeaps {
    /// The stones in each heap.
    #[schema(value_type = Vec<Count>, max_items = 1000)]
    pub(crate) heaps: List<Count, MAX_HEAPS>,
    /// How many heaps one move may take from. It must be at least 1, and with 1 the game is classic Nim.
    pub(crate) max_heaps: Count,
}

impl From<Moore> for MooreHeaps {
    fn from(Moore { heaps, max_heaps }: Moore) -> Self {
        let heaps = heaps.into_iter().map(Whole).collect();
        Self { heaps: List(heaps), max_heaps: Whole(max_heaps) }
    }
}

json_form! {
    /// Take stones from some heaps.
    struct MooreMove {
        /// The stones taken from each heap, which is 0 for a heap that the move leaves alone.
        #[schema(value_type = Vec<Count>)]
        take: Vec<u64>,
    }
}

impl WireGame for Moore {
    type Body = MooreHeaps;

    const INFO: GameInfo = GameInfo {
        name: "moore",
        title: "Moore's Nim",
        rules: "Take any numbers of stones from up to `max_heaps` heaps at once. Whoever takes the last \
                stone wins.",
        example: r#"{"heaps":[5,8,10],"max_heaps":2}"#,
        words: FIRST_OR_SECOND,
        contest: None,
    };
    const ESTIMATED_NUMBERS_IN_MOVE: usize = MAX_HEAPS;

    fn read(body: MooreHeaps, _: &Resources) -> Result<Self, InputError> {
        let MooreHeaps { heaps: List(heaps), max_heaps: Whole(max_heaps) } = body;
        if max_heaps == 0 {
            let detail = "With a `max_heaps` of 0 nobody could move. Give 1, which is classic Nim, or more.";
            return Err(InputError::invalid(detail).at("/max_heaps"));
        }
        let heaps = heaps.into_iter().map(|Whole(size)| size).collect();
        Ok(Self { heaps, max_heaps })
    }

    fn sort(moves: &mut [MooreMove]) {
        moves.sort_by(|one, other| one.parts().cmp(other.parts()));
    }

    fn explain(&self, winning: Option<&MooreMove>) -> String {
        let modulus = self.max_heaps + 1;
        let columns = self.columns().map(|BinaryColumn { place, ones }| format!("{ones} at place {place}"));
        let counts = match self.columns().count() {
            0 => return explain::NO_MOVE.to_owned(),
            1..=explain::MAX_TERMS => format!(" Here the counts are {}.", explain::joined(columns, ", ")),
            _ => String::new(),
        };

        let outcome = match (winning, self.first_unbalanced_column()) {
            (Some(chosen), Some(BinaryColumn { place, ones })) => format!(
                "At place {place} the count is {ones}, so the player to move wins: {}. That makes every count a \
                 multiple of {modulus}.",
                describe_move(chosen)
            ),
            _ => format!(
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

/// Describes a move, as in "take 3 from heap 1 and 5 from heap 2". A move in many heaps is only summarised.
fn describe_move(chosen: &MooreMove) -> String {
    let heap_count = chosen.parts().count();
    if heap_count > explain::MAX_TERMS {
        return format!("take from {} as `best_move` says", counted(heap_count as u64, "heap"));
    }
    let parts = chosen.parts().map(|(heap, take)| format!("{take} from heap {heap}"));
    format!("take {}", explain::joined(parts, " and "))
}
