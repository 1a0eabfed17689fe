//! Turns the bytes of a contest file into whole numbers, and keeps track of the line that each stands on.
//!
//! Numbers are separated by any white space. A line may end in LF, CR or CR LF. The text is UTF-8, or UTF-16 if it
//! starts with a byte-order mark.

use encoding_rs::{CoderResult, Decoder, UTF_8};

use super::cases::NumberSink;
use super::digits::{Digits, WINDOW_BYTES, leading_number};
use crate::games::nim::MAX_COUNT;
use crate::wire::input::text::fold_to_ascii;
use crate::wire::input::{FileFault, InputError};

/// Text is decoded this many bytes at a time, which bounds the memory used.
const BUFFER_BYTES: usize = 32 * 1024;

/// Decodes bytes into text, and hands the text to a [`Scanner`].
///
/// The reader keeps no buffer between calls, since thousands of uploads may be waiting for their next piece.
pub(crate) struct NumberReader {
    decoder: Decoder,
    scanner: Scanner,
}

impl NumberReader {
    pub(crate) fn new() -> Self {
        let scanner = Scanner { line: 1, is_after_cr: false, partial_number: None, pending: Vec::new() };
        // This decoder switches to UTF-16 by itself when it finds that byte-order mark.
        Self { decoder: UTF_8.new_decoder(), scanner }
    }

    /// Reads the next bytes of the file, and gives `sink` each number that has ended.
    pub(crate) fn feed(&mut self, bytes: &[u8], sink: &mut dyn NumberSink) -> Result<(), InputError> {
        let is_last = false;
        self.decode_and_scan(bytes, is_last, sink)
    }

    /// Ends the file, and gives `sink` the last number if no white space followed it.
    pub(crate) fn finish(&mut self, sink: &mut dyn NumberSink) -> Result<(), InputError> {
        let is_last = true;
        self.decode_and_scan(&[], is_last, sink)?;
        self.scanner.scan(" ", sink)
    }

    /// Decodes `bytes` and scans the text. `is_last` tells the decoder that the file ends after these bytes.
    fn decode_and_scan(
        &mut self,
        mut bytes: &[u8],
        is_last: bool,
        sink: &mut dyn NumberSink,
    ) -> Result<(), InputError> {
        let mut buffer = "\0".repeat(BUFFER_BYTES);
        loop {
            let (result, bytes_read, bytes_written, _) =
                self.decoder.decode_to_str(bytes, &mut buffer, is_last);
            self.scanner.scan(&buffer[..bytes_written], sink)?;
            bytes = &bytes[bytes_read..];
            if result == CoderResult::InputEmpty {
                break;
            }
        }
        // `pending` is empty by now, but still has its capacity. Replacing it frees that memory.
        self.scanner.pending = Vec::new();
        Ok(())
    }
}

/// Finds the numbers in text that arrives in pieces.
struct Scanner {
    /// The current line, counted from 1.
    line: u64,
    /// Whether the last character was a CR. An LF that follows it belongs to the same line end.
    is_after_cr: bool,
    /// The value of the digits read so far, while a number has begun but not ended.
    partial_number: Option<u64>,
    /// The numbers of the current line that the sink has not yet received.
    pending: Vec<u64>,
}

impl Scanner {
    /// Reads all of `text`. The fast path reads as much as it can, and the slow path reads each character at which the
    /// fast path stops.
    fn scan(&mut self, mut text: &str, sink: &mut dyn NumberSink) -> Result<(), InputError> {
        loop {
            if self.partial_number.is_none() {
                let bytes_read = self.scan_plain_numbers(text.as_bytes());
                text = &text[bytes_read..];
            }

            let mut chars = text.chars();
            let Some(next) = chars.next() else { break };
            self.scan_char(next, sink)?;
            text = chars.as_str();
        }
        self.flush(sink)
    }

    /// The fast path. It reads numbers of up to 15 ASCII digits that are separated by single spaces, and stops before
    /// a line end or anything else. Returns the number of bytes that it read.
    fn scan_plain_numbers(&mut self, bytes: &[u8]) -> usize {
        let mut offset = 0;
        while let Some(window) = bytes[offset..].first_chunk::<WINDOW_BYTES>() {
            let Some(Digits { length, value }) = leading_number(window) else { break };
            let separator = window[length];
            if length == 0 || !matches!(separator, b' ' | b'\n' | b'\r') {
                break;
            }

            self.pending.push(value);
            self.is_after_cr = false;
            if separator != b' ' {
                // The slow path reads the line end, since it counts the lines.
                return offset + length;
            }
            offset += length + 1;
        }
        offset
    }

    /// The slow path, which reads one character of any kind.
    fn scan_char(&mut self, original: char, sink: &mut dyn NumberSink) -> Result<(), InputError> {
        let follows_cr = self.is_after_cr;
        self.is_after_cr = original == '\r';
        // Folding turns full-width digits and unusual white space into their ASCII forms.
        let folded = fold_to_ascii(original);

        if let Some(digit) = folded.to_digit(10) {
            let value = self.partial_number.unwrap_or(0) * 10 + u64::from(digit);
            self.partial_number = Some(value);
            if value > MAX_COUNT {
                let detail = format!("A number is too large. The most is {MAX_COUNT}.");
                return self.fail(InputError::too_big(detail).with_fault(FileFault::NumberTooLarge), sink);
            }
            return Ok(());
        }
        if !matches!(folded, ' ' | '\n' | '\r') {
            return self.fail(unexpected_character(original), sink);
        }

        if let Some(number) = self.partial_number.take() {
            self.pending.push(number);
        }
        let ends_line = folded == '\r' || (folded == '\n' && !follows_cr);
        if ends_line {
            self.flush(sink)?;
            self.line += 1;
        }
        Ok(())
    }

    /// Hands the pending numbers to `sink`.
    fn flush(&mut self, sink: &mut dyn NumberSink) -> Result<(), InputError> {
        let result = sink.accept(&self.pending, self.line);
        self.pending.clear();
        result
    }

    /// Fails with `error` on the current line. If the sink refuses an earlier number of that line, the sink's error is
    /// reported instead, so that a client always hears of the first fault in its file.
    fn fail(&mut self, error: InputError, sink: &mut dyn NumberSink) -> Result<(), InputError> {
        self.flush(sink)?;
        Err(error.on_line(self.line))
    }
}

/// The error for a character that is neither a digit nor white space. Some characters point to a common mistake.
fn unexpected_character(found: char) -> InputError {
    const NOT_TEXT: &str = "The file is not readable text. Send it uncompressed, as UTF-8 or as UTF-16 with a \
                            byte-order mark.";
    const NEGATIVE: &str = "There is a minus sign. Counts are whole numbers from 0 up.";
    const JSON: &str =
        "This looks like JSON. Send a contest input file here, or drop `/judge` from the route.";
    const FILE_NAME: &str = "There is an `@`. To send a file with curl, use `--data-binary @file`.";

    let detail = match fold_to_ascii(found) {
        // These are the control characters, and what the decoder writes in place of invalid bytes.
        '\0'..' ' | char::REPLACEMENT_CHARACTER => {
            return InputError::invalid(NOT_TEXT).with_fault(FileFault::NotText);
        }
        '-' => NEGATIVE.to_owned(),
        '{' => JSON.to_owned(),
        '@' => FILE_NAME.to_owned(),
        _ => format!("{found:?} is not a digit. Send only whole numbers, separated by white space."),
    };
    InputError::invalid(detail).with_fault(FileFault::NotANumber)
}
