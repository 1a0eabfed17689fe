//! The thread that does all the work on the file: the jobs of requests, and regular upkeep.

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
use super::table::{self, RowWrite, SqliteTable, WriteAnswer};
use crate::service::sessions::channels::Notice;
use crate::service::sessions::{Channels, Outage, StoreError, StoreLimits, Update, WriteOutcome};

/// How many jobs are taken at once. The writes among them share one transaction.
const MAX_BATCH_JOBS: usize = 512;
/// How many expired sessions one sweep may delete. The number is small, so that a sweep does not hold up a move.
const MAX_SWEEP_SESSIONS: usize = 128;
/// How often the files are checked, expired sessions are deleted, and a file that refused a write is tried again.
const UPKEEP_INTERVAL: Duration = Duration::from_secs(1);
/// The interval while more sessions have expired than one sweep deletes.
const BUSY_UPKEEP_INTERVAL: Duration = Duration::from_millis(10);

/// Where the answer to a job goes. It is closed if the request has ended, and sending to it then fails harmlessly.
pub(crate) type JobReply<T> = oneshot::Sender<Result<T, StoreError>>;

pub(crate) enum SqliteJob {
    Load(Uuid, JobReply<Option<Vec<u8>>>),
    Write(PendingWrite),
    /// Ends the thread. The answer comes once the file is closed.
    Close(JobReply<()>),
}

pub(crate) struct PendingWrite {
    pub id: Uuid,
    pub write: RowWrite,
    pub reply: JobReply<WriteOutcome>,
}

/// What the worker tells other threads without being asked.
#[derive(Default)]
pub(crate) struct WorkerStatus {
    pub channels: Channels,
    pub refuses_writes: AtomicBool,
    /// The count of live sessions after the last write or upkeep, or `None` if the file cannot be read.
    pub session_count: Mutex<Option<usize>>,
}

struct SqliteWorker {
    file: OpenFile,
    table: SqliteTable,
    /// Why writes are refused, if they are.
    outage: Option<Outage>,
    status: Arc<WorkerStatus>,
    /// Set by [`SqliteJob::Close`].
    close_reply: Option<JobReply<()>>,
}

/// Starts the thread. It ends with [`SqliteJob::Close`], or when the sender is dropped.
pub(crate) fn start(
    file: OpenFile,
    limits: StoreLimits,
) -> Result<(Sender<SqliteJob>, Arc<WorkerStatus>), FileError> {
    let table = SqliteTable::new(&file.database, limits)?;
    let status = Arc::new(WorkerStatus::default());
    let mut worker =
        SqliteWorker { file, table, outage: None, status: Arc::clone(&status), close_reply: None };
    worker.warn_if_games_seem_lost();
    worker.update_session_count();

    let (sender, jobs) = channel();
    std::thread::Builder::new().name("sqlite".to_owned()).spawn(move || worker.run(&jobs))?;
    Ok((sender, status))
}

