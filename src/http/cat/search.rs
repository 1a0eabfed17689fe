//! What every route that searches shares: its budget, and the report of what the search cost.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::cat::Side;
use crate::cat::solver::Solver;
use crate::http::Services;
use crate::http::operation::Operation;
use crate::http::problem::{Code, Problem};
use crate::input::{Whole, choices};

pub const DEFAULT_TIME: Duration = Duration::from_secs(2);

/// A budget that a client may ask for.
pub type Millis = Whole<30_000>;

#[derive(Deserialize, IntoParams)]
pub struct BudgetParam {
    /// How long the search may run, in milliseconds. What is not proved in time is `unknown` or `null`.
    #[param(value_type = Option<u32>, default = 2000, maximum = 30000)]
    pub budget_ms: Option<Millis>,
}

impl BudgetParam {
    pub fn time(&self) -> Duration {
        self.budget_ms.map_or(DEFAULT_TIME, |millis| Duration::from_millis(millis.0))
    }

    /// Runs `work` in the solver's pool, within this budget.
    pub async fn search<T: Send + 'static>(
        &self,
        services: &Services,
        work: impl FnOnce(&mut Solver) -> T + Send + 'static,
    ) -> Result<T, Problem> {
        Ok(services.pool.run(Some(self.time()), work).await?)
    }
}

impl Operation {
    /// Marks a route that takes a budget and waits for the solver's pool.
    pub fn searches(self) -> Self {
        self.query::<BudgetParam>().errors(&[Code::LimitExceeded, Code::Busy])
    }
}

choices! {
    /// Who wins with best play, or `unknown` if that was not proved in time.
    pub enum Winner {
        Cat = "cat",
        Catcher = "catcher",
        Unknown = "unknown",
    }
}

impl From<Option<Side>> for Winner {
    fn from(side: Option<Side>) -> Self {
        match side {
            Some(Side::Cat) => Self::Cat,
            Some(Side::Catcher) => Self::Catcher,
            None => Self::Unknown,
        }
    }
}

/// What a search cost.
#[derive(Clone, Copy, Serialize, ToSchema)]
pub struct Search {
    /// The positions searched.
    pub nodes: u64,
    pub micros: u64,
}

impl Search {
    pub fn measure<T>(solver: &mut Solver, work: impl FnOnce(&mut Solver) -> T) -> (T, Self) {
        let started = Instant::now();
        let result = work(solver);
        (result, Self { nodes: solver.nodes(), micros: started.elapsed().as_micros() as u64 })
    }
}
