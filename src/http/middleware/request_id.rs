//! `X-Request-Id`, which ties a reply to its line in the log.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::Request;
use axum::http::{HeaderName, HeaderValue};

pub(crate) const X_REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

const MAX_ID_BYTES: usize = 64;

/// The id that a proxy or the client gave, if it is safe to log, and otherwise a new one.
pub(crate) fn request_id(request: &Request) -> HeaderValue {
    let given = request.headers().get(X_REQUEST_ID).and_then(|id| id.to_str().ok());
    match given {
        // A clone of the header would keep the connection's read buffer alive, so the text is copied.
        Some(id) if is_safe_to_log(id, request.uri().path()) => {
            HeaderValue::from_str(id).expect("a safe id is printable ASCII")
        }
        _ => new_request_id(),
    }
}

/// A new id is the hash of a counter, under a key that is random for each process. So replicas give different ids, and
/// an id does not show how many requests there have been.
pub(crate) fn new_request_id() -> HeaderValue {
    static COUNTER: AtomicU64 = AtomicU64::new(0);
    static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);

    let count = COUNTER.fetch_add(1, Ordering::Relaxed);
    let id = format!("{:016x}", HASHER.hash_one(count));
    HeaderValue::try_from(id).expect("an id is printable ASCII")
}

fn is_safe_to_log(id: &str, path: &str) -> bool {
    let has_safe_length = (1..=MAX_ID_BYTES).contains(&id.len());
    let is_safe_byte = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.:".contains(&byte);
    has_safe_length && id.bytes().all(is_safe_byte) && !holds_session_id(id, path)
}

/// A client may build its request ids from its session's id, which is a secret that no log may hold.
fn holds_session_id(id: &str, path: &str) -> bool {
    let Some(rest) = path.strip_prefix("/cat/sessions/") else { return false };
    let session_id = rest.split_once('/').map_or(rest, |(session_id, _)| session_id);
    let normalise = |text: &str| text.replace('-', "").to_ascii_lowercase();
    normalise(id).contains(&normalise(session_id))
}
