//! Judging a contest's input file, piece by piece.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;

use super::work::{time_to_read, with_tables};
use crate::games::nim::sum::winners;
use crate::games::nim::values::{Resources, Rule};
use crate::service::{ServiceError, Services};
use crate::wire::input::{InputError, json};
use crate::wire::nim::contest::Judge;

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

/// A [`Judge`] whose work is scheduled, so that a large file holds up nobody.
pub struct FileJudge<'a> {
    services: &'a Services,
    judge: Judge,
    play: Option<Arc<Play>>,
}

impl<'a> FileJudge<'a> {
    pub fn new(services: &'a Services, judge: Judge, play: Option<Play>) -> Self {
        Self { services, judge, play: play.map(Arc::new) }
    }

    /// Reads the next bytes of the file, which may be cut anywhere.
    pub async fn feed(self, piece: Bytes) -> Result<Self, ServiceError> {
        let (Self { services, mut judge, play }, expected) = (self, time_to_read(piece.len()));
        let judge = services.scheduler.run(expected, move || judge.feed(&piece).map(|()| judge)).await??;
        Self { services, judge, play }.judge_waiting().await
    }

    /// Ends the file, and gives the output in pieces.
    pub async fn finish(mut self) -> Result<impl Iterator<Item = Vec<u8>> + Send + use<>, ServiceError> {
        self.judge.end()?;
        Ok(self.judge_waiting().await?.judge.output())
    }

    async fn judge_waiting(mut self) -> Result<Self, ServiceError> {
        let (cases, mut judged) = (Arc::new(std::mem::take(&mut self.judge.closed().waiting)), 0);
        while let Some(play) = self.play.clone().filter(|_| judged < cases.len()) {
            let (cases, time) = (Arc::clone(&cases), play.time);
            let work = move |resources: &Resources| play.winners(&cases[judged..], resources);
            let wins = with_tables(self.services, time, work).await?;
            judged += wins.len();
            self.judge.closed().wins.extend(wins);
        }
        Ok(self)
    }
}

/// The file in a JSON string.
pub async fn unquote(services: &Services, json: Vec<u8>) -> Result<Bytes, ServiceError> {
    let file: String =
        services.scheduler.run(time_to_read(json.len()), move || json::from_body(&json)).await??;
    Ok(file.into())
}
