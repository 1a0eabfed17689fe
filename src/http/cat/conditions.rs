//! The headers that make changes safe on a flaky network: `ETag`, `If-Match` and `Idempotency-Key`.

use axum::extract::FromRequestParts;
use axum::http::header::{ETAG, IF_MATCH};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::http::operation::Operation;
use crate::http::problem::{Code, Problem};
use crate::http::reply::Json;
use crate::service::sessions::Expected;

const LONGEST_KEY: usize = 255;

/// A JSON reply that holds the session at this version.
pub struct Versioned<T>(pub u64, pub T);

impl<T: Serialize> IntoResponse for Versioned<T> {
    fn into_response(self) -> Response {
        ([(ETAG, format!("\"{}\"", self.0))], Json(self.1)).into_response()
    }
}

pub struct IfMatch(pub Expected);

impl<S: Sync> FromRequestParts<S> for IfMatch {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let malformed = || {
            Problem::new(Code::MalformedHeader, "`If-Match` takes the session's `ETag`, such as \"3\", or *.")
        };
        let mut versions = None;
        for header in parts.headers.get_all(IF_MATCH) {
            for tag in header.to_str().map_err(|_| malformed())?.split(',').map(str::trim) {
                // A proxy that compresses replies weakens their tags, and a shell eats quotes. Neither changes the version.
                match unquoted(tag.strip_prefix("W/").unwrap_or(tag)) {
                    Some(quoted) => versions.get_or_insert_with(Vec::new).extend(quoted.parse::<u64>()),
                    None if tag == "*" => return Ok(Self(Expected::Any)),
                    None => versions.get_or_insert_with(Vec::new).push(tag.parse().map_err(|_| malformed())?),
                }
            }
        }
        Ok(Self(versions.map_or(Expected::Any, Expected::OneOf)))
    }
}

pub struct IdempotencyKey(pub Option<String>);

impl<S: Sync> FromRequestParts<S> for IdempotencyKey {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let mut headers = parts.headers.get_all("idempotency-key").iter();
        let Some(header) = headers.next() else { return Ok(Self(None)) };
        let key = header.to_str().map(|key| unquoted(key).unwrap_or(key)).unwrap_or_default();
        if headers.next().is_some() || !(1..=LONGEST_KEY).contains(&key.len()) {
            let detail =
                format!("Give one `Idempotency-Key` of 1 to {LONGEST_KEY} ASCII characters, such as a UUID.");
            return Err(Problem::new(Code::MalformedHeader, detail));
        }
        Ok(Self(Some(key.to_owned())))
    }
}

fn unquoted(text: &str) -> Option<&str> {
    text.strip_prefix('"')?.strip_suffix('"')
}

impl Operation {
    /// Marks a reply that is [`Versioned`].
    pub fn versioned(self) -> Self {
        self.reply_header("ETag", "The session's `version`, in quotes.")
    }

    /// Marks a route that takes [`IfMatch`].
    pub fn conditional(self) -> Self {
        self.header("If-Match", "Go ahead only if the session's `ETag` is still this.")
            .errors(&[Code::MalformedHeader, Code::VersionMismatch])
    }

    /// Marks a route that takes an [`IdempotencyKey`].
    pub fn idempotent(self) -> Self {
        let description = "A request that repeats one of the session's last 8 keys gets the first successful reply \
                           again, and changes nothing. It is checked before `If-Match`.";
        self.header("Idempotency-Key", description).errors(&[Code::IdempotencyKeyReused])
    }
}
