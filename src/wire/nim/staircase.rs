//! Staircase Nim for clients: its description, its JSON, and the explanation of its verdicts.
//! The theory is in `games/nim/staircase.rs`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::contest::{CaseShape, Contest, CountsField};
use super::counts::{Count, read_counts};
use super::explain;
use super::game::{FIRST_OR_SECOND, GameInfo, WireGame};
use crate::games::nim::ImpartialGame;
use crate::games::nim::staircase::{OddStepXor, Staircase, StaircaseMove};
use crate::games::nim::test_cases::PlainGame;
use crate::games::nim::values::Resources;
use crate::wire::input::{InputError, Integer};
use crate::wire::json_form::json_form;

/// A staircase.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Steps {
    /// The stones on each step, where step 0 is the floor. A step may hold up to 10^18 stones in a request. In a
    /// reply, the position `after` a move may have more.
    #[serde(deserialize_with = "read_counts")]
    #[schema(value_type = Vec<Integer>, max_items = 1000000)]
    pub(crate) steps: Vec<u64>,
}

impl From<Vec<u64>> for Steps {
    fn from(steps: Vec<u64>) -> Self {
        Self { steps }
    }
}

json_form! {
    /// Push stones one step down.
    struct StaircaseMove {
        from: u32,
        to: u32,
        #[schema(value_type = Count)]
        count: u64,
    }
}

impl WireGame for Staircase {
    type Body = Steps;

    const INFO: GameInfo = GameInfo {
        name: "staircase",
        title: "Staircase Nim",
        rules: "Push any number of stones from one step to the step below. Step 0 is the floor. \
                Whoever cannot move loses.",
        example: r#"{"steps":[0,2,1]}"#,
        words: FIRST_OR_SECOND,
        contest: Some(
            Contest::new::<OddStepXor>(
                PlainGame::Staircase,
                "CSES 1099",
                CaseShape::List,
                "2\n2\n0 5\n4\n9 3 1 3\n",
            )
            .with_field(CountsField::Steps),
        ),
    };

    fn read(body: Steps, _: &Resources) -> Result<Self, InputError> {
        Ok(Self::new(body.steps))
    }

    fn nim_sum(&self) -> Option<u64> {
        Some(self.nim_sum)
    }

    fn explain(&self, winning: Option<&StaircaseMove>) -> String {
        let outcome = match winning {
            Some(&StaircaseMove { from, to, count }) => {
                let odd_step = if from % 2 == 1 { from } else { to };
                let action = format!("push {count} from step {from} to step {to}");
                let location = format!("on step {odd_step}");
                explain::won(action, &location, self.steps[odd_step as usize], self.nim_sum)
            }
            None if self.smallest_move().is_none() => return explain::NO_MOVE.to_owned(),
            None => explain::LOST.to_owned(),
        };
        let sum = explain::xor_of(self.odd_steps(), "odd steps");
        format!(
            "Only the odd steps (1, 3, 5 and so on) count, because stones pushed onto one can be pushed \
             straight off again. {sum} {outcome}"
        )
    }

    fn numbers_in(_: &StaircaseMove) -> usize {
        3
    }
}
