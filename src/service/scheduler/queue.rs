//! The jobs that wait for one lane. Requesters take turns, and a full queue refuses whoever has the most in it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use crate::limits::{RequestKind, Requester};

/// What a requester's jobs cost is judged only once they have used this much processor time.
const MIN_SAMPLE_TIME: Duration = Duration::from_millis(100);
/// Past this much, the earlier jobs count half.
const MAX_SAMPLE_TIME: Duration = Duration::from_secs(1);

/// A job's place among those of its requester. The greatest is the most deserving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket {
    /// For a move, how long its game had rested. For other jobs it is zero.
    pub rested: Duration,
    /// Jobs are numbered as they arrive.
    pub number: u64,
}

/// Which of a requester's jobs goes next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum QueueOrder {
    OldestFirst,
    /// The oldest and the most deserving in turn. That is the one whose game had rested longest, or else the newest.
    /// A newcomer then does not wait for a whole backlog, and nobody waits for ever.
    Alternating,
}

/// How much may wait.
#[derive(Clone, Copy)]
pub struct QueueCapacity {
    pub jobs: usize,
    /// With this, further jobs may wait for as long as all of them seem to need no more processor time.
    pub backlog: Option<Duration>,
}

pub struct JobQueue<J> {
    order: QueueOrder,
    bound: QueueCapacity,
    /// The one whose turn it is comes first. None is empty.
    flows: VecDeque<RequesterJobs<J>>,
}

/// The waiting jobs of one requester.
struct RequesterJobs<J> {
    requester: Requester,
    /// By the numbers of their tickets.
    jobs: BTreeMap<u64, (Ticket, J)>,
    tickets: BTreeSet<Ticket>,
    oldest_next: bool,
    /// The processor time of its jobs that have ended while these waited, and their count.
    spent: Duration,
    ended: u32,
}

impl<J> RequesterJobs<J> {
    fn next(&self) -> &(Ticket, J) {
        let next = match self.tickets.last() {
            Some(deserving) if !self.oldest_next => self.jobs.get(&deserving.number),
            _ => self.jobs.values().next(),
        };
        next.expect("no flow is empty")
    }

    /// The newest of those whose games had rested least.
    fn first_to_refuse(&self) -> Option<Ticket> {
        let rested = self.tickets.first()?.rested;
        self.tickets.range(..=Ticket { rested, number: u64::MAX }).next_back().copied()
    }

    fn insert(&mut self, ticket: Ticket, job: J) {
        self.tickets.insert(ticket);
        self.jobs.insert(ticket.number, (ticket, job));
    }

    fn remove(&mut self, ticket: Ticket) -> Option<J> {
        self.tickets.remove(&ticket);
        self.jobs.remove(&ticket.number).map(|(_, job)| job)
    }

    /// The processor time that its jobs will need, if they are like the last ones. To refuse a continuation would
    /// waste the work before it, so those count for nothing. The memory that their requests hold bounds them.
    fn backlog(&self) -> Duration {
        if self.spent < MIN_SAMPLE_TIME || self.requester.kind == RequestKind::Continuation {
            return Duration::ZERO;
        }
        self.spent / self.ended * self.jobs.len() as u32
    }
}

impl<J> JobQueue<J> {
    pub fn new(order: QueueOrder, bound: QueueCapacity) -> Self {
        Self { order, bound, flows: VecDeque::new() }
    }

    pub fn len(&self) -> usize {
        self.flows.iter().map(|flow| flow.jobs.len()).sum()
    }

    pub fn push(&mut self, requester: Requester, ticket: Ticket, job: J) {
        if let Some(flow) = self.flows.iter_mut().find(|flow| flow.requester == requester) {
            return flow.insert(ticket, job);
        }
        let mut flow = RequesterJobs {
            requester,
            jobs: BTreeMap::new(),
            tickets: BTreeSet::new(),
            oldest_next: true,
            spent: Duration::ZERO,
            ended: 0,
        };
        flow.insert(ticket, job);
        self.flows.push_back(flow);
    }

    pub fn remove(&mut self, requester: Requester, ticket: Ticket) -> Option<J> {
        let index = self.flows.iter().position(|flow| flow.requester == requester)?;
        let job = self.flows[index].remove(ticket);
        if self.flows[index].jobs.is_empty() {
            self.flows.remove(index);
        }
        job
    }

    /// The next job of each requester.
    pub fn next_jobs(&self) -> impl Iterator<Item = &J> {
        self.flows.iter().map(|flow| &flow.next().1)
    }

    /// Takes the next job of the first requester in turn for which it `can_start`. That requester then goes last.
    pub fn pop(&mut self, can_start: impl Fn(&J) -> bool) -> Option<J> {
        let index = self.next_jobs().position(can_start)?;
        let mut flow = self.flows.remove(index)?;
        let job = flow.remove(flow.next().0);
        flow.oldest_next = self.order == QueueOrder::OldestFirst || !flow.oldest_next;
        if !flow.jobs.is_empty() {
            self.flows.push_back(flow);
        }
        job
    }

    /// Notes that a job of `requester` took this much processor time.
    pub fn note_cost(&mut self, requester: Requester, time: Duration) {
        let Some(flow) = self.flows.iter_mut().find(|flow| flow.requester == requester) else { return };
        if flow.spent >= MAX_SAMPLE_TIME {
            let kept = flow.ended.div_ceil(2);
            flow.spent = flow.spent / flow.ended * kept;
            flow.ended = kept;
        }
        flow.spent += time;
        flow.ended += 1;
    }

    /// While the queue is past its bound, takes out a job of the requester that has the most in it.
    pub fn pop_excess(&mut self) -> Option<J> {
        if self.len() <= self.bound.jobs {
            return None;
        }
        let flows = self.flows.iter();
        let fullest = match self.bound.backlog {
            None => flows.max_by_key(|flow| (flow.jobs.len(), flow.jobs.keys().next_back()))?,
            Some(most) if flows.clone().map(RequesterJobs::backlog).sum::<Duration>() <= most => return None,
            Some(_) => flows.max_by_key(|flow| flow.backlog())?,
        };
        self.remove(fullest.requester, fullest.first_to_refuse()?)
    }
}
