//! `X-Request-Id`, which ties a reply to its line in the log.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::Request;
use axum::http::{HeaderName, HeaderValue};

pub const X_REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

const MAX_ID_BYTES: usize = 64;

/// The id that a proxy or the client gave, if it is safe to log, and otherwise a new one.
pub fn request_id(request: &Request) -> HeaderValue {
    let given = request.headers().get(X_REQUEST_ID).and_then(|id| id.to_str().ok());
    // The copy lets go of the connection's read buffer.
    let copy = |id: &str| HeaderValue::from_str(id).ok();
    given.filter(|id| is_safe(id, request.uri().path())).and_then(copy).unwrap_or_else(new_request_id)
}

pub fn new_request_id() -> HeaderValue {
    static ISSUED: AtomicU64 = AtomicU64::new(0);
    /// Keeps the ids of replicas apart, and hides how many requests there have been.
    static SCRAMBLER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    let id = format!("{:016x}", SCRAMBLER.hash_one(ISSUED.fetch_add(1, Ordering::Relaxed)));
    HeaderValue::try_from(id).expect("an id is printable ASCII")
}

/// A client may well build its request ids from its session's id, which no log may hold.
fn is_safe(id: &str, path: &str) -> bool {
    let bare = |text: &str| text.replace('-', "").to_ascii_lowercase();
    let session = path.strip_prefix("/cat/sessions/").and_then(|rest| rest.split('/').next());
    (1..=MAX_ID_BYTES).contains(&id.len())
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:".contains(&byte))
        && session.is_none_or(|session| !bare(id).contains(&bare(session)))
}
