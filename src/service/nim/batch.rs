//! Many positions, one on each line. The replies can be far longer than the lines, so they are made a piece at a time.

use std::sync::Arc;

use super::verdict::{AnyGame, VerdictOptions};
use super::work::{time_to_read, with_tables};
use crate::games::budget::Budget;
use crate::games::nim::values::Resources;
use crate::service::{ServiceError, Services};
use crate::wire::input::json;
use crate::wire::input::text::{fold, lossy};
use crate::wire::nim::Defaults;

/// A piece ends with the line that takes it past this many bytes, read and written together.
const PIECE_BYTES: usize = 256 << 10;

/// Writes the reply for a line that is refused, given its number.
pub type Refuse = fn(ServiceError, u64) -> Vec<u8>;

pub struct Batch {
    text: String,
    game: AnyGame,
    defaults: Defaults,
    options: VerdictOptions,
    refuse: Refuse,
}

/// How far a batch has been read, in bytes and in lines.
#[derive(Clone, Copy, Default)]
pub struct Place {
    offset: usize,
    lines: u64,
}

/// The replies to some lines.
#[derive(Default)]
pub struct Piece {
    pub replies: Vec<u8>,
    /// The number of each.
    pub lines: Vec<u64>,
    pub has_refusal: bool,
    pub end: Place,
}

impl Batch {
    /// Bytes that are not text spoil only their own line.
    pub fn new(
        bytes: &[u8],
        game: AnyGame,
        defaults: Defaults,
        options: VerdictOptions,
        refuse: Refuse,
    ) -> Self {
        Self { text: lossy(bytes).into_owned(), game, defaults, options, refuse }
    }

    pub fn is_over(&self, place: Place) -> bool {
        place.offset == self.text.len()
    }

    /// The line at `place`, and the place after it.
    fn line(&self, place: Place) -> (&str, Place) {
        let rest = &self.text[place.offset..];
        let (line, after) =
            rest.split_at(rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len()));
        let line_end = if after.starts_with("\r\n") { 2 } else { after.len().min(1) };
        (line, Place { offset: place.offset + line.len() + line_end, lines: place.lines + 1 })
    }

    /// Answers the lines from `start` on, on this thread. Each line is owed the whole budget, so one that finds it spent
    /// is left for the next piece, unless it is the first.
    pub fn piece(&self, start: Place, resources: &Resources) -> Piece {
        let mut piece = Piece { end: start, ..Piece::default() };
        while !self.is_over(piece.end) && piece.replies.len() + piece.end.offset - start.offset < PIECE_BYTES
        {
            let (line, after) = self.line(piece.end);
            if line.len() > PIECE_BYTES && piece.end.offset > start.offset {
                break;
            }
            if !line.chars().all(|c| fold(c).is_whitespace()) {
                let reply = self.game.answer(line.as_bytes(), &self.defaults, self.options, resources);
                let reply = reply.map_err(|error| json::malformed_line(line).unwrap_or(error));
                if !piece.lines.is_empty() && resources.budget.check().is_err() {
                    break;
                }
                piece.has_refusal |= reply.is_err();
                piece.replies.extend(reply.unwrap_or_else(|error| (self.refuse)(error.into(), after.lines)));
                piece.lines.push(after.lines);
            }
            piece.end = after;
        }
        piece
    }

    /// As [`piece`](Self::piece), but scheduled. If the scheduler refuses, so does the piece, for one line.
    pub async fn scheduled_piece(self: &Arc<Self>, services: &Services, start: Place) -> Piece {
        let (batch, (line, end)) = (Arc::clone(self), self.line(start));
        let outcome = if self.game.uses_tables {
            with_tables(services, self.options.time, move |resources| Ok(batch.piece(start, resources))).await
        } else {
            let resources = Resources { tables: Arc::clone(&services.tables), budget: Budget::unlimited() };
            let expected = self.options.time_for(line.len()) + time_to_read(PIECE_BYTES);
            services.scheduler.run(expected, move || batch.piece(start, &resources)).await.map_err(Into::into)
        };
        outcome.unwrap_or_else(|error| match line.trim() {
            "" => Piece { end, ..Piece::default() },
            _ => Piece {
                replies: (self.refuse)(error, end.lines),
                lines: vec![end.lines],
                has_refusal: true,
                end,
            },
        })
    }
}

/// Schedules [`Batch::new`]. Some generated clients send the lines as one JSON string, which no position is.
pub async fn read_batch(
    services: &Services,
    bytes: Vec<u8>,
    new: impl FnOnce(&[u8]) -> Batch + Send + 'static,
) -> Result<Batch, ServiceError> {
    let expected = time_to_read(bytes.len());
    let read = move || {
        let unquoted = bytes.starts_with(b"\"").then(|| json::from_body::<String>(&bytes).ok()).flatten();
        new(unquoted.as_ref().map_or(&bytes, |text| text.as_bytes()))
    };
    Ok(services.scheduler.run(expected, read).await?)
}
