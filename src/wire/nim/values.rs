//! The values of a heap game, and why some cannot be had.

use serde::Serialize;
use utoipa::ToSchema;

use super::counts::Count;
use crate::games::nim::values::{OutOfReach, Period, Rule, Shortfall};
use crate::wire::input::text::excerpt;
use crate::wire::input::{InputError, Integer};
use crate::wire::json_form::json_form;

/// The values of some heaps under one rule.
#[derive(Serialize, ToSchema)]
pub struct HeapValues {
    /// The rule in its plainest spelling.
    pub rule: Rule,
    #[schema(value_type = Count)]
    pub from: u64,
    /// The value of heap `from`, of the next heap, and so on.
    #[schema(value_type = Vec<Integer>)]
    pub values: Vec<u64>,
    /// `null` unless it is proved.
    #[schema(required)]
    pub period: Option<Period>,
}

json_form! {
    /// From heap `start` on, the values repeat every `length` heaps. Both are the least that do.
    struct Period {
        #[schema(value_type = Integer)]
        start: u64,
        #[schema(value_type = Integer)]
        length: u64,
    }
}

impl From<OutOfReach> for InputError {
    fn from(OutOfReach { rule, asked, reached, max_heap, shortfall }: OutOfReach) -> Self {
        let rule = excerpt(&rule);
        let why = match shortfall {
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
            Shortfall::Time => format!(
                "in the time allowed `{rule}` was computed only to heap {reached}. Raise `budget_ms`, up to 30000. Asking \
                 again can help too, because recent work is kept while there is room."
            ),
        };
        let needs_period = matches!(shortfall, Shortfall::Time) && asked > max_heap;
        let doubt = if needs_period {
            format!(" Past {max_heap}, only a period will do, and there may be none.")
        } else {
            String::new()
        };
        Self::too_big(format!("The largest heap asked for is {asked}, but {why}{doubt}"))
    }
}
