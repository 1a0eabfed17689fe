//! Writes replies as JSON. Each reply ends with a newline, so that a shell's prompt starts on a new line.

use std::io;

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, Serializer};

use super::names::named_enum;

/// The size that a reply's buffer starts with. It is enough for most replies.
const INITIAL_CAPACITY_BYTES: usize = 4096;

named_enum! {
    /// How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
    pub(crate) enum Numbers {
        Number = "number",
        String = "string",
    }
}

impl Numbers {
    /// Writes `value` as one line of JSON. [`Numbers::String`] puts every `u64` in quotes, and leaves narrower
    /// integers alone.
    pub(crate) fn encode(self, value: &impl Serialize) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(INITIAL_CAPACITY_BYTES);
        let mut serializer = Serializer::with_formatter(&mut bytes, self);
        value.serialize(&mut serializer).expect("a reply is plain data");
        bytes.push(b'\n');

        // While a reply waits for its client, the server's memory limit counts only the reply's length. Spare capacity
        // would go uncounted.
        if bytes.len() > INITIAL_CAPACITY_BYTES {
            bytes.shrink_to_fit();
        }
        bytes
    }
}

/// Writes `value` as one line of JSON, with numbers as numbers.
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
