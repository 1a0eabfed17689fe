//! Errors as RFC 9457 problem details.

use std::fmt::Display;

use axum::http::header::{CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use super::reply::{Json, encode};
use crate::games::cat::Illegal;
use crate::service::pool::PoolError;
use crate::service::sessions::{ReplyError, SessionError, StoreError};
use crate::wire::input::{Fault, InputError, choices};

pub const MEDIA_TYPE: &str = "application/problem+json";

macro_rules! codes {
    ($($variant:ident = $name:tt, $status:ident, $title:literal;)+) => {
        choices! {
            /// A stable name for what went wrong.
            #[schema(as = ProblemCode)]
            pub enum Code { $($variant = $name,)+ }
        }

        impl Code {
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
    NotFound = "not_found", NOT_FOUND, "No such route";
    SessionNotFound = "session_not_found", NOT_FOUND, "No such session";
    MethodNotAllowed = "method_not_allowed", METHOD_NOT_ALLOWED, "Wrong method for this route";
    BodyTimeout = "body_timeout", REQUEST_TIMEOUT, "The request came too slowly";
    CellOccupied = "cell_occupied", CONFLICT, "The cell is taken";
    NotAdjacent = "not_adjacent", CONFLICT, "The cell is not next to the cat";
    NotYourTurn = "not_your_turn", CONFLICT, "It is the other side's turn";
    GameOver = "game_over", CONFLICT, "The game is over";
    NothingToUndo = "nothing_to_undo", CONFLICT, "Nothing to undo";
    VersionMismatch = "version_mismatch", PRECONDITION_FAILED, "The session has changed";
    BodyTooLarge = "body_too_large", PAYLOAD_TOO_LARGE, "The body is too large";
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

impl Code {
    /// Seconds that a client should wait before it tries again.
    pub fn retry_after(self) -> Option<u16> {
        match self {
            Self::RateLimited | Self::Busy | Self::StoreUnavailable => Some(1),
            Self::TooManySessions => Some(60),
            _ => None,
        }
    }
}

/// An error, as RFC 9457 describes it.
#[derive(Debug, Serialize, ToSchema)]
#[schema(examples(json!(Problem::from(crate::wire::input::json::from_body::<crate::games::nim::Heaps>(br#"{"heaps":[3,-4]}"#).unwrap_err()))))]
pub struct Problem {
    /// A URI made from `code`.
    r#type: &'static str,
    title: &'static str,
    status: u16,
    /// The cause and the fix.
    detail: String,
    code: Code,
    /// A JSON pointer to the field at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pointer: Option<String>,
    /// The line at fault in text input, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    line: Option<u64>,
    #[serde(skip)]
    retry_after: Option<u16>,
    #[serde(skip)]
    cause: Option<Box<str>>,
}

/// What the log and the metrics are told about a problem, by way of the reply's extensions.
#[derive(Clone)]
pub struct Trouble {
    pub code: Code,
    /// Of no use to the client.
    pub cause: Option<Box<str>>,
}

impl Problem {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self {
            r#type: code.uri(),
            title: code.title(),
            status: code.status().as_u16(),
            detail: detail.into(),
            code,
            pointer: None,
            line: None,
            retry_after: code.retry_after(),
            cause: None,
        }
    }

    pub fn internal(cause: impl Display) -> Self {
        let detail =
            "The server failed, and nothing was changed. Please report this request's `X-Request-Id`.";
        Self::new(Code::Internal, detail).because(cause)
    }

    pub fn too_many_connections() -> Self {
        Self::new(Code::Busy, "The server has as many connections as it may. Try again shortly.")
    }

    pub fn stopping() -> Self {
        Self::new(Code::Busy, "The server is stopping. Try again shortly.")
    }

    pub fn code(&self) -> Code {
        self.code
    }

    pub fn retry_after(self, seconds: u16) -> Self {
        Self { retry_after: Some(seconds), ..self }
    }

    fn because(self, cause: impl Display) -> Self {
        Self { cause: Some(cause.to_string().into()), ..self }
    }

    /// The bytes of a whole reply that ends its connection, for when there is no request to answer.
    pub fn to_http(&self) -> Vec<u8> {
        let (status, body) = (self.code.status(), encode(self));
        let retry = self.retry_after.map(|seconds| format!("retry-after: {seconds}\r\n")).unwrap_or_default();
        let head = format!(
            "HTTP/1.1 {status}\r\ncontent-type: {MEDIA_TYPE}\r\ncontent-length: {}\r\n{retry}connection: close\r\n\r\n",
            body.len()
        );
        [head.into_bytes(), body].concat()
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = (self.code.status(), Json(&self)).into_response();
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(MEDIA_TYPE));
        if let Some(seconds) = self.retry_after {
            response.headers_mut().insert(RETRY_AFTER, seconds.into());
        }
        response.extensions_mut().insert(Trouble { code: self.code, cause: self.cause });
        response
    }
}

impl From<InputError> for Problem {
    fn from(InputError { fault, detail, pointer, line }: InputError) -> Self {
        let code = match fault {
            Fault::Malformed => Code::MalformedJson,
            Fault::Invalid => Code::InvalidInput,
            Fault::OffBoard => Code::OffBoard,
            Fault::TooBig => Code::LimitExceeded,
        };
        Self { pointer, line, ..Self::new(code, detail) }
    }
}

impl From<Illegal> for Problem {
    fn from(illegal: Illegal) -> Self {
        use crate::games::cat::Side;
        let (code, fix) = match illegal {
            Illegal::GameOver(_) => (Code::GameOver, " Undo, restart, or create a new session."),
            Illegal::NotYourTurn(Side::Cat) => (Code::NotYourTurn, " Post its step to `/steps`."),
            Illegal::NotYourTurn(Side::Catcher) => (Code::NotYourTurn, " Post a wall to `/walls`."),
            Illegal::OffBoard(_) => (Code::OffBoard, ""),
            Illegal::NotAdjacent { .. } => (Code::NotAdjacent, ""),
            Illegal::OnWall(_) | Illegal::OnCat(_) => (Code::CellOccupied, ""),
        };
        Self::new(code, format!("{illegal}{fix}"))
    }
}

impl From<PoolError> for Problem {
    fn from(error: PoolError) -> Self {
        match error {
            PoolError::Busy => {
                Self::new(Code::Busy, "The solver's queue is full. Nothing was changed: try again shortly.")
            }
            PoolError::Failed => Self::internal(error),
        }
    }
}

impl From<ReplyError> for Problem {
    fn from(error: ReplyError) -> Self {
        match error {
            ReplyError::Pool(error) => error.into(),
            ReplyError::Failed(_) => Self::internal(error),
        }
    }
}

impl From<SessionError> for Problem {
    fn from(error: SessionError) -> Self {
        let (code, detail) = match error {
            SessionError::Illegal(illegal) => return illegal.into(),
            SessionError::Reply(error) => return error.into(),
            SessionError::VersionMismatch(version) => {
                let detail =
                    format!("The session is now at version {version}. Get it again before you change it.");
                return Self::new(Code::VersionMismatch, detail);
            }
            SessionError::KeyReused => (
                Code::IdempotencyKeyReused,
                "This `Idempotency-Key` was used for a different request. Make a new key for each move.",
            ),
            SessionError::NotFound => (
                Code::SessionNotFound,
                "No session has this id. It may have expired or been deleted. Create one with `POST /cat/sessions`.",
            ),
            SessionError::NothingToUndo => {
                (Code::NothingToUndo, "You have no move to take back. Play one first.")
            }
            SessionError::Contended => (Code::Busy, "Other requests keep changing this session. Try again."),
            SessionError::Store(StoreError::Full) => (
                Code::TooManySessions,
                "The server holds as many sessions as it may. Delete one that you are done with, or try again later.",
            ),
            SessionError::Store(StoreError::Unavailable(cause)) => {
                let detail = "The server cannot reach its session store. Try again shortly. A change that was under \
                              way may have been made, so repeat it with the same `Idempotency-Key`.";
                return Self::new(Code::StoreUnavailable, detail).because(cause);
            }
            SessionError::Store(StoreError::Damaged(_)) => return Self::internal(error),
        };
        Self::new(code, detail)
    }
}
