//! What every cat route that searches shares: its place in the pool, and the report of what the search cost.

use std::time::Instant;

use serde::Serialize;
use utoipa::ToSchema;

use crate::games::cat::Side;
use crate::games::cat::solver::Solver;
use crate::http::Services;
use crate::http::budget::BudgetParam;
use crate::http::problem::Problem;
use crate::wire::input::choices;

impl BudgetParam {
    /// Runs `work` in the solver's pool, within this budget.
    pub async fn search<T: Send + 'static>(
        &self,
        services: &Services,
        work: impl FnOnce(&mut Solver) -> T + Send + 'static,
    ) -> Result<T, Problem> {
        Ok(services.pool.solve(Some(self.time()), work).await?)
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
