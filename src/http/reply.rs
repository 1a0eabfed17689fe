//! Writing JSON replies.

use std::io;

use axum::body::Bytes;
use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, Serializer};

pub const JSON: &str = "application/json";

/// A JSON reply. It ends with a newline, so that a shell's prompt starts on a line of its own.
pub struct Json<T>(pub T);

/// A JSON reply that has been written already.
pub struct Encoded(pub Bytes);

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        Encoded(encode(&self.0).into()).into_response()
    }
}

impl IntoResponse for Encoded {
    fn into_response(self) -> Response {
        let mut response = Response::new(self.0.into());
        // Room for the headers that every reply gets on its way out.
        response.headers_mut().reserve(12);
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(JSON));
        response
    }
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    write(value, CompactFormatter)
}

/// Prints every `u64` as a string.
pub fn encode_with_quoted_counts(value: &impl Serialize) -> Vec<u8> {
    write(value, QuoteCounts)
}

fn write(value: &impl Serialize, formatter: impl Formatter) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(1024);
    value.serialize(&mut Serializer::with_formatter(&mut bytes, formatter)).expect("a reply is plain data");
    bytes.push(b'\n');
    bytes
}

struct QuoteCounts;

impl Formatter for QuoteCounts {
    fn write_u64<W: ?Sized + io::Write>(&mut self, writer: &mut W, value: u64) -> io::Result<()> {
        write!(writer, "\"{value}\"")
    }
}
