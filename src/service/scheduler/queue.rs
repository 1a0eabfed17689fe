//! The queue of one lane. Requesters take turns, and a full queue refuses the requester that has the most in it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use crate::limits::{RequestKind, Requester};

/// The cost of a requester's jobs is estimated only after its finished jobs have used this much processor time.
const MIN_SAMPLE_TIME: Duration = Duration::from_millis(100);

/// When the jobs in a [`CostSample`] add up to this much processor time, the sample is halved, so that recent jobs
/// count more.
const MAX_SAMPLE_TIME: Duration = Duration::from_secs(1);

/// Identifies a job, and gives its priority among the jobs of its requester.
///
/// A greater ticket has a higher priority. So the longest idle time has the highest priority, and among equal idle
/// times the newest job has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ticket {
    /// For a move, this is how long its game had been idle. For other jobs it is zero.
    pub idle_time: Duration,
    /// Jobs are numbered as they arrive.
    pub id: u64,
}

/// The order in which the jobs of one requester start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum QueueOrder {
    OldestFirst,
    /// The oldest job and the job with the greatest [`Ticket`] take turns. So a new job does not wait for a whole
    /// backlog, and no job waits for ever.
    Alternating,
}

/// How much a queue may hold.
#[derive(Clone, Copy)]
pub(crate) struct QueueCapacity {
    /// This many jobs can always wait.
    pub jobs: usize,
    /// If this is set, more jobs can wait, as long as the estimated processor time of the whole queue stays within this
    /// limit.
    pub max_backlog: Option<Duration>,
}

pub(crate) struct JobQueue<J> {
    order: QueueOrder,
    capacity: QueueCapacity,
    /// The requesters that have waiting jobs, in the order of their turns.
    requesters: VecDeque<RequesterJobs<J>>,
}

impl<J> JobQueue<J> {
    pub(crate) fn new(order: QueueOrder, capacity: QueueCapacity) -> Self {
        Self { order, capacity, requesters: VecDeque::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.requesters.iter().map(RequesterJobs::len).sum()
    }

    /// Adds a job, even if the queue is full. [`pop_excess`](Self::pop_excess) then chooses which job to refuse.
    pub(crate) fn push(&mut self, requester: Requester, ticket: Ticket, job: J) {
        match self.index_of(requester) {
            Some(index) => self.requesters[index].insert(ticket, job),
            None => {
                let mut jobs = RequesterJobs::new(requester);
                jobs.insert(ticket, job);
                self.requesters.push_back(jobs);
            }
        }
    }

    pub(crate) fn remove(&mut self, requester: Requester, ticket: Ticket) -> Option<J> {
        let index = self.index_of(requester)?;
        let job = self.requesters[index].remove(ticket);
        if self.requesters[index].is_empty() {
            self.requesters.remove(index);
        }
        job
    }

    /// Lists the next job of each requester, in the order of their turns.
    pub(crate) fn next_jobs(&self) -> impl Iterator<Item = &J> {
        self.requesters.iter().map(|jobs| &jobs.next().job)
    }

    /// Removes the first of the [`next_jobs`](Self::next_jobs) for which `can_start` is true. That job's requester then
    /// has the last turn.
    pub(crate) fn pop(&mut self, can_start: impl Fn(&J) -> bool) -> Option<J> {
        let index = self.next_jobs().position(can_start)?;
        let mut jobs = self.requesters.remove(index)?;
        let job = jobs.remove(jobs.next().ticket);

        if self.order == QueueOrder::Alternating {
            jobs.oldest_is_next = !jobs.oldest_is_next;
        }
        if !jobs.is_empty() {
            self.requesters.push_back(jobs);
        }
        job
    }

    /// Records that a job of `requester` has finished, and used `time` of processor time.
    pub(crate) fn record_cost(&mut self, requester: Requester, time: Duration) {
        if let Some(index) = self.index_of(requester) {
            self.requesters[index].costs.add(time);
        }
    }

    /// If the queue is over its capacity, removes one job of the requester that has the most waiting. "Most" is
    /// measured in estimated time if the queue has a `max_backlog`, and otherwise in jobs.
    pub(crate) fn pop_excess(&mut self) -> Option<J> {
        if self.len() <= self.capacity.jobs {
            return None;
        }

        let largest = match self.capacity.max_backlog {
            // Of requesters with equally many jobs, the one that has the newest job is refused.
            None => self.requesters.iter().max_by_key(|jobs| (jobs.len(), jobs.newest_id()))?,
            Some(max_backlog) => {
                let backlog: Duration = self.requesters.iter().map(RequesterJobs::backlog).sum();
                if backlog <= max_backlog {
                    return None;
                }
                self.requesters.iter().max_by_key(|jobs| jobs.backlog())?
            }
        };
        let ticket = largest.first_to_refuse()?;
        self.remove(largest.requester, ticket)
    }

    fn index_of(&self, requester: Requester) -> Option<usize> {
        self.requesters.iter().position(|jobs| jobs.requester == requester)
    }
}

/// The waiting jobs of one requester. The queue removes this as soon as it is empty.
struct RequesterJobs<J> {
    requester: Requester,
    /// The jobs by the ids of their tickets, so the oldest is first.
    by_id: BTreeMap<u64, TicketedJob<J>>,
    /// The tickets of the same jobs, so the highest priority is last.
    tickets: BTreeSet<Ticket>,
    /// Whether the oldest job starts next, and not the job with the highest priority.
    oldest_is_next: bool,
    costs: CostSample,
}

struct TicketedJob<J> {
    ticket: Ticket,
    job: J,
}

impl<J> RequesterJobs<J> {
    fn new(requester: Requester) -> Self {
        Self {
            requester,
            by_id: BTreeMap::new(),
            tickets: BTreeSet::new(),
            oldest_is_next: true,
            costs: CostSample::default(),
        }
    }

