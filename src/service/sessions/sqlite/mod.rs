//! Sessions in a SQLite file, which one process owns.
//!
//! One worker thread does all the work on the file. It puts all the writes that are waiting into one transaction, and
//! answers them once that is on the disk.
//!
//! The file is in SQLite's WAL mode. A commit is appended to the *log*, which is the `-wal` file beside it, and from
//! time to time a *checkpoint* moves the log's contents into the file itself.

mod backup;
mod draft;
mod error;
mod file;
mod file_format;
mod guard;
mod owner;
mod paths;
mod rescue;
mod restore;
mod schema;
mod stamp;
mod table;
mod worker;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::Sender;
use std::time::Duration;

use async_trait::async_trait;
pub(crate) use backup::{back_up, back_up_to_stream};
pub(crate) use error::FileError;
use file::OpenFile;
pub(crate) use restore::{RestoreSource, Restored, restore};
use table::{RowWrite, SessionRow};
use tokio::sync::oneshot;
use uuid::Uuid;
use worker::{JobReply, PendingWrite, SqliteJob, WorkerStatus};

use super::{Channels, Outage, Session, Store, StoreError, StoreLimits, WriteOutcome, stored};
use crate::limits::Client;

pub struct SqliteStore {
    jobs: Sender<SqliteJob>,
    status: Arc<WorkerStatus>,
}

impl SqliteStore {
    /// Creates the file if there is none, and migrates it if an earlier release wrote it.
    pub fn open(path: &Path, limits: StoreLimits) -> Result<Self, FileError> {
        let file = OpenFile::open(path)?;
        let (jobs, status) = worker::start(file, limits)?;
        Ok(Self { jobs, status })
    }

    /// Sends the worker the job that `make_job` builds around a reply channel, and waits for the answer.
    async fn run<T>(&self, make_job: impl FnOnce(JobReply<T>) -> SqliteJob) -> Result<T, StoreError> {
        let (reply, answer) = oneshot::channel();
        // If the worker has ended, the job is dropped with its reply channel, which ends the wait below.
        let _ = self.jobs.send(make_job(reply));
        match answer.await {
            Ok(answer) => answer,
            Err(_) => Err(StoreError::Unavailable(Outage::Unreachable("it is closed".to_owned()))),
        }
    }

    async fn write(&self, id: Uuid, write: RowWrite) -> Result<WriteOutcome, StoreError> {
        self.run(|reply| SqliteJob::Write(PendingWrite { id, write, reply })).await
    }
}

#[async_trait]
impl Store for SqliteStore {
    async fn insert(
        &self,
        id: Uuid,
        session: &Session,
        ttl: Duration,
        creator: Client,
    ) -> Result<(), StoreError> {
        self.write(id, RowWrite::Insert { creator, row: SessionRow::new(session, ttl) }).await?;
        Ok(())
    }

    async fn load(&self, id: Uuid) -> Result<Option<Session>, StoreError> {
        let loaded = self.run(|reply| SqliteJob::Load(id, reply)).await?;
        let Some(bytes) = loaded else { return Ok(None) };
        Ok(Some(stored::decode(&bytes)?))
    }

    async fn commit(
        &self,
        id: Uuid,
        expected: u64,
        session: &Session,
        ttl: Duration,
    ) -> Result<WriteOutcome, StoreError> {
        self.write(id, RowWrite::Replace { expected, row: SessionRow::new(session, ttl) }).await
    }

    async fn delete(&self, id: Uuid, expected: u64) -> Result<WriteOutcome, StoreError> {
        self.write(id, RowWrite::Delete { expected }).await
    }

    async fn count(&self) -> Option<usize> {
        *self.status.session_count.lock()
    }

    fn is_up(&self) -> bool {
        !self.status.refuses_writes.load(Ordering::Relaxed)
    }

    fn channels(&self) -> &Channels {
        &self.status.channels
    }

    async fn close(&self) {
        let _ = self.run(SqliteJob::Close).await;
    }
}
