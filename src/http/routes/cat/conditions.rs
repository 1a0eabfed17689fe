//! The headers that make requests safe on a flaky network: `ETag`, `If-Match`, `If-None-Match` and `Idempotency-Key`.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::header::{ETAG, IF_MATCH, IF_NONE_MATCH};
use axum::http::request::Parts;
use axum::http::{HeaderName, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::http::operation::Operation;
use crate::http::reply::Json;
use crate::service::problem::{Problem, ProblemCode};
use crate::service::sessions::{ExpectedState, MAX_RECEIPTS, NamedState, Session, StateTag};
use crate::wire::cat::SessionView;

const MAX_IDEMPOTENCY_KEY_BYTES: usize = 255;

/// A JSON reply that shows a session, with the session's `etag` as its `ETag`.
pub(crate) struct Versioned<T>(pub T);

impl<T: Serialize + AsRef<SessionView>> IntoResponse for Versioned<T> {
    fn into_response(self) -> Response {
        let Self(body) = self;
        (etag_header(&body.as_ref().etag), Json(body)).into_response()
    }
}

fn etag_header(etag: &str) -> [(HeaderName, String); 1] {
    [(ETAG, ["\"", etag, "\""].concat())]
}

/// The header `If-Match`: the session states in which a change may go ahead. Without the header, any state will do.
pub(crate) struct IfMatch(pub ExpectedState);

impl<S: Sync> FromRequestParts<S> for IfMatch {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        match listed_states(parts, IF_MATCH) {
            Ok(Some(states)) => Ok(Self(states)),
            Ok(None) => Ok(Self(ExpectedState::Any)),
            Err(MalformedTags) => {
                let detail = "`If-Match` takes the session's `ETag`, such as \"3-9f2c41d7\", or *.";
                Err(Problem::new(ProblemCode::MalformedHeader, detail))
            }
        }
    }
}

/// The header `If-None-Match`: the session states that the client has already. A malformed header counts as absent.
pub(crate) struct IfNoneMatch(Option<ExpectedState>);

impl<S: Sync> FromRequestParts<S> for IfNoneMatch {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self(listed_states(parts, IF_NONE_MATCH).unwrap_or(None)))
    }
}

impl IfNoneMatch {
    /// Answers 304 if the client has the session's present state, and otherwise answers with `view`.
    pub(crate) fn respond(self, session: &Session, view: impl FnOnce() -> SessionView) -> Response {
        if let Some(known) = self.0 {
            let tag = session.tag();
            if known.includes(tag) {
                return (StatusCode::NOT_MODIFIED, etag_header(&tag.to_string())).into_response();
            }
        }
        Versioned(view()).into_response()
    }
}

/// The error for a header that is not a list of entity tags.
struct MalformedTags;

/// The states that the header `name` lists, or `None` if the request does not have that header.
fn listed_states(parts: &Parts, name: HeaderName) -> Result<Option<ExpectedState>, MalformedTags> {
    if !parts.headers.contains_key(&name) {
        return Ok(None);
    }

    let mut states = Vec::new();
    for header in parts.headers.get_all(name) {
        let tags = header.to_str().map_err(|_| MalformedTags)?;
        for tag in tags.split(',').map(str::trim) {
            // A proxy that compresses replies may mark their tags as weak.
            let tag = tag.strip_prefix("W/").unwrap_or(tag);
            if tag == "*" {
                return Ok(Some(ExpectedState::Any));
            }

            if let Some(inside_quotes) = strip_quotes(tag) {
                // Any quoted text is a valid tag. If it is not one of ours, it just matches no state.
                if let Some(state) = parse_state(inside_quotes) {
                    states.push(state);
                }
            } else {
                // A shell may strip the quotes, so this server's own tags are also understood without them.
                states.push(parse_state(tag).ok_or(MalformedTags)?);
            }
        }
    }
    Ok(Some(ExpectedState::OneOf(states)))
}

/// Reads a version with its hash, as in `3-9f2c41d7`, or a version alone, as in `3`. Some proxies add the name of their
/// compression to either form, as in `3-9f2c41d7-gzip`.
fn parse_state(tag: &str) -> Option<NamedState> {
    let mut pieces = tag.split(['-', ';', '+']);
    let version = pieces.next()?.parse().ok()?;

    let second_piece = pieces.next().unwrap_or_default();
    let Ok(hash) = u64::from_str_radix(second_piece, 16) else {
        // The second piece is missing, or is the name of a compression.
        return Some(NamedState { version, hash: None });
    };
    // A hash that has lost or gained a digit must not match by the version alone.
    if second_piece.len() != StateTag::HASH_DIGITS {
        return None;
    }
    Some(NamedState { version, hash: Some(hash as u32) })
}

/// The header `Idempotency-Key`, if the request has one.
pub(crate) struct IdempotencyKey(pub Option<String>);

impl<S: Sync> FromRequestParts<S> for IdempotencyKey {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let mut headers = parts.headers.get_all("idempotency-key").iter();
        let Some(header) = headers.next() else { return Ok(Self(None)) };
        let is_repeated = headers.next().is_some();

        // A header that is not ASCII counts as empty.
        let text = header.to_str().unwrap_or_default();
        let key = strip_quotes(text).unwrap_or(text);
        if is_repeated || key.is_empty() || key.len() > MAX_IDEMPOTENCY_KEY_BYTES {
            let detail = format!(
                "Give one `Idempotency-Key` of 1 to {MAX_IDEMPOTENCY_KEY_BYTES} ASCII characters, such as a UUID."
            );
            return Err(Problem::new(ProblemCode::MalformedHeader, detail));
        }
        Ok(Self(Some(key.to_owned())))
    }
}

/// What is inside the double quotes, if `text` has them at both ends.
fn strip_quotes(text: &str) -> Option<&str> {
    text.strip_prefix('"')?.strip_suffix('"')
}

impl Operation {
    /// Describes a reply that is [`Versioned`].
    pub(crate) fn versioned(self) -> Self {
        self.reply_header("ETag", "The session's `version` and a hash of its state, as in `\"3-9f2c41d7\"`.")
    }

    /// Describes a route that takes [`IfMatch`].
    pub(crate) fn conditional(self) -> Self {
        let description = "Go ahead only if the session's `ETag` is still this. A version alone, as in `\"3\"`, \
                           matches any state of that version.";
        self.header("If-Match", description)
            .errors(&[ProblemCode::MalformedHeader, ProblemCode::VersionMismatch])
    }

    /// Describes a route that takes [`IfNoneMatch`].
    pub(crate) fn cacheable(self) -> Self {
        self.header("If-None-Match", "Answer 304 if the session's `ETag` is still this.")
            .empty_reply(StatusCode::NOT_MODIFIED, "The session has not changed.")
    }

    /// Describes a route that takes an [`IdempotencyKey`].
    pub(crate) fn idempotent(self) -> Self {
        let description = format!(
            "A request that repeats one of the session's last {MAX_RECEIPTS} idempotency keys gets the first \
             successful reply again, and changes nothing. This header is checked before `If-Match`."
        );
        self.header("Idempotency-Key", &description).errors(&[ProblemCode::IdempotencyKeyReused])
    }
}
