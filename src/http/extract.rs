//! The extractors for the handlers' arguments. Unlike axum's own, they report bad input as a [`Problem`].

use std::convert::Infallible;

use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use uuid::Uuid;

use super::body::{BodyReader, caller_of};
use super::state::AppState;
use crate::limits::Caller;
use crate::service::problem::Problem;
use crate::service::scheduler::Cost;
use crate::service::sessions::SessionError;
use crate::wire::cat::{DescribesGame, MAX_GAME_BODY_BYTES};
use crate::wire::input::{InputError, json};
use crate::wire::names::named_enum;

/// A game is the largest thing that a small body holds.
const MAX_SMALL_BODY_BYTES: usize = MAX_GAME_BODY_BYTES;

/// A body or a query string that must have no fields.
#[derive(Deserialize)]
pub(crate) struct NoFields {}

named_enum! {
    /// A query parameter that is `true` or `false`.
    pub(crate) enum Switch {
        On = "true",
        Off = "false",
    }
}

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(caller_of(&parts.extensions))
    }
}

/// The query string. An unknown or repeated parameter is refused.
pub(crate) struct Query<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let query = parts.uri.query().unwrap_or_default();
        Ok(Self(json::from_query(query)?))
    }
}

/// A JSON body of up to 256 KiB, whatever its `Content-Type` says.
pub(crate) struct SmallJson<T>(pub T);

impl<T: DeserializeOwned + Send + 'static> FromRequest<AppState> for SmallJson<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &AppState) -> Result<Self, Problem> {
        read_small(request, state, json::from_body).await.map(Self)
    }
}

/// As [`SmallJson`], for a body that describes a cat game.
pub(crate) struct GameJson<T>(pub T);

impl<T: DescribesGame + Send + 'static> FromRequest<AppState> for GameJson<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &AppState) -> Result<Self, Problem> {
        read_small(request, state, T::read).await.map(Self)
    }
}

async fn read_small<T: Send + 'static>(
    request: Request,
    state: &AppState,
    read: fn(&[u8]) -> Result<T, InputError>,
) -> Result<T, Problem> {
    let body = BodyReader::from_request(request, state).await?;
    let caller = body.caller.clone();
    let bytes = body.collect(MAX_SMALL_BODY_BYTES).await?;

    let cost = Cost::of_json(bytes.len());
    let value = state.services.scheduler.run(&caller, cost, move || read(&bytes)).await??;
    Ok(value)
}

/// The `{id}` of a session route. A malformed id gets the same reply as an id that no session has.
pub(crate) struct SessionId(pub Uuid);

impl<S: Send + Sync> FromRequestParts<S> for SessionId {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let id = Path::<Uuid>::from_request_parts(parts, state).await.map_err(|_| SessionError::NotFound)?;
        Ok(Self(id.0))
    }
}

/// The path under which a proxy serves the API, such as `/games`, from `X-Forwarded-Prefix`. It is empty by default.
///
/// Any client may send the header, since it affects only that client's reply. Anything but a plain path is ignored, so
/// that a link that starts with the prefix stays on this host.
pub(crate) struct PathPrefix(pub String);

impl<S: Sync> FromRequestParts<S> for PathPrefix {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let given = parts.headers.get("x-forwarded-prefix").and_then(|prefix| prefix.to_str().ok());
        let prefix = given.unwrap_or_default().trim_end_matches('/');
        let prefix = if is_plain_path(prefix) { prefix } else { "" };
        Ok(Self(prefix.to_owned()))
    }
}

fn is_plain_path(path: &str) -> bool {
    let Some(segments) = path.strip_prefix('/') else { return false };
    let is_plain_byte = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~%@+".contains(&byte);
    segments
        .split('/')
        .all(|segment| !matches!(segment, "" | "." | "..") && segment.bytes().all(is_plain_byte))
}
