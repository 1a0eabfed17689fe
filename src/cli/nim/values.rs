//! `nimcat values`, which prints the values that the route of that name gives.

use std::fmt::Write;
use std::time::Duration;

use clap::{Args, value_parser};

use super::game::resource_factory;
use super::message::message_for;
use crate::cli::streams::print;
use crate::games::nim::MAX_COUNT;
use crate::games::nim::values::Rule;
use crate::service::DEFAULT_BUDGET;
use crate::service::nim::{DEFAULT_VALUE_COUNT, MAX_VALUE_COUNT, PeriodSearch, heap_values};
use crate::wire::input::MAX_BUDGET_MS;
use crate::wire::output::encode;

#[derive(Args)]
pub(crate) struct ValuesFlags {
    /// The rule of the heap, such as kayles or subtraction:primes
    rule: Rule,
    /// The first heap
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u64).range(..=MAX_COUNT))]
    from: u64,
    /// How many heaps to print
    #[arg(long, value_name = "N", default_value_t = DEFAULT_VALUE_COUNT)]
    #[arg(value_parser = value_parser!(u64).range(..=MAX_VALUE_COUNT))]
    count: u64,
    /// Print the reply of /nim/values, which also has the period
    #[arg(long)]
    json: bool,
    /// How long the values may take. There is no upper limit [default: 30000]
    #[arg(long, value_name = "MS")]
    budget_ms: Option<u64>,
}

impl ValuesFlags {
    pub(crate) fn run(&self) -> Result<(), String> {
        let given_time = self.budget_ms.map(Duration::from_millis);
        // The period is looked for as long as the route looks for it with the same budget, or with none.
        let search = if self.json {
            PeriodSearch::allowed_by(given_time.unwrap_or(DEFAULT_BUDGET))
        } else {
            PeriodSearch::None
        };
        let new_resources = resource_factory(given_time.unwrap_or(Duration::from_millis(MAX_BUDGET_MS)));
        let reply = heap_values(self.rule.clone(), self.from, self.count, search, &new_resources())
            .map_err(message_for)?;

        if self.json {
            return print([encode(&reply)]);
        }
        let mut lines = String::new();
        for (heap, value) in (self.from..).zip(reply.values) {
            writeln!(lines, "{heap}\t{value}").expect("writing to a string cannot fail");
        }
        print([lines])
    }
}
