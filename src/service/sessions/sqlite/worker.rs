//! The thread that owns the file.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::oneshot;
use uuid::Uuid;

use super::error::FileError;
use super::file::OpenFile;
use super::rescue;
use super::table::{self, MAX_SWEEP_SESSIONS, RowWrite, SqliteTable};
use crate::service::sessions::{Channels, Outage, StoreError, StoreLimits, Update, WriteOutcome, stored};

/// The most jobs between two commits.
const MAX_BATCH_JOBS: usize = 512;
/// How often the files are checked, expired sessions are removed, and a file that refused a write is tried again.
const UPKEEP_INTERVAL: Duration = Duration::from_secs(1);

pub type JobReply<T> = oneshot::Sender<Result<T, StoreError>>;

pub enum SqliteJob {
    Load(Uuid, JobReply<Option<Vec<u8>>>),
    Write(Uuid, RowWrite, JobReply<WriteOutcome>),
    Close(JobReply<()>),
}

#[derive(Default)]
pub struct WorkerStatus {
    pub channels: Channels,
    pub refuses_writes: AtomicBool,
    /// Their count, as of the last write.
    pub sessions: Mutex<Option<usize>>,
}

struct SqliteWorker {
    file: OpenFile,
    table: SqliteTable,
    /// Why writes are refused, if they are.
    outage: Option<Outage>,
    status: Arc<WorkerStatus>,
}

/// The thread ends with [`SqliteJob::Close`], or when the sender is dropped.
pub fn start(
    file: OpenFile,
    limits: StoreLimits,
) -> Result<(Sender<SqliteJob>, Arc<WorkerStatus>), FileError> {
    let ((sender, jobs), status) = (channel(), Arc::<WorkerStatus>::default());
    let table = SqliteTable::new(&file.database, limits)?;
    let mut worker = SqliteWorker { file, table, outage: None, status: Arc::clone(&status) };
    worker.count_at_start();
    std::thread::Builder::new().name("sqlite".to_owned()).spawn(move || {
        if let Some(closed) = worker.run(&jobs) {
            let _ = closed.send(Ok(()));
        }
    })?;
    Ok((sender, status))
}

impl SqliteWorker {
    /// Gives whoever asked it to close.
    fn run(mut self, jobs: &Receiver<SqliteJob>) -> Option<JobReply<()>> {
        let (mut next_upkeep, mut closed) = (Instant::now(), None);
        while closed.is_none() {
            let first = match jobs.recv_timeout(next_upkeep.saturating_duration_since(Instant::now())) {
                Err(RecvTimeoutError::Disconnected) => break,
                job => job.ok(),
            };
            // Reads come before the transaction, so they see only what is on the disk.
            let mut writes = Vec::new();
            for job in first.into_iter().chain(jobs.try_iter()).take(MAX_BATCH_JOBS) {
                match job {
                    // Its client has left.
                    SqliteJob::Load(_, reply) if reply.is_closed() => {}
                    SqliteJob::Write(_, _, reply) if reply.is_closed() => {}
                    SqliteJob::Load(id, reply) => {
                        drop(reply.send(self.load(id).map_err(StoreError::Unavailable)))
                    }
                    SqliteJob::Write(id, write, reply) => writes.push((id, write, reply)),
                    SqliteJob::Close(reply) => closed = Some(reply),
                }
            }
            if !writes.is_empty() {
                self.write(writes);
            }
            if Instant::now() >= next_upkeep {
                let has_more_to_sweep = self.upkeep();
                next_upkeep =
                    Instant::now() + if has_more_to_sweep { UPKEEP_INTERVAL / 100 } else { UPKEEP_INTERVAL };
            }
        }
        // A file that went within the last second has not been rescued yet.
        self.check_files();
        closed
    }

    fn load(&mut self, id: Uuid) -> Result<Option<Vec<u8>>, Outage> {
        let loaded = self.table.load(&self.file.database, id);
        // Another file would lack the session too, and its player would take it for expired.
        if !matches!(loaded, Ok(Some(_))) {
            self.check_files();
        }
        if self.outage == Some(Outage::FileOverwritten) {
            return Err(Outage::FileOverwritten);
        }
        Ok(loaded?)
    }

