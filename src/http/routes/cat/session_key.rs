//! The headers that carry a session's key.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;

use crate::service::sessions::KeyHash;

/// The key in `Session-Key: KEY`, or else in `Authorization: Bearer KEY`. The first wins, because the second may be a
/// proxy's own.
pub struct SessionKey(pub Option<KeyHash>);

impl<S: Sync> FromRequestParts<S> for SessionKey {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let key = session_key(&parts.headers).or_else(|| bearer(&parts.headers));
        Ok(Self(key.map(|key| KeyHash::of(key.trim().as_bytes()))))
    }
}

fn session_key(headers: &HeaderMap) -> Option<&str> {
    headers.get("session-key")?.to_str().ok().filter(|key| !key.is_empty())
}

/// Any other scheme counts as no key.
fn bearer(headers: &HeaderMap) -> Option<&str> {
    headers.get_all(AUTHORIZATION).iter().find_map(|header| {
        let (scheme, key) = header.to_str().ok()?.split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then_some(key)
    })
}
