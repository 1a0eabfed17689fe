//! The headers that make requests safe on a flaky network: `ETag`, `If-Match`, `If-None-Match` and `Idempotency-Key`.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::header::{ETAG, IF_MATCH, IF_NONE_MATCH};
use axum::http::request::Parts;
use axum::http::{HeaderName, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::http::operation::Operation;
use crate::http::problem::{Problem, ProblemCode};
use crate::http::reply::Json;
use crate::service::sessions::{ExpectedState, NamedState, StateTag};

const MAX_KEY_BYTES: usize = 255;
const HASH_DIGITS: usize = 8;

/// A JSON reply that holds the session in this state.
pub struct Versioned<T>(pub StateTag, pub T);

impl<T: Serialize> IntoResponse for Versioned<T> {
    fn into_response(self) -> Response {
        (etag(self.0), Json(self.1)).into_response()
    }
}

pub struct IfMatch(pub ExpectedState);

impl<S: Sync> FromRequestParts<S> for IfMatch {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let malformed = || {
            Problem::new(
                ProblemCode::MalformedHeader,
                "`If-Match` takes the session's `ETag`, such as \"3-9f2c41d7\", or *.",
            )
        };
        entity_tags(parts, IF_MATCH)
            .map(|tags| Self(tags.unwrap_or_default()))
            .map_err(|Malformed| malformed())
    }
}

/// The states that the client has already. A header that cannot be read names none.
pub struct IfNoneMatch(Option<ExpectedState>);

impl<S: Sync> FromRequestParts<S> for IfNoneMatch {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self(entity_tags(parts, IF_NONE_MATCH).unwrap_or_default()))
    }
}

impl IfNoneMatch {
    /// 304 if the client has this state, and otherwise `reply`.
    pub fn or<T: Serialize>(self, tag: StateTag, reply: impl FnOnce() -> T) -> Response {
        if self.0.is_some_and(|known| known.includes(tag)) {
            (StatusCode::NOT_MODIFIED, etag(tag)).into_response()
        } else {
            Versioned(tag, reply()).into_response()
        }
    }
}

struct Malformed;

/// The states that a header lists, if there is one.
fn entity_tags(parts: &Parts, name: HeaderName) -> Result<Option<ExpectedState>, Malformed> {
    let mut states = None;
    for header in parts.headers.get_all(name) {
        for tag in header.to_str().map_err(|_| Malformed)?.split(',').map(str::trim) {
            // A proxy that compresses replies may weaken their tags, and a shell eats quotes.
            let tag = tag.strip_prefix("W/").unwrap_or(tag);
            match unquoted(tag) {
                Some(quoted) => states.get_or_insert_with(Vec::new).extend(named_state(quoted)),
                None if tag == "*" => return Ok(Some(ExpectedState::Any)),
                None => states.get_or_insert_with(Vec::new).push(named_state(tag).ok_or(Malformed)?),
            }
        }
    }
    Ok(states.map(ExpectedState::OneOf))
}

/// Reads `3-9f2c41d7` or `3`. Some proxies add the compression's name to either, as in `3-9f2c41d7-gzip`.
fn named_state(tag: &str) -> Option<NamedState> {
    let mut parts = tag.split(['-', ';', '+']);
    let version = parts.next()?.parse().ok()?;
    let hash = match parts.next() {
        Some(digits) if u64::from_str_radix(digits, 16).is_ok() => {
            // A hash that has lost a digit must not pass for a compression's name.
            if digits.len() != HASH_DIGITS {
                return None;
            }
            u32::from_str_radix(digits, 16).ok()
        }
        _ => None,
    };
    Some(NamedState { version, hash })
}

fn etag(tag: StateTag) -> [(HeaderName, String); 1] {
    [(ETAG, format!("\"{tag}\""))]
}

pub struct IdempotencyKey(pub Option<String>);

impl<S: Sync> FromRequestParts<S> for IdempotencyKey {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let mut headers = parts.headers.get_all("idempotency-key").iter();
        let Some(header) = headers.next() else { return Ok(Self(None)) };
        let key = header.to_str().map(|key| unquoted(key).unwrap_or(key)).unwrap_or_default();
        if headers.next().is_some() || !(1..=MAX_KEY_BYTES).contains(&key.len()) {
            let detail = format!(
                "Give one `Idempotency-Key` of 1 to {MAX_KEY_BYTES} ASCII characters, such as a UUID."
            );
            return Err(Problem::new(ProblemCode::MalformedHeader, detail));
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
        self.reply_header("ETag", "The session's `version` and a hash of its state, as in `\"3-9f2c41d7\"`.")
    }

    /// Marks a route that takes [`IfMatch`].
    pub fn conditional(self) -> Self {
        self.header("If-Match", "Go ahead only if the session's `ETag` is still this. A version alone, as in `\"3\"`, matches by version.")
            .errors(&[ProblemCode::MalformedHeader, ProblemCode::VersionMismatch])
    }

    /// Marks a route that takes [`IfNoneMatch`].
    pub fn cacheable(self) -> Self {
        self.header("If-None-Match", "Answer 304 if the session's `ETag` is still this.")
            .empty_reply(StatusCode::NOT_MODIFIED, "The session has not changed.")
    }

    /// Marks a route that takes an [`IdempotencyKey`].
    pub fn idempotent(self) -> Self {
        let description = "A request that repeats one of the session's last 8 keys gets the first successful reply \
                           again, and changes nothing. It is checked before `If-Match`.";
        self.header("Idempotency-Key", description).errors(&[ProblemCode::IdempotencyKeyReused])
    }
}
