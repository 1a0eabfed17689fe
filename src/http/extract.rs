//! Extractors that answer with problem details.

use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use uuid::Uuid;

use super::Shared;
use super::body::{KIB, Pieces};
use super::problem::Problem;
use crate::service::sessions::SessionError;
use crate::wire::input::json;

/// No fields, as a body or as a query string.
#[derive(Deserialize)]
pub struct Nothing {}

pub struct Query<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        Ok(Self(json::from_query(parts.uri.query().unwrap_or_default())?))
    }
}

/// A JSON body of up to 256 KiB, whatever its `Content-Type` says.
pub struct SmallJson<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Shared> for SmallJson<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, services: &Shared) -> Result<Self, Problem> {
        let Ok(pieces) = Pieces::from_request(request, services).await;
        let (bytes, _room) = pieces.collect(256 * KIB).await?;
        Ok(Self(json::from_body(&bytes)?))
    }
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
