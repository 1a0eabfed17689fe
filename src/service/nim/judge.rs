//! Judging a contest's input file, piece by piece.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;

use super::work::with_tables;
use crate::games::nim::sum::winners;
use crate::games::nim::values::{Resources, Rule};
use crate::limits::Caller;
use crate::service::scheduler::Cost;
use crate::service::{ServiceError, Services};
use crate::wire::input::{InputError, json};
use crate::wire::nim::contest::Judge;

/// The most of a file that one job reads.
const PIECE_BYTES: usize = 64 << 10;

/// Past this much of a file, its upload is no longer refused for a full queue. It then counts as holding this much
/// memory, which bounds how many such uploads there are.
const ESTABLISHED_BYTES: usize = 4 * PIECE_BYTES;

/// How the cases of a sum are played.
#[derive(Clone)]
pub struct Play {
    pub rule: Rule,
    pub misere: bool,
    /// The budget for each case.
    pub time: Duration,
}

impl Play {
    /// Whether the first player wins each of `cases`, which come with their last lines, as far as one budget reaches.
    fn winners(&self, cases: &[(Vec<u64>, u64)], resources: &Resources) -> Result<Vec<bool>, InputError> {
        let heaps: Vec<&[u64]> = cases.iter().map(|(heaps, _)| &heaps[..]).collect();
        winners(&self.rule, self.misere, &heaps, resources)
            .map_err(|(case, error)| InputError::from(error).on_line(cases[case].1))
    }
}

/// Judges a whole file on this thread. `read` fills its buffer with the next piece, and leaves it empty at the end.
pub fn judge_file<E: From<InputError>>(
    mut judge: Judge,
    play: Option<&Play>,
    resources: impl Fn() -> Resources,
    mut read: impl FnMut(&mut Vec<u8>) -> Result<(), E>,
) -> Result<impl Iterator<Item = Vec<u8>>, E> {
    let mut piece = Vec::new();
    loop {
        read(&mut piece)?;
        if piece.is_empty() { judge.end() } else { judge.feed(&piece) }?;
        let closed = judge.closed();
        while let Some(play) = play.filter(|_| !closed.waiting.is_empty()) {
            let wins = play.winners(&closed.waiting, &resources())?;
            closed.waiting.drain(..wins.len());
            closed.wins.extend(wins);
        }
        if piece.is_empty() {
            return Ok(judge.output());
        }
    }
}

/// A [`Judge`] whose work is scheduled, so that a large file holds up nobody, and whose memory is counted.
pub struct FileJudge<'a> {
    services: &'a Services,
    caller: Caller,
    judge: Judge,
    play: Option<Arc<Play>>,
    bytes_fed: usize,
}

impl<'a> FileJudge<'a> {
    pub fn new(services: &'a Services, caller: &Caller, judge: Judge, play: Option<Play>) -> Self {
        Self { services, caller: caller.clone(), judge, play: play.map(Arc::new), bytes_fed: 0 }
    }

    /// Reads the next bytes of the file, which may be cut anywhere.
    pub async fn feed(mut self, bytes: &Bytes) -> Result<Self, ServiceError> {
        for piece in bytes.chunks(PIECE_BYTES) {
            self = self.feed_piece(bytes.slice_ref(piece), bytes.len()).await?;
        }
        Ok(self)
    }

    /// `piece` is part of `bytes_at_hand`.
    async fn feed_piece(mut self, piece: Bytes, bytes_at_hand: usize) -> Result<Self, ServiceError> {
        self.caller.memory.hold_at_least(bytes_at_hand + self.judge.bytes_after(piece.len()))?;
        self.bytes_fed += piece.len();
        if self.bytes_fed > ESTABLISHED_BYTES {
            self.caller.memory.hold_at_least(ESTABLISHED_BYTES)?;
            self.caller = self.caller.continuing();
        }
        let cost = Cost::per_item(piece.len(), 10, 0);
        let mut judge = self.judge;
        let work = move || judge.feed(&piece).map(|()| judge);
        self.judge = self.services.scheduler.run(&self.caller, cost, work).await??;
        self.judge_waiting().await?;
        Ok(self)
    }

    /// Ends the file, and gives the output in pieces.
    pub async fn finish(mut self) -> Result<impl Iterator<Item = Vec<u8>> + Send + use<>, ServiceError> {
        self.judge.end()?;
        self.judge_waiting().await?;
        self.caller.memory.hold(self.judge.bytes_during_output())?;
        Ok(self.judge.output())
    }

    async fn judge_waiting(&mut self) -> Result<(), ServiceError> {
        let cases = Arc::new(std::mem::take(&mut self.judge.closed().waiting));
        let mut judged = 0;
        while let Some(play) = self.play.clone().filter(|_| judged < cases.len()) {
            let heaps = cases[judged..].iter().map(|(heaps, _)| heaps.len() + 1).sum();
            let cost = Cost::per_item(heaps, 10, 0);
            let time = play.time;
            let cases = Arc::clone(&cases);
            let work = move |resources: &Resources| play.winners(&cases[judged..], resources);
            let wins = with_tables(self.services, &self.caller, cost, time, work).await?;
            judged += wins.len();
            self.judge.closed().wins.extend(wins);
        }
        Ok(())
    }
}

/// The file in a JSON string.
pub async fn unquote(services: &Services, caller: &Caller, json: Vec<u8>) -> Result<Bytes, ServiceError> {
    let cost = Cost::per_item(json.len(), 10, 2);
    Ok(services.scheduler.run(caller, cost, move || json::unquote(&json)).await??.into())
}
