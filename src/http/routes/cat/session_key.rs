//! The `Authorization` header, which carries a session's key.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;

use crate::service::sessions::KeyHash;

/// The key in `Authorization: Bearer KEY`. Any other scheme, such as a proxy's own, counts as no key.
pub struct SessionKey(pub Option<KeyHash>);

impl<S: Sync> FromRequestParts<S> for SessionKey {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let key = parts.headers.get_all(AUTHORIZATION).iter().find_map(|header| {
            let (scheme, key) = header.to_str().ok()?.split_once(' ')?;
            scheme.eq_ignore_ascii_case("bearer").then(|| KeyHash::of(key.trim().as_bytes()))
        });
        Ok(Self(key))
    }
}
