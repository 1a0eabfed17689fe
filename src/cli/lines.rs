//! Reads an input that has one JSON body on each line, as the lines arrive.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;
use itertools::Itertools;

use super::streams::{InputFile, cannot_read};
use crate::service::problem::{Problem, ProblemCode};
use crate::wire::input::text::{byte_size, decode_lossy, is_blank};
use crate::wire::input::{InputError, json};

/// The most that is read at a time. This is also how much of the input's start is checked for its form.
const BUFFER_BYTES: usize = 64 << 10;

/// A line that is not blank.
pub(crate) struct Line {
    /// Counted from 1.
    pub number: u64,
    text: Result<String, TooLong>,
}

/// Stands for the text of a line that was too long to keep.
struct TooLong {
    max_bytes: usize,
}

impl Line {
    /// Reads the line's body with `read`.
    pub(crate) fn read<T>(&self, read: impl FnOnce(&[u8]) -> Result<T, InputError>) -> Result<T, Problem> {
        match &self.text {
            Ok(text) => read(text.as_bytes()).map_err(|error| json::error_in_line(text, error).into()),
            Err(TooLong { max_bytes }) => {
                let limit = byte_size(*max_bytes);
                let detail = format!("The line is longer than {limit}. Put each body on a line of its own.");
                Err(Problem::new(ProblemCode::BodyTooLarge, detail))
            }
        }
    }
}

/// An iterator over the lines of an input. Each item holds the lines that one read has completed, which may be none.
/// So a caller that flushes its output after each item never keeps an answer from a program that waits for it.
pub(crate) struct LineReader {
    name: String,
    reader: BufReader<Box<dyn Read + Send>>,
    splitter: LineSplitter,
    is_at_end: bool,
}

impl LineReader {
    /// Opens `file`, or else standard input, and waits for its first bytes. An input that starts as a JSON array, or
    /// with a body of several lines, is refused.
    pub(crate) fn open(file: Option<&Path>, max_line_bytes: usize) -> Result<Self, String> {
        let InputFile { name, reader } = InputFile::open(file)?;
        let mut reader = BufReader::with_capacity(BUFFER_BYTES, reader);
        let start = reader.fill_buf().map_err(|error| cannot_read(&name, &error))?;
        json::check_one_body_per_line(&decode_lossy(start)).map_err(|error| error.detail)?;
        let is_at_end = start.is_empty();

        // This converts UTF-16 that has a byte-order mark, and removes any such mark.
        let decoder = Box::new(DecodeReaderBytes::new(reader));
        let reader = BufReader::with_capacity(BUFFER_BYTES, decoder as _);
        Ok(Self { name, reader, splitter: LineSplitter::new(max_line_bytes), is_at_end })
    }

    /// The lines one by one, for a caller that need not know when the input pauses.
    pub(crate) fn one_by_one(self) -> impl Iterator<Item = Result<Line, String>> {
        self.flatten_ok()
    }

    fn read_lines(&mut self) -> io::Result<Vec<Line>> {
        let bytes = self.reader.fill_buf()?;
        let length = bytes.len();
        self.is_at_end = length == 0;
        // The last line need not have a line end.
        let lines = self.splitter.split(if self.is_at_end { b"\n" } else { bytes });
        self.reader.consume(length);
        Ok(lines)
    }
}

impl Iterator for LineReader {
    type Item = Result<Vec<Line>, String>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_at_end {
            return None;
        }
        Some(self.read_lines().map_err(|error| cannot_read(&self.name, &error)))
    }
}

/// Cuts pieces of UTF-8 into lines, which end with `\n`, `\r\n` or `\r`.
struct LineSplitter {
    max_line_bytes: usize,
    /// The number of the current line.
    number: u64,
    /// The current line so far. It is `None` once the line has been refused as too long.
    partial_line: Option<Vec<u8>>,
    /// Whether the last byte was a `\r`. A `\n` after it belongs to the same line end.
    follows_carriage_return: bool,
}

impl LineSplitter {
    fn new(max_line_bytes: usize) -> Self {
        Self { max_line_bytes, number: 1, partial_line: Some(Vec::new()), follows_carriage_return: false }
    }

    /// Returns the lines that `piece` ends, or makes too long.
    fn split(&mut self, piece: &[u8]) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', piece) {
            lines.extend(self.extend_line(&piece[start..end]));
            let has_ended_already = self.follows_carriage_return && piece[end] == b'\n';
            if !has_ended_already {
                lines.extend(self.end_line());
            }
            self.follows_carriage_return = piece[end] == b'\r';
            start = end + 1;
        }
        lines.extend(self.extend_line(&piece[start..]));
        lines
    }

    /// Returns the line if `bytes` make it too long.
    fn extend_line(&mut self, bytes: &[u8]) -> Option<Line> {
        if !bytes.is_empty() {
            self.follows_carriage_return = false;
        }
        let partial_line = self.partial_line.as_mut()?;
        if partial_line.len() + bytes.len() > self.max_line_bytes {
            self.partial_line = None;
            return Some(Line { number: self.number, text: Err(TooLong { max_bytes: self.max_line_bytes }) });
        }
        partial_line.extend_from_slice(bytes);
        None
    }

    /// Returns the line, unless it is blank or has been refused.
    fn end_line(&mut self) -> Option<Line> {
        let number = self.number;
        self.number += 1;
        let bytes = self.partial_line.replace(Vec::new())?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        (!is_blank(&text)).then_some(Line { number, text: Ok(text) })
    }
}

#[cfg(test)]
mod tests {
    use super::LineSplitter;

    #[test]
    fn the_lines_are_the_same_wherever_the_input_is_cut() {
        let input = "one\r\n\r\ntwö\rfar too long\r\n \nthree\n".as_bytes();
        let expected = [(1, Some("one")), (3, Some("twö")), (4, None), (6, Some("three"))];
        for piece_bytes in 1..=input.len() {
            let mut splitter = LineSplitter::new(5);
            let lines: Vec<_> = input.chunks(piece_bytes).flat_map(|piece| splitter.split(piece)).collect();
            let found: Vec<_> = lines.iter().map(|line| (line.number, line.text.as_deref().ok())).collect();
            assert_eq!(found, expected, "pieces of {piece_bytes}");
        }
    }
}