    fn len(&self) -> usize {
        self.by_id.len()
    }

    fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    fn newest_id(&self) -> Option<u64> {
        self.by_id.keys().next_back().copied()
    }

    fn next(&self) -> &TicketedJob<J> {
        let next = if self.oldest_is_next {
            self.by_id.values().next()
        } else {
            self.tickets.last().map(|highest| &self.by_id[&highest.id])
        };
        next.expect("a requester in the queue has a job")
    }

    /// Chooses the newest of the jobs that have the shortest idle time, since that job most likely belongs to a flood.
    fn first_to_refuse(&self) -> Option<Ticket> {
        let idle_time = self.tickets.first()?.idle_time;
        let upper_bound = Ticket { idle_time, id: u64::MAX };
        self.tickets.range(..=upper_bound).next_back().copied()
    }

    fn insert(&mut self, ticket: Ticket, job: J) {
        self.tickets.insert(ticket);
        self.by_id.insert(ticket.id, TicketedJob { ticket, job });
    }

    fn remove(&mut self, ticket: Ticket) -> Option<J> {
        self.tickets.remove(&ticket);
        let removed = self.by_id.remove(&ticket.id)?;
        Some(removed.job)
    }

    /// Estimates the processor time that these jobs need, assuming that they are like the requester's last jobs.
    fn backlog(&self) -> Duration {
        // Refusing a later piece of a batch would waste the work on its earlier pieces, so such jobs count as free.
        // The limit on the memory of requests bounds how many there are.
        if self.requester.kind == RequestKind::Continuation {
            return Duration::ZERO;
        }
        self.costs.estimate_per_job() * self.len() as u32
    }
}

/// The processor time of one requester's finished jobs. The sample is discarded whenever the requester has no job
/// waiting.
#[derive(Default)]
struct CostSample {
    total_time: Duration,
    count: u32,
}

impl CostSample {
    fn add(&mut self, time: Duration) {
        if self.total_time >= MAX_SAMPLE_TIME {
            let half_count = self.count.div_ceil(2);
            self.total_time = self.total_time / self.count * half_count;
            self.count = half_count;
        }
        self.total_time += time;
        self.count += 1;
    }

    /// Returns the average time of a job, or zero while the sample is too small to tell.
    fn estimate_per_job(&self) -> Duration {
        if self.total_time < MIN_SAMPLE_TIME { Duration::ZERO } else { self.total_time / self.count }
    }
}
