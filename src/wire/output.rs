//! Writing JSON. It ends with a newline, so that a shell's prompt starts on a line of its own.

use std::io;

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, Serializer};

use super::names::named_enum;

/// Enough for most replies.
const FIRST_CAPACITY: usize = 4096;

named_enum! {
    pub enum Numbers {
        Number = "number",
        String = "string",
    }
}

impl Numbers {
    /// As [`encode`], but `String` prints every `u64` as a string.
    pub fn encode(self, value: &impl Serialize) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(FIRST_CAPACITY);
        value.serialize(&mut Serializer::with_formatter(&mut bytes, self)).expect("a reply is plain data");
        bytes.push(b'\n');
        // A reply is counted by its length for as long as it waits for its client.
        if bytes.len() > FIRST_CAPACITY {
            bytes.shrink_to_fit();
        }
        bytes
    }
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    Numbers::Number.encode(value)
}

impl Formatter for Numbers {
    fn write_u64<W: ?Sized + io::Write>(&mut self, writer: &mut W, value: u64) -> io::Result<()> {
        match self {
            Self::Number => CompactFormatter.write_u64(writer, value),
            Self::String => write!(writer, "\"{value}\""),
        }
    }
}
