//! `?budget_ms=`, which bounds a request's search.

use std::time::Duration;

use serde::Deserialize;
use utoipa::IntoParams;

use super::operation::Operation;
use super::problem::ProblemCode;
use crate::service::DEFAULT_BUDGET;
use crate::wire::input::Whole;

/// A budget that a client may ask for.
pub type Millis = Whole<30_000>;

#[derive(Deserialize, IntoParams)]
pub struct BudgetParam {
    /// How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
    /// `null`. On a Nim route, a value that is not reached in time is `limit_exceeded`.
    #[param(value_type = Option<u32>, default = 2000, maximum = 30000)]
    pub budget_ms: Option<Millis>,
}

impl BudgetParam {
    pub fn time(&self) -> Duration {
        self.budget_ms.map_or(DEFAULT_BUDGET, |millis| Duration::from_millis(millis.0))
    }
}

impl Operation {
    /// Marks a route that takes a budget.
    pub fn searches(self) -> Self {
        self.query::<BudgetParam>().errors(&[ProblemCode::LimitExceeded])
    }
}
