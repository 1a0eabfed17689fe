//! The headers that carry a session's key.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;

use crate::service::sessions::KeyHash;

/// The hash of the request's key, which is sent as `Session-Key: KEY` or `Authorization: Bearer KEY`. `Session-Key`
/// takes precedence, because `Authorization` may hold a proxy's own token.
pub(crate) struct SessionKey(pub Option<KeyHash>);

impl<S: Sync> FromRequestParts<S> for SessionKey {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let key = session_key_header(&parts.headers).or_else(|| bearer_token(&parts.headers));
        Ok(Self(key.map(|key| KeyHash::of(key.trim().as_bytes()))))
    }
}

fn session_key_header(headers: &HeaderMap) -> Option<&str> {
    let key = headers.get("session-key")?.to_str().ok()?;
    if key.is_empty() { None } else { Some(key) }
}

/// The first token with the scheme `Bearer`. Any other scheme counts as no key.
fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    for header in headers.get_all(AUTHORIZATION) {
        if let Ok(text) = header.to_str()
            && let Some((scheme, token)) = text.split_once(' ')
            && scheme.eq_ignore_ascii_case("bearer")
        {
            return Some(token);
        }
    }
    None
}
