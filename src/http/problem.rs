//! Errors as RFC 9457 problem details.

use std::fmt::Display;
use std::num::NonZeroU32;

use axum::body::Body;
use axum::http::header::{ACCEPT_ENCODING, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::limits::{Limit, Refusal};
use crate::wire::input::{ErrorKind, InputError};
use crate::wire::names::named_enum;
use crate::wire::output::encode;

pub const MEDIA_TYPE: &str = "application/problem+json";

macro_rules! codes {
    ($($variant:ident = $name:literal, $status:ident, $title:literal;)+) => {
        named_enum! {
            /// A stable name for what went wrong.
            pub enum ProblemCode as "ProblemCode" { $($variant = $name,)+ }
        }

        impl ProblemCode {
            pub fn status(self) -> StatusCode {
                match self { $(Self::$variant => StatusCode::$status,)+ }
            }

            fn uri(self) -> &'static str {
                match self { $(Self::$variant => concat!("urn:nimcat:problem:", $name),)+ }
            }

            pub fn title(self) -> &'static str {
                match self { $(Self::$variant => $title,)+ }
            }
        }
    };
}

codes! {
    MalformedJson = "malformed_json", BAD_REQUEST, "The body is not JSON";
    MalformedHeader = "malformed_header", BAD_REQUEST, "A header cannot be read";
    KeyRequired = "key_required", UNAUTHORIZED, "The session needs a key";
    NotYourSeat = "not_your_seat", FORBIDDEN, "The key may not do this";
    NotFound = "not_found", NOT_FOUND, "No such route";
    SessionNotFound = "session_not_found", NOT_FOUND, "No such session";
    MethodNotAllowed = "method_not_allowed", METHOD_NOT_ALLOWED, "Wrong method for this route";
    BodyTimeout = "body_timeout", REQUEST_TIMEOUT, "The request came too slowly";
    CellOccupied = "cell_occupied", CONFLICT, "The cell is taken";
    NotAdjacent = "not_adjacent", CONFLICT, "The cell is not next to the cat";
    NotYourTurn = "not_your_turn", CONFLICT, "It is the other side's turn";
    GameOver = "game_over", CONFLICT, "The game is over";
    NothingToUndo = "nothing_to_undo", CONFLICT, "Nothing to undo";
    RankedGame = "ranked_game", CONFLICT, "A ranked game does not allow this";
    VersionMismatch = "version_mismatch", PRECONDITION_FAILED, "The session has changed";
    BodyTooLarge = "body_too_large", PAYLOAD_TOO_LARGE, "The body is too large";
    UnsupportedEncoding = "unsupported_encoding", UNSUPPORTED_MEDIA_TYPE, "The body is compressed";
    InvalidInput = "invalid_input", UNPROCESSABLE_ENTITY, "The input is not valid";
    OffBoard = "off_board", UNPROCESSABLE_ENTITY, "The cell is off the board";
    LimitExceeded = "limit_exceeded", UNPROCESSABLE_ENTITY, "The input is past a limit";
    NoSuchDeal = "no_such_deal", UNPROCESSABLE_ENTITY, "No board meets the conditions";
    IdempotencyKeyReused = "idempotency_key_reused", UNPROCESSABLE_ENTITY, "The key belongs to another request";
    RateLimited = "rate_limited", TOO_MANY_REQUESTS, "Too many requests";
    Internal = "internal", INTERNAL_SERVER_ERROR, "The server failed";
    Busy = "busy", SERVICE_UNAVAILABLE, "The server is busy";
    TooManySessions = "too_many_sessions", SERVICE_UNAVAILABLE, "No room for another session";
    StoreUnavailable = "store_unavailable", SERVICE_UNAVAILABLE, "The session store is unavailable";
}

impl ProblemCode {
    /// Seconds that a client should wait before it tries again, unless the problem knows better.
    pub fn retry_after(self) -> Option<NonZeroU32> {
        match self {
            Self::RateLimited | Self::Busy | Self::TooManySessions | Self::StoreUnavailable => {
                Some(NonZeroU32::MIN)
            }
            _ => None,
        }
    }
}

