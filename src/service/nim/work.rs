//! Giving the work of a Nim game what it needs: the cached tables of heap values, and a budget.

use std::sync::Arc;
use std::time::Duration;

use crate::games::budget::Budget;
use crate::games::nim::values::Resources;
use crate::limits::Caller;
use crate::service::scheduler::Cost;
use crate::service::{ServiceError, Services};
use crate::wire::input::{ErrorKind, InputError};

/// Returns resources without a time limit, for a game that computes no tables.
pub(crate) fn unlimited_resources(services: &Services) -> Resources {
    Resources { tables: Arc::clone(&services.tables), budget: Budget::unlimited() }
}

/// Schedules work that may spend `time` on computing tables. `cost` covers reading its input and writing its reply.
pub(crate) async fn with_tables<T: Send + 'static>(
    services: &Services,
    caller: &Caller,
    cost: Cost,
    time: Duration,
    work: impl Fn(&Resources) -> Result<T, InputError> + Send + Sync + 'static,
) -> Result<T, ServiceError> {
    let tables = Arc::clone(&services.tables);
    let work = move |budget| work(&Resources { tables: Arc::clone(&tables), budget });
    match services.scheduler.search(caller, cost, Some(time), work).await? {
        // Work that runs out of time reports `TooBig`. But a stopping server cuts budgets short, so the input may be
        // fine, and the client should try again.
        Err(error) if error.kind == ErrorKind::TooBig && services.scheduler.is_closed() => {
            Err(ServiceError::Stopping)
        }
        outcome => Ok(outcome?),
    }
}

/// Schedules the work of any game. `time` is the budget of a game that computes tables, and `None` for any other.
pub(crate) async fn with_resources<T: Send + 'static>(
    services: &Services,
    caller: &Caller,
    cost: Cost,
    time: Option<Duration>,
    work: impl Fn(&Resources) -> Result<T, InputError> + Send + Sync + 'static,
) -> Result<T, ServiceError> {
    if let Some(time) = time {
        return with_tables(services, caller, cost, time, work).await;
    }
    let resources = unlimited_resources(services);
    Ok(services.scheduler.run(caller, cost, move || work(&resources)).await??)
}
