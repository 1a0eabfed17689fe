//! The query parameter `budget_ms`, which limits the time of a request's search.

use std::time::Duration;

use serde::Deserialize;
use utoipa::IntoParams;

use super::operation::Operation;
use crate::service::DEFAULT_BUDGET;
use crate::service::problem::ProblemCode;
use crate::wire::input::{MAX_BUDGET_MS, Whole};

/// A budget that a client may ask for, in milliseconds.
pub(crate) type Millis = Whole<MAX_BUDGET_MS>;

/// The query of a route that takes a budget and nothing else.
///
/// A query with further parameters must declare `budget_ms` again, because Serde cannot flatten one struct into another
/// and still refuse unknown names. Mark the copy `#[param(ignore)]`, since [`Operation::takes_budget`] describes it.
#[derive(Deserialize, IntoParams)]
pub(crate) struct BudgetParam {
    /// How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
    /// `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
    #[param(value_type = Option<u32>, default = 2000, maximum = 30000)]
    budget_ms: Option<Millis>,
}

impl BudgetParam {
    pub(crate) fn time(&self) -> Duration {
        budget_or_default(self.budget_ms)
    }
}

/// The time that a query's `budget_ms` allows.
pub(crate) fn budget_or_default(budget_ms: Option<Millis>) -> Duration {
    budget_ms.map_or(DEFAULT_BUDGET, |millis| Duration::from_millis(millis.0))
}

impl Operation {
    /// Marks a route that takes a budget.
    pub(crate) fn takes_budget(self) -> Self {
        self.query::<BudgetParam>().errors(&[ProblemCode::LimitExceeded])
    }
}
