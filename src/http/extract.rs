//! Extractors that answer with problem details.

use std::convert::Infallible;

use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use uuid::Uuid;

use super::body::{BodyReader, KIB, caller_of};
use super::problem::Problem;
use super::state::AppState;
use crate::limits::Caller;
use crate::service::scheduler::Cost;
use crate::service::sessions::SessionError;
use crate::wire::cat::DescribesGame;
use crate::wire::input::{InputError, json};
use crate::wire::names::named_enum;

/// No fields, as a body or as a query string.
#[derive(Deserialize)]
pub struct NoFields {}

named_enum! {
    /// A query parameter that is `true` or `false`.
    pub enum Switch {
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

pub struct Query<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        Ok(Self(json::from_query(parts.uri.query().unwrap_or_default())?))
    }
}

/// A JSON body of up to 256 KiB, whatever its `Content-Type` says.
pub struct SmallJson<T>(pub T);

impl<T: DeserializeOwned + Send + 'static> FromRequest<AppState> for SmallJson<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &AppState) -> Result<Self, Problem> {
        read_small(request, state, json::from_body).await.map(Self)
    }
}

/// As [`SmallJson`], for a body that describes a cat game.
pub struct GameJson<T>(pub T);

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
    let caller = caller_of(request.extensions());
    let bytes = BodyReader::from_request(request, state).await?.collect(256 * KIB).await?;
    let cost = Cost::of_json(bytes.len());
    Ok(state.services.scheduler.run(&caller, cost, move || read(&bytes)).await??)
}

/// The `{id}` of a session route. A malformed id is one more id that no session has.
pub struct SessionId(pub Uuid);

impl<S: Send + Sync> FromRequestParts<S> for SessionId {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let id = Path::<Uuid>::from_request_parts(parts, state).await.map_err(|_| SessionError::NotFound)?;
        Ok(Self(id.0))
    }
}

/// The path under which a proxy serves the API, from `X-Forwarded-Prefix`: empty, or such as `/games`.
///
/// Any client may send it, since it shapes only that client's reply. Anything but a plain path is ignored, so that a
/// link that starts with it stays on this host.
pub struct PathPrefix(pub String);

impl<S: Sync> FromRequestParts<S> for PathPrefix {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let given = parts.headers.get("x-forwarded-prefix").and_then(|prefix| prefix.to_str().ok());
        let prefix = given.unwrap_or_default().trim_end_matches('/');
        let is_plain = |segment: &str| {
            !matches!(segment, "" | "." | "..")
                && segment.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._~%@+".contains(&byte))
        };
        let is_path = prefix.strip_prefix('/').is_some_and(|segments| segments.split('/').all(is_plain));
        Ok(Self(if is_path { prefix.to_owned() } else { String::new() }))
    }
}