    fn write(&mut self, writes: Vec<(Uuid, RowWrite, JobReply<WriteOutcome>)>) {
        let written = self.file.write(|database| -> rusqlite::Result<Vec<_>> {
            writes.iter().map(|(id, write, _)| self.table.apply(database, *id, write)).collect()
        });
        match written {
            Ok(outcomes) => {
                self.note_count();
                for ((id, write, reply), outcome) in writes.into_iter().zip(outcomes) {
                    if outcome == Ok(WriteOutcome::Done) {
                        self.status.channels.publish(id, || update(&write));
                    }
                    let _ = reply.send(outcome);
                }
            }
            Err(outage) => {
                self.note_outage(&outage);
                for (_, _, reply) in writes {
                    let _ = reply.send(Err(StoreError::Unavailable(outage.clone())));
                }
            }
        }
    }

    /// Says whether more expired sessions are waiting.
    fn upkeep(&mut self) -> bool {
        self.check_files();
        if self.outage.is_some() {
            self.try_to_recover();
        }
        let delete_until = self.table.times().delete_until;
        if self.outage.is_none() && self.sweep(delete_until) == MAX_SWEEP_SESSIONS {
            return true;
        }
        let _ = self.table.count_hidden(&self.file.database);
        self.note_count();
        false
    }

    /// Deletes some sessions that had expired at `time`, and says how many.
    fn sweep(&mut self, time: i64) -> usize {
        let first_expiry = table::first_expiry(&self.file.database).unwrap_or_default();
        if first_expiry.is_none_or(|first| first > time) {
            return 0;
        }
        let swept = self.file.write(|database| self.table.delete_expired(database, time, MAX_SWEEP_SESSIONS));
        swept.inspect_err(|outage| self.note_outage(outage)).unwrap_or(0)
    }

    fn try_to_recover(&mut self) {
        if self.file.guard.check().is_err() {
            return;
        }
        // Once the log has been moved into the file, it can be written from its start, in the space that it has.
        let _ = self.file.database.execute_batch("PRAGMA wal_checkpoint");
        match self.file.write(table::try_writing) {
            Ok(()) => {
                self.outage = None;
                self.status.refuses_writes.store(false, Ordering::Relaxed);
                tracing::info!("the store takes writes again");
            }
            Err(Outage::DiskFull) => {
                let now = self.table.times().now;
                self.sweep(now);
            }
            Err(outage) => self.note_outage(&outage),
        }
    }

    fn check_files(&mut self) {
        if let Err(outage) = self.file.guard.check() {
            self.note_outage(&outage);
        }
    }

    /// Tells the operator, if it is news.
    fn note_outage(&mut self, outage: &Outage) {
        if self.outage.as_ref() == Some(outage) {
            return;
        }
        self.outage = Some(outage.clone());
        self.status.refuses_writes.store(true, Ordering::Relaxed);
        match outage {
            Outage::FileRemoved => rescue::after_removal(&self.file),
            Outage::FileOverwritten => rescue::after_overwriting(&self.file),
            _ => tracing::warn!("cannot write to the store, and will keep trying: {outage}"),
        }
    }

    fn note_count(&self) {
        let is_readable = self.outage != Some(Outage::FileOverwritten);
        *self.status.sessions.lock() = self.table.live(&self.file.database).ok().filter(|_| is_readable);
    }

    /// An old backup that was put in place by hand would otherwise look empty.
    fn count_at_start(&mut self) {
        let expired = self.table.count_hidden(&self.file.database).unwrap_or(0);
        let live = self.table.live(&self.file.database).unwrap_or(0);
        if expired > live {
            tracing::warn!(
                "{expired} of the store's {} games have expired, and will be deleted. If the clock is wrong, set it. \
                 If the file is a backup, stop the server and give it to `nimcat restore`, which renews them",
                expired + live
            );
        } else if live == 0 {
            rescue::after_empty_start(&self.file);
        }
        self.note_count();
    }
}

fn update(write: &RowWrite) -> Option<Update> {
    match write {
        RowWrite::Insert { row, .. } | RowWrite::Replace { row, .. } => {
            stored::decode(&row.session).ok().map(|session| Update::of(&session))
        }
        RowWrite::Delete { .. } => Some(Update::Deleted),
    }
}