impl SqliteWorker {
    fn run(mut self, jobs: &Receiver<SqliteJob>) {
        let mut next_upkeep = Instant::now();
        while self.close_reply.is_none() {
            let until_upkeep = next_upkeep.saturating_duration_since(Instant::now());
            match jobs.recv_timeout(until_upkeep) {
                Ok(first) => {
                    let waiting = std::iter::once(first).chain(jobs.try_iter());
                    self.run_batch(waiting.take(MAX_BATCH_JOBS));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }

            if Instant::now() >= next_upkeep {
                let interval = self.upkeep();
                next_upkeep = Instant::now() + interval;
            }
        }
        self.close();
    }

    fn close(mut self) {
        // If the file was removed since the last upkeep, this check rescues its games.
        self.check_files();
        drop(self.file);
        if let Some(reply) = self.close_reply {
            let _ = reply.send(Ok(()));
        }
    }

    /// Answers the loads first, so that they see only what is on the disk, and then makes the writes.
    fn run_batch(&mut self, jobs: impl Iterator<Item = SqliteJob>) {
        let mut writes = Vec::new();
        for job in jobs {
            match job {
                // A job whose request has ended is skipped.
                SqliteJob::Load(_, reply) if reply.is_closed() => {}
                SqliteJob::Write(pending) if pending.reply.is_closed() => {}

                SqliteJob::Load(id, reply) => {
                    let loaded = self.load(id).map_err(StoreError::Unavailable);
                    let _ = reply.send(loaded);
                }
                SqliteJob::Write(pending) => writes.push(pending),
                SqliteJob::Close(reply) => self.close_reply = Some(reply),
            }
        }
        if !writes.is_empty() {
            self.write(writes);
        }
    }

    fn load(&mut self, id: Uuid) -> Result<Option<Vec<u8>>, Outage> {
        let loaded = self.table.load(&self.file.database, id);
        // The session may be missing because the file was overwritten. In that case, the player must not be told that
        // the session has expired.
        if !matches!(loaded, Ok(Some(_))) {
            self.check_files();
        }
        if self.outage == Some(Outage::FileOverwritten) {
            return Err(Outage::FileOverwritten);
        }
        Ok(loaded?)
    }

    /// Makes the writes in one transaction, and answers each of them.
    fn write(&mut self, writes: Vec<PendingWrite>) {
        let committed = self.file.write(|database| {
            let mut answers = Vec::with_capacity(writes.len());
            for pending in &writes {
                answers.push(self.table.apply(database, pending.id, &pending.write)?);
            }
            Ok(answers)
        });

        match committed {
            Ok(answers) => {
                self.update_session_count();
                for (pending, answer) in writes.into_iter().zip(answers) {
                    self.announce_and_answer(pending, answer);
                }
            }
            Err(outage) => {
                self.handle_outage(&outage);
                for pending in writes {
                    let _ = pending.reply.send(Err(StoreError::Unavailable(outage.clone())));
                }
            }
        }
    }

    fn announce_and_answer(&self, pending: PendingWrite, answer: WriteAnswer) {
        if answer == Ok(WriteOutcome::Done) {
            self.status.channels.publish(pending.id, || match &pending.write {
                RowWrite::Insert { row, .. } | RowWrite::Replace { row, .. } => {
                    Notice::of_stored(&row.session)
                }
                RowWrite::Delete { .. } => Notice::Update(Update::Deleted),
            });
        }
        let _ = pending.reply.send(answer);
    }

    /// Does the regular work, and gives the time until it is next due.
    fn upkeep(&mut self) -> Duration {
        self.check_files();
        if self.outage.is_some() {
            self.try_to_recover();
        }

        let delete_until = self.table.read_clock().delete_until;
        if self.outage.is_none() {
            let deleted = self.sweep(delete_until);
            if deleted == MAX_SWEEP_SESSIONS {
                return BUSY_UPKEEP_INTERVAL;
            }
        }

        // If this fails, the previous count stands.
        let _ = self.table.recount_expired(&self.file.database);
        self.update_session_count();
        UPKEEP_INTERVAL
    }

    /// Deletes some of the sessions that had expired at `time`, and says how many.
    fn sweep(&mut self, time: i64) -> usize {
        let first_expiry = table::first_expiry(&self.file.database).unwrap_or_default();
        if first_expiry.is_none_or(|first| first > time) {
            return 0;
        }

        match self.file.write(|database| self.table.delete_expired(database, time, MAX_SWEEP_SESSIONS)) {
            Ok(deleted) => deleted,
            Err(outage) => {
                self.handle_outage(&outage);
                0
            }
        }
    }

    /// Ends the outage if the file takes a write again.
    fn try_to_recover(&mut self) {
        if self.file.guard.check().is_err() {
            return;
        }

        // This helps on a full disk: after a checkpoint, the log is written from its start again and need not grow.
        let _ = self.file.database.execute_batch("PRAGMA wal_checkpoint");
        match self.file.write(table::try_writing) {
            Ok(()) => {
                self.outage = None;
                self.status.refuses_writes.store(false, Ordering::Relaxed);
                tracing::info!("the store takes writes again");
            }
            // The room is needed now, so expired sessions get no grace period.
            Err(Outage::DiskFull) => {
                let now = self.table.read_clock().now;
                self.sweep(now);
            }
            Err(outage) => self.handle_outage(&outage),
        }
    }

    /// Starts an outage if the store's files were removed or overwritten.
    fn check_files(&mut self) {
        if let Err(outage) = self.file.guard.check() {
            self.handle_outage(&outage);
        }
    }

    /// Records a new outage and tells the operator about it. If the files were removed, it also rescues the games.
    fn handle_outage(&mut self, outage: &Outage) {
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

    fn update_session_count(&self) {
        let count = if self.outage == Some(Outage::FileOverwritten) {
            None
        } else {
            self.table.count_live(&self.file.database).ok()
        };
        *self.status.session_count.lock() = count;
    }

    /// Tells the operator why the store looks empty at the start, if there is a likely reason. For example, the file
    /// may be an old backup that was put in place by hand, so that all its games have expired.
    fn warn_if_games_seem_lost(&mut self) {
        let expired = self.table.recount_expired(&self.file.database).unwrap_or(0);
        let live = self.table.count_live(&self.file.database).unwrap_or(0);
        if expired > live {
            tracing::warn!(
                "{expired} of the store's {} games have expired, and will be deleted. If the clock is wrong, set it. \
                 If the file is a backup, stop the server and give it to `nimcat restore`, which renews them",
                expired + live
            );
        } else if live == 0 {
            rescue::after_empty_start(&self.file);
        }
    }
}
