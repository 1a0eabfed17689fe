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

/// The most bytes of a file that one job reads.
const PIECE_BYTES: usize = 64 << 10;

/// Once more than this much of a file has been read, its jobs count as continuations, which only the long lane refuses.
/// In return, the upload counts as holding at least this much memory, which limits how many such uploads there can be.
const ESTABLISHED_BYTES: usize = 4 * PIECE_BYTES;

/// The rules under which the cases of a file are played, in the game `sum`.
#[derive(Clone)]
pub struct PlayRules {
    pub rule: Rule,
    pub misere: bool,
    /// The budget for each case.
    pub time: Duration,
}

impl PlayRules {
    /// Whether the first player wins each case. Each case is a pair: its heaps, and the number of its last line, which
    /// an error reports.
    ///
    /// If the budget runs out, only the first cases are judged, and the caller must ask again for the rest.
    fn winners(&self, cases: &[(Vec<u64>, u64)], resources: &Resources) -> Result<Vec<bool>, InputError> {
        let heaps: Vec<&[u64]> = cases.iter().map(|(heaps, _)| heaps.as_slice()).collect();
        winners(&self.rule, self.misere, &heaps, resources).map_err(|(index, error)| {
            let (_, last_line) = cases[index];
            InputError::from(error).on_line(last_line)
        })
    }
}

/// Judges a whole file on this thread, and gives the output in pieces.
///
/// `read` fills its buffer with the next piece of the file, and leaves the buffer empty at the end of the file. `play`
/// is needed only for the game `sum`. `resources` is called whenever a new budget is needed.
pub fn judge_file<E: From<InputError>>(
    mut judge: Judge,
    play: Option<&PlayRules>,
    resources: impl Fn() -> Resources,
    mut read: impl FnMut(&mut Vec<u8>) -> Result<(), E>,
) -> Result<impl Iterator<Item = Vec<u8>>, E> {
    let mut piece = Vec::new();
    loop {
        read(&mut piece)?;
        let is_at_end = piece.is_empty();
        if is_at_end {
            judge.end()?;
        } else {
            judge.feed(&piece)?;
        }

        if let Some(play) = play {
            let closed = judge.closed();
            while !closed.waiting.is_empty() {
                let wins = play.winners(&closed.waiting, &resources())?;
                closed.waiting.drain(..wins.len());
                closed.wins.extend(wins);
            }
        }
        if is_at_end {
            return Ok(judge.output());
        }
    }
}

/// A [`Judge`] for the server. Its work is scheduled, so that a large file delays nobody, and its memory is counted.
pub(crate) struct FileJudge<'a> {
    services: &'a Services,
    caller: Caller,
    judge: Judge,
    play: Option<Arc<PlayRules>>,
    bytes_fed: usize,
}

impl<'a> FileJudge<'a> {
    pub(crate) fn new(
        services: &'a Services,
        caller: &Caller,
        judge: Judge,
        play: Option<PlayRules>,
    ) -> Self {
        Self { services, caller: caller.clone(), judge, play: play.map(Arc::new), bytes_fed: 0 }
    }

    /// Reads the next bytes of the file, which may be cut anywhere.
    pub(crate) async fn feed(mut self, bytes: &Bytes) -> Result<Self, ServiceError> {
        for piece in bytes.chunks(PIECE_BYTES) {
            self = self.feed_piece(bytes.slice_ref(piece), bytes.len()).await?;
        }
        Ok(self)
    }

    /// `buffered_bytes` is the size of the buffer that `piece` is a part of.
    async fn feed_piece(mut self, piece: Bytes, buffered_bytes: usize) -> Result<Self, ServiceError> {
        self.caller.memory.hold_at_least(buffered_bytes + self.judge.max_bytes_after(piece.len()))?;
        self.bytes_fed += piece.len();
        if self.bytes_fed > ESTABLISHED_BYTES {
            self.caller.memory.hold_at_least(ESTABLISHED_BYTES)?;
            self.caller = self.caller.continuing();
        }

        let cost = Cost::per_item(piece.len(), 10, 0);
        let mut judge = self.judge;
        let work = move || {
            judge.feed(&piece)?;
            Ok::<_, InputError>(judge)
        };
        self.judge = self.services.scheduler.run(&self.caller, cost, work).await??;
        self.judge_waiting().await?;
        Ok(self)
    }

    /// Ends the file, and gives the output in pieces.
    pub(crate) async fn finish(
        mut self,
    ) -> Result<impl Iterator<Item = Vec<u8>> + Send + use<>, ServiceError> {
        self.judge.end()?;
        self.judge_waiting().await?;
        self.caller.memory.hold(self.judge.bytes_during_output())?;
        Ok(self.judge.output())
    }

    /// Judges the cases that have been read but not yet judged. Only the game `sum` has such cases, because the other
    /// games judge each case as they read it.
    async fn judge_waiting(&mut self) -> Result<(), ServiceError> {
        let Some(play) = &self.play else { return Ok(()) };
        let cases = Arc::new(std::mem::take(&mut self.judge.closed().waiting));
        let mut judged = 0;
        while judged < cases.len() {
            let numbers = cases[judged..].iter().map(|(heaps, _)| heaps.len() + 1).sum();
            let cost = Cost::per_item(numbers, 10, 0);
            let play = Arc::clone(play);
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

/// Unpacks a file that was sent as one JSON string.
pub(crate) async fn unquote(
    services: &Services,
    caller: &Caller,
    json: Vec<u8>,
) -> Result<Bytes, ServiceError> {
    let cost = Cost::per_item(json.len(), 10, 2);
    let text = services.scheduler.run(caller, cost, move || json::unquote(&json)).await??;
    Ok(text.into())
}
