//! Many positions, one on each line. The replies can be far longer than the lines, so they are made a piece at a time.

use std::sync::Arc;

use super::verdict::{AnyGame, VerdictOptions};
use super::work::with_tables;
use crate::games::budget::Budget;
use crate::games::nim::values::Resources;
use crate::limits::Caller;
use crate::service::problem::Problem;
use crate::service::scheduler::Cost;
use crate::service::{ServiceError, Services};
use crate::wire::input::text::{fold, lossy};
use crate::wire::input::{InputError, json};
use crate::wire::nim::Defaults;

/// A piece ends with the line that takes it past this many bytes, read and written together.
const PIECE_BYTES: usize = 256 << 10;

pub struct Batch {
    text: String,
    game: AnyGame,
    defaults: Defaults,
    options: VerdictOptions,
}

/// How far a batch has been read, in bytes and in lines.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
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
    pub end: Cursor,
}

impl Batch {
    /// Bytes that are not text spoil only their own line.
    pub fn new(
        bytes: &[u8],
        game: AnyGame,
        defaults: Defaults,
        options: VerdictOptions,
    ) -> Result<Self, InputError> {
        let text = lossy(bytes).into_owned();
        json::check_one_body_a_line(&text)?;
        Ok(Self { text, game, defaults, options })
    }

    pub fn is_over(&self, place: Cursor) -> bool {
        place.offset == self.text.len()
    }

    /// The line at `place`, and the place after it.
    fn line(&self, place: Cursor) -> (&str, Cursor) {
        let rest = &self.text[place.offset..];
        let (line, after) =
            rest.split_at(rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len()));
        let line_end = if after.starts_with("\r\n") { 2 } else { after.len().min(1) };
        (line, Cursor { offset: place.offset + line.len() + line_end, lines: place.lines + 1 })
    }

    /// Answers the lines from `start` on, on this thread. Each line is owed the whole budget, so one that finds it spent
    /// is left for the next piece, unless it is the first.
    pub fn piece(&self, start: Cursor, resources: &Resources) -> Piece {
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
                piece
                    .replies
                    .extend(reply.unwrap_or_else(|error| Problem::from(error).encode_for_line(after.lines)));
                piece.lines.push(after.lines);
            }
            piece.end = after;
        }
        piece
    }

    /// The first piece, scheduled. If that is refused, the whole batch is, since nothing has been answered yet.
    pub async fn first_piece(
        self: &Arc<Self>,
        services: &Services,
        caller: &Caller,
    ) -> Result<Piece, ServiceError> {
        let piece = self.scheduled_piece(services, caller, Cursor::default()).await?;
        // With this much, later pieces need no more memory, unless one line's reply is very large.
        let for_later_pieces = if self.is_over(piece.end) { 0 } else { 2 * PIECE_BYTES };
        caller.memory.hold(self.text.len() + piece.replies.len().max(for_later_pieces))?;
        Ok(piece)
    }

    /// A later piece, scheduled. If that is refused, its lines are, and the batch goes on.
    pub async fn later_piece(self: &Arc<Self>, services: &Services, caller: &Caller, start: Cursor) -> Piece {
        match self.scheduled_piece(services, &caller.continuing(), start).await {
            Ok(piece) => match caller.memory.hold_at_least(self.text.len() + piece.replies.len()) {
                Ok(()) => piece,
                Err(refusal) => {
                    let refuse = |&line: &u64| Problem::from(refusal).encode_for_line(line);
                    Piece {
                        replies: piece.lines.iter().flat_map(refuse).collect(),
                        has_refusal: true,
                        ..piece
                    }
                }
            },
            Err(error) => self.refuse_one_line(start, error),
        }
    }

    async fn scheduled_piece(
        self: &Arc<Self>,
        services: &Services,
        caller: &Caller,
        start: Cursor,
    ) -> Result<Piece, ServiceError> {
        let batch = Arc::clone(self);
        let cost = self.piece_cost(start);
        let room = (caller.memory.limit() - self.text.len()).saturating_add(2 * PIECE_BYTES);
        let work = move |resources: &Resources| batch.within(room, batch.piece(start, resources));
        if self.game.uses_tables {
            let work = move |resources: &Resources| Ok(work(resources));
            return with_tables(services, caller, cost, self.options.time, work).await;
        }
        let resources = Resources { tables: Arc::clone(&services.tables), budget: Budget::unlimited() };
        Ok(services.scheduler.run(caller, cost, move || work(&resources)).await?)
    }

    /// Refuses the last line of a piece that is larger than `room`. No other line can have a large reply.
    fn within(&self, room: usize, mut piece: Piece) -> Piece {
        let Some(&line) = piece.lines.last().filter(|_| piece.replies.len() > room) else { return piece };
        let before_last = piece.replies[..PIECE_BYTES].iter().rposition(|&byte| byte == b'\n');
        let mut replies = piece.replies[..before_last.map_or(0, |end| end + 1)].to_vec();
        let detail = "The reply and its batch are larger than this server's memory for bodies. Ask for less.";
        replies.extend(Problem::from(InputError::too_big(detail)).encode_for_line(line));
        piece.replies = replies;
        piece.has_refusal = true;
        piece
    }

    /// A piece is many short lines, or one long one.
    fn piece_cost(&self, start: Cursor) -> Cost {
        let rest = &self.text.as_bytes()[start.offset..];
        let ahead = &rest[..rest.len().min(PIECE_BYTES)];
        // To look for the end of a line of 32 MiB would itself be heavy work.
        let ends_a_line = ahead.contains(&b'\n') || ahead.contains(&b'\r');
        let longest_line = if ends_a_line { ahead.len() } else { rest.len() };
        self.game.cost(longest_line, self.options) + Cost::per_item(PIECE_BYTES, 10, 2)
    }

    fn refuse_one_line(&self, start: Cursor, error: ServiceError) -> Piece {
        let (line, end) = self.line(start);
        if line.trim().is_empty() {
            return Piece { end, ..Piece::default() };
        }
        Piece {
            replies: Problem::from(error).encode_for_line(end.lines),
            lines: vec![end.lines],
            has_refusal: true,
            end,
        }
    }
}

/// Schedules [`Batch::new`]. Some generated clients send the lines as one JSON string, which no position is.
pub async fn read_batch(
    services: &Services,
    caller: &Caller,
    bytes: Vec<u8>,
    new: impl FnOnce(&[u8]) -> Result<Batch, InputError> + Send + 'static,
) -> Result<Batch, ServiceError> {
    // A byte that is not text becomes a replacement character of three.
    let cost = Cost::per_item(bytes.len(), 10, 3);
    let read = move || {
        let unquoted = bytes.starts_with(b"\"").then(|| json::unquote(&bytes).ok()).flatten();
        new(&unquoted.map_or(bytes, String::into_bytes))
    };
    let batch = services.scheduler.run(caller, cost, read).await??;
    if batch.text.len() > caller.memory.limit() {
        let detail = "As UTF-8, the batch is larger than this server's memory for bodies. Send it in parts.";
        return Err(InputError::too_big(detail).into());
    }
    caller.memory.hold(batch.text.len())?;
    Ok(batch)
}
