//! From a stream of bytes to whole numbers and their lines.

use encoding_rs::{CoderResult, Decoder, UTF_8};

use super::cases::NumberSink;
use crate::games::nim::MAX_COUNT;
use crate::wire::input::InputError;
use crate::wire::input::text::fold;

/// Text is decoded this many bytes at a time, which bounds the memory used.
const BUFFER_BYTES: usize = 32 * 1024;

pub struct NumberReader {
    decoder: Decoder,
    scanner: Scanner,
}

impl NumberReader {
    pub fn new() -> Self {
        let scanner = Scanner { line: 1, after_cr: false, partial: None, ready: Vec::new() };
        Self { decoder: UTF_8.new_decoder(), scanner }
    }

    /// It keeps no buffer between calls, since thousands of uploads may be waiting for their next piece.
    pub fn feed(
        &mut self,
        mut bytes: &[u8],
        last: bool,
        sink: &mut dyn NumberSink,
    ) -> Result<(), InputError> {
        let mut buffer = "\0".repeat(BUFFER_BYTES);
        loop {
            let (result, read, written, _) = self.decoder.decode_to_str(bytes, &mut buffer, last);
            self.scanner.scan(&buffer[..written], sink)?;
            bytes = &bytes[read..];
            if result == CoderResult::InputEmpty {
                self.scanner.ready = Vec::new();
                return if last { self.scanner.scan(" ", sink) } else { Ok(()) };
            }
        }
    }
}

struct Scanner {
    line: u64,
    after_cr: bool,
    /// The digits read so far of a number that has not ended.
    partial: Option<u64>,
    /// Numbers of the current line that the sink has yet to see.
    ready: Vec<u64>,
}

impl Scanner {
    fn scan(&mut self, mut text: &str, sink: &mut dyn NumberSink) -> Result<(), InputError> {
        loop {
            if self.partial.is_none() {
                text = &text[self.scan_plain(text.as_bytes())..];
            }
            let mut chars = text.chars();
            let Some(next) = chars.next() else { return self.flush(sink) };
            self.scan_char(next, sink)?;
            text = chars.as_str();
        }
    }

    /// The fast path: numbers of up to 15 ASCII digits, each ended by a space or a line end, read eight bytes
    /// at a time. Gives the length of what it read, which stops at the first thing that is not a space.
    fn scan_plain(&mut self, bytes: &[u8]) -> usize {
        const POWERS: [u64; 8] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];
        let mut at = 0;
        while let Some(window) = bytes[at..].first_chunk::<16>() {
            let both = u128::from_le_bytes(*window);
            let (mut length, mut value) = leading_digits(both as u64);
            if length == 8 {
                let (more, rest) = leading_digits((both >> 64) as u64);
                let Some(power) = POWERS.get(more) else { break };
                (length, value) = (8 + more, value * power + rest);
            }
            let end = window[length];
            if length == 0 || !matches!(end, b' ' | b'\n' | b'\r') {
                break;
            }
            self.ready.push(value);
            self.after_cr = false;
            if end != b' ' {
                return at + length;
            }
            at += length + 1;
        }
        at
    }

    fn scan_char(&mut self, original: char, sink: &mut dyn NumberSink) -> Result<(), InputError> {
        let after_cr = std::mem::replace(&mut self.after_cr, original == '\r');
        let folded = fold(original);
        if let Some(digit) = folded.to_digit(10) {
            let value = self.partial.unwrap_or(0) * 10 + u64::from(digit);
            self.partial = Some(value);
            if value > MAX_COUNT {
                let detail = format!("A number is too large. The most is {MAX_COUNT}.");
                return self.fail(InputError::too_big(detail), sink);
            }
        } else if matches!(folded, ' ' | '\n' | '\r') {
            self.ready.extend(self.partial.take());
            if folded == '\r' || (folded == '\n' && !after_cr) {
                self.flush(sink)?;
                self.line += 1;
            }
        } else {
            return self.fail(stray(original), sink);
        }
        Ok(())
    }

    fn flush(&mut self, sink: &mut dyn NumberSink) -> Result<(), InputError> {
        let taken = sink.take(&self.ready, self.line);
        self.ready.clear();
        taken
    }

    /// Fails with `error`, unless the numbers before it were already wrong.
    fn fail(&mut self, error: InputError, sink: &mut dyn NumberSink) -> Result<(), InputError> {
        self.flush(sink)?;
        Err(error.on_line(self.line))
    }
}

/// How many of a little-endian word's bytes are ASCII digits before any other, and the number that they spell.
fn leading_digits(word: u64) -> (usize, u64) {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let digits = word ^ (EACH * u64::from(b'0'));
    // Adding 118 sets the top bit of any byte above 9. A carry only spoils bytes after the first such one.
    let others = (digits.wrapping_add(EACH * 118) | digits) & (EACH * 0x80);
    let length = others.trailing_zeros() / 8;
    // Shift the rest out, which pads with leading zeros, then join neighbours into pairs, fours and eights.
    let mut value = digits.unbounded_shl(64 - 8 * length);
    value = (value * 10 + (value >> 8)) & 0x00ff_00ff_00ff_00ff;
    value = (value * 100 + (value >> 16)) & 0x0000_ffff_0000_ffff;
    value = (value.wrapping_mul(10_000) + (value >> 32)) & 0xffff_ffff;
    (length as usize, value)
}

fn stray(found: char) -> InputError {
    InputError::invalid(match fold(found) {
        '\0'..' ' | char::REPLACEMENT_CHARACTER => {
            "The file is not readable text. Send it uncompressed, as UTF-8 or as UTF-16 with a byte-order mark.".to_owned()
        }
        '-' => "There is a minus sign. Counts are whole numbers from 0 up.".to_owned(),
        '{' => "This looks like JSON. Send a contest input file here, or drop `/judge` from the route."
            .to_owned(),
        '@' => "There is an `@`. To send a file with curl, use `--data-binary @file`.".to_owned(),
        _ => format!("{found:?} is not a digit. Send only whole numbers, separated by white space."),
    })
}
