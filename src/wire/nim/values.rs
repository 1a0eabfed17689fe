//! The reply of `GET /nim/values`, and the error for a heap whose value could not be computed.

use serde::Serialize;
use utoipa::ToSchema;

use super::counts::Count;
use crate::games::nim::values::{OutOfReach, Period, Rule, Shortfall, ValueTooSlow};
use crate::wire::input::text::excerpt;
use crate::wire::input::{InputError, Integer, MAX_BUDGET_MS};
use crate::wire::json_form::json_form;

/// A sentence of the error for a table that ran out of time, with the space before it.
pub(crate) const ASKING_AGAIN_HELPS: &str =
    " Asking again can help too, because recent work is kept while there is room.";

/// The Sprague–Grundy values of consecutive heaps under one rule.
#[derive(Serialize, ToSchema)]
pub(crate) struct HeapValues {
    /// The rule in its standard spelling.
    pub rule: Rule,
    #[schema(value_type = Count)]
    pub from: u64,
    /// The value of heap `from`, of the next heap, and so on.
    #[schema(value_type = Vec<Integer>)]
    pub values: Vec<u64>,
    /// The period of the values, or `null` if none is proved.
    #[schema(required)]
    pub period: Option<Period>,
}

json_form! {
    /// From heap `start` on, the values repeat every `length` heaps. Both numbers are the smallest for which that
    /// holds.
    struct Period {
        #[schema(value_type = Integer)]
        start: u64,
        #[schema(value_type = Integer)]
        length: u64,
    }
}

impl From<OutOfReach> for InputError {
    fn from(error: OutOfReach) -> Self {
        let OutOfReach { rule, asked, reached, max_heap, shortfall } = error;
        let rule = excerpt(&rule);
        let reason = match shortfall {
            Shortfall::NoPeriod => {
                format!("no period of `{rule}` is proved. Without one, heaps go up to {max_heap}.")
            }
            Shortfall::Memory => format!(
                "`{rule}` has no period up to heap {reached}, and the server has no memory to spare for looking further \
                 just now."
            ),
            Shortfall::Overflow => {
                format!("the values of `{rule}` grow too large to keep. Its heaps go up to {reached}.")
            }
            Shortfall::Budget => format!(
                "in the time allowed `{rule}` was computed only to heap {reached}. Raise `budget_ms`, up to \
                 {MAX_BUDGET_MS}.{ASKING_AGAIN_HELPS}"
            ),
        };

        let mut detail = format!("The largest heap asked for is {asked}, but {reason}");
        if matches!(shortfall, Shortfall::Budget) && asked > max_heap {
            detail +=
                &format!(" A heap above {max_heap} also needs a proved period, and this rule may have none.");
        }
        Self::too_big(detail)
    }
}

impl From<ValueTooSlow> for InputError {
    fn from(ValueTooSlow { divisor, heap }: ValueTooSlow) -> Self {
        Self::too_big(format!(
            "The time ran out while a heap of {heap} under `fraction:{divisor}` was being worked out. Raise \
             `budget_ms`, up to {MAX_BUDGET_MS}, or ask for fewer or smaller heaps."
        ))
    }
}
