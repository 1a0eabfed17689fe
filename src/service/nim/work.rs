//! The two kinds of heavy work in Nim: reading much input, and computing tables of values.

use std::sync::Arc;
use std::time::Duration;

use crate::games::nim::values::Resources;
use crate::service::{ServiceError, Services};
use crate::wire::input::{ErrorKind, InputError};

/// Roughly how long it takes to read and judge this much input.
pub fn time_to_read(bytes: usize) -> Duration {
    Duration::from_nanos(10 * bytes as u64)
}

/// Runs work that computes tables, and may take `time` for it.
pub async fn with_tables<T: Send + 'static>(
    services: &Services,
    time: Duration,
    work: impl Fn(&Resources) -> Result<T, InputError> + Send + Sync + 'static,
) -> Result<T, ServiceError> {
    let tables = Arc::clone(&services.tables);
    let work = move |budget| work(&Resources { tables: Arc::clone(&tables), budget });
    match services.scheduler.search(Some(time), work).await? {
        // The budget was cut short, so another replica may well manage.
        Err(error) if error.kind == ErrorKind::TooBig && services.scheduler.is_closed() => {
            Err(ServiceError::Stopping)
        }
        outcome => Ok(outcome?),
    }
}
