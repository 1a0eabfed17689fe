//! Scheduling the work of Nim that computes tables of values.

use std::sync::Arc;
use std::time::Duration;

use crate::games::nim::values::Resources;
use crate::limits::Caller;
use crate::service::scheduler::Cost;
use crate::service::{ServiceError, Services};
use crate::wire::input::{ErrorKind, InputError};

/// Runs work that computes tables, and may take `time` for it. `cost` is that of its input and its reply.
pub async fn with_tables<T: Send + 'static>(
    services: &Services,
    caller: &Caller,
    cost: Cost,
    time: Duration,
    work: impl Fn(&Resources) -> Result<T, InputError> + Send + Sync + 'static,
) -> Result<T, ServiceError> {
    let tables = Arc::clone(&services.tables);
    let work = move |budget| work(&Resources { tables: Arc::clone(&tables), budget });
    match services.scheduler.search(caller, cost, Some(time), work).await? {
        // The budget was cut short, so another replica may well manage.
        Err(error) if error.kind == ErrorKind::TooBig && services.scheduler.is_closed() => {
            Err(ServiceError::Stopping)
        }
        outcome => Ok(outcome?),
    }
}