/// An error, as RFC 9457 describes it.
#[derive(Debug, Serialize, ToSchema)]
pub struct Problem {
    /// A URI made from `code`.
    r#type: &'static str,
    title: &'static str,
    status: u16,
    /// The cause and the fix.
    detail: String,
    code: ProblemCode,
    /// A JSON pointer to the field at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pointer: Option<String>,
    /// The line at fault in text input, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    line: Option<u64>,
    #[serde(skip)]
    retry_after: Option<NonZeroU32>,
    #[serde(skip)]
    limit: Option<Limit>,
    #[serde(skip)]
    cause: Option<Box<str>>,
}

/// What the log and the metrics are told about a problem, by way of the reply's extensions.
#[derive(Clone)]
pub struct ProblemInfo {
    pub code: ProblemCode,
    /// The limit that refused the request, if one did.
    pub limit: Option<Limit>,
    /// Of no use to the client.
    pub cause: Option<Box<str>>,
}

impl Problem {
    pub fn new(code: ProblemCode, detail: impl Into<String>) -> Self {
        Self {
            r#type: code.uri(),
            title: code.title(),
            status: code.status().as_u16(),
            detail: detail.into(),
            code,
            pointer: None,
            line: None,
            retry_after: code.retry_after(),
            limit: None,
            cause: None,
        }
    }

    pub fn internal(cause: impl Display) -> Self {
        let detail =
            "The server failed, and nothing was changed. Please report this request's `X-Request-Id`.";
        Self::new(ProblemCode::Internal, detail).because(cause)
    }

    pub fn stopping() -> Self {
        Self::new(ProblemCode::Busy, "The server is stopping. Try again shortly.")
    }

    /// Marks the problem as the work of a limit, which also says when to try again.
    pub fn refused(self, refusal: Refusal) -> Self {
        let seconds = refusal.retry_after.as_secs_f64().ceil() as u32;
        Self { retry_after: NonZeroU32::new(seconds.max(1)), limit: Some(refusal.limit), ..self }
    }

    /// Adds a cause for the log, which the client does not see.
    pub fn because(self, cause: impl Display) -> Self {
        Self { cause: Some(cause.to_string().into()), ..self }
    }

    /// As the reply to one line of a batch.
    pub(super) fn on_line(&mut self, line: u64) -> Vec<u8> {
        self.line = Some(line);
        encode(self)
    }

    pub(super) fn into_info(self) -> ProblemInfo {
        ProblemInfo { code: self.code, limit: self.limit, cause: self.cause }
    }

    /// The reply, with its body at hand.
    pub(super) fn to_response(&self) -> Response<Vec<u8>> {
        let mut response = Response::new(encode(self));
        *response.status_mut() = self.code.status();
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(MEDIA_TYPE));
        if let Some(seconds) = self.retry_after {
            response.headers_mut().insert(RETRY_AFTER, seconds.get().into());
        }
        if self.code == ProblemCode::KeyRequired {
            response
                .headers_mut()
                .insert(WWW_AUTHENTICATE, HeaderValue::from_static(r#"Bearer realm="nimcat""#));
        }
        if self.code == ProblemCode::UnsupportedEncoding {
            response.headers_mut().insert(ACCEPT_ENCODING, HeaderValue::from_static("identity"));
        }
        response
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = self.to_response().map(Body::from);
        response.extensions_mut().insert(self.into_info());
        response
    }
}

impl From<InputError> for Problem {
    fn from(InputError { kind, detail, pointer, line }: InputError) -> Self {
        let code = match kind {
            ErrorKind::Malformed => ProblemCode::MalformedJson,
            ErrorKind::Invalid => ProblemCode::InvalidInput,
            ErrorKind::OffBoard => ProblemCode::OffBoard,
            ErrorKind::TooBig => ProblemCode::LimitExceeded,
        };
        Self { pointer, line, ..Self::new(code, detail) }
    }
}
