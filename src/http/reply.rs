//! Writing JSON replies.

use std::io;

use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, Serializer};

pub const JSON: &str = "application/json";

/// A JSON reply. It ends with a newline, so that a shell's prompt starts on a line of its own.
pub struct Json<T>(pub T);

/// A JSON reply that prints every `u64` as a string.
pub struct JsonWithQuotedCounts<T>(pub T);

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        write(&self.0, CompactFormatter)
    }
}

impl<T: Serialize> IntoResponse for JsonWithQuotedCounts<T> {
    fn into_response(self) -> Response {
        write(&self.0, QuoteCounts)
    }
}

fn write(value: &impl Serialize, formatter: impl Formatter) -> Response {
    let mut bytes = Vec::with_capacity(1024);
    value.serialize(&mut Serializer::with_formatter(&mut bytes, formatter)).expect("a reply is plain data");
    bytes.push(b'\n');
    ([(CONTENT_TYPE, HeaderValue::from_static(JSON))], bytes).into_response()
}

struct QuoteCounts;

impl Formatter for QuoteCounts {
    fn write_u64<W: ?Sized + io::Write>(&mut self, writer: &mut W, value: u64) -> io::Result<()> {
        write!(writer, "\"{value}\"")
    }
}
